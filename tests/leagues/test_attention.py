from datetime import timedelta

import pytest

from accounts.models import Holiday
from games.actions import account_deletion
from games.leagues import attention, waiting
from games.leagues.models import Season
from games.leagues.models.season import today
from games.models import Game, Player
from tests.leagues.seasons import entrant, now
from tests.leagues.test_cups import make_cup, play_heats
from tests.pages import visit


def silent(season):
    return {each.entrant.user_id: each.why for each in attention.silent_players(now(season))}


def test_a_new_season_needs_no_attention(season, organiser):
    assert not visit(organiser, season.desk_url).html.select("#attention")


def test_the_desk_opens_with_a_silent_player_and_offers_the_first_who_waits(
    season, organiser, outsider, later
):
    later(days=4)
    waiting.join(season, outsider)
    awaited = Player.objects.get(waiting_since__isnull=False)
    desk = visit(organiser, season.desk_url)
    assert desk.html.select_one(".panel")["id"] == "attention"
    assert desk.text(".silent").startswith(f"{awaited.name} Has not moved for 4 days.")
    offer = desk.html.select_one(".silent .deed")
    assert offer.text == "Bring in fay" and f"/{entrant(season, awaited.name).pk}/" in offer["href"]
    assert visit(organiser, offer["href"]).values("[name=user]") == ["fay"]


def test_missed_turns_and_a_lost_seat_are_signs_but_a_pause_is_not(season, ann, bob, later):
    later(days=4)
    Game.objects.update(paused_at=season.started_at)
    assert silent(season) == {}
    Player.objects.filter(user=ann).update(strikes=2)
    Player.objects.filter(user=bob).update(absence="timed_out", bot="easy")
    assert silent(season) == {
        bob.pk: "A bot has taken over after three missed turns.",
        ann.pk: "Turns missed in a row: 2.",
    }


def test_a_player_on_holiday_is_not_silent(season, later):
    later(days=4)
    [awaited] = silent(season)
    Holiday.objects.create(user_id=awaited, first_day=today() - timedelta(days=3), last_day=today())
    assert silent(season) == {}


def test_a_deleted_account_with_games_to_come_is_shown(season, ann):
    account_deletion.delete_account(ann)
    assert silent(season) == {ann.pk: "The account is gone."}


def test_a_game_is_late_by_its_pace_and_the_rounds_that_wait_for_it(season, organiser, later):
    later(days=11)
    Game.objects.update(round=6)  # half is played, so 11 more days, and 22 for the second game
    [late] = attention.late_games(now(season))
    assert late.ends_on == today() + timedelta(days=33)
    assert "miss the closing date: 1" in visit(organiser, season.desk_url).text("#attention")
    Season.objects.update(closes_on=late.ends_on)
    assert not attention.late_games(now(season))


@pytest.mark.slow
def test_a_latecomer_is_offered_in_a_cups_heats_but_not_for_a_semifinal(organiser, outsider, grounds, later):
    def offers():
        later(days=4)
        return {each.text for each in visit(organiser, cup.desk_url).html.select(".silent .deed")}

    cup = make_cup(organiser, 9)
    waiting.join(cup, outsider)
    assert offers() == {"Bring in fay", "Withdraw"}
    play_heats(cup, grounds)
    assert offers() == {"Withdraw"}
