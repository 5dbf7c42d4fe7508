"""A ruling's preview, its reversal, and the log."""

import pytest

from games.actions import seats
from games.actions.account_deletion import delete_account
from games.leagues import closing, reversals, rulings, running, waiting
from games.models import Game
from games.notifications.models import Notice
from games.refused import Refused
from tests.leagues.seasons import (
    entrant,
    finish,
    finish_all,
    make_season,
    points,
    preview,
    rule,
    start,
    table,
)
from tests.pages import visit


def test_a_preview_shows_both_tables_and_who_is_mailed_and_changes_nothing(
    season, organiser, users, settings
):
    settings.ACCOUNT_EMAIL_VERIFICATION = "optional"  # as with a mail server
    users[3].muted = ["league", "result", "start", "turn"]
    users[3].save()
    finish(season.fixtures.first(), {"ann": 9, "bob": 5, "cem": 3})
    notices = Notice.objects.count()
    page = preview(organiser, season.fixtures.last(), "adjudicate", seat_0=1, seat_1=2, seat_2=3, seat_3=4)
    assert page.text(".before tbody") == "1 ann 1 10 2 bob 1 6 3 cem 1 3 4 dee 1 1"
    assert "ann, bob, cem" in page.text("#mailed") and "dee" in page.text("#unmailed")
    assert "can never be resumed: Division 1 · Game 2" in page.text("#lasting")
    assert (Notice.objects.count(), season.rulings.count()) == (notices, 0)
    assert season.fixtures.last().game.is_running
    assert page.press("[name=change]").values("#id_reason") == ["As <agreed>"]
    page.press(".deed.main")
    rows = [f"{row.place} {row.entrant} {row.played} {row.points}" for row in table(season).rows]
    assert page.text(".after tbody") == " ".join(rows)


@pytest.mark.slow
def test_a_ruling_is_not_made_if_it_would_do_other_than_its_preview(season, organiser):
    page = preview(organiser, entrant(season, "ann"), "penalty", points=5)
    finish(season.fixtures.first(), {"ann": 9})
    again = page.press(".deed.main")
    assert "has moved on" in again.text(".errornote") and not season.rulings.exists()
    again.press(".deed.main")
    assert points(season)["ann"] == 5


def picture(season):
    rows = [(row.entrant.pk, row.place, row.points, row.games) for row in table(season).rows]
    players = [list(game.players.values_list("user", "bot")) for game in Game.objects.order_by("pk")]
    return rows, players, list(season.fixtures.values_list("status")), season.entrants.count()


def test_a_reversal_leaves_the_season_as_it_was(season, grounds, outsider):
    finish(played := season.fixtures.first(), {"ann": 9, "bob": 5})
    ann = entrant(season, "ann")
    rulings.penalise(ann, 1, grounds)
    before = picture(season)
    for ruling in (
        lambda: rulings.penalise(ann, 5, grounds),
        lambda: rulings.withdraw(ann, grounds),
        lambda: rulings.substitute(ann, outsider, grounds, keeps_points=True),
        lambda: rulings.substitute(ann, outsider, grounds, keeps_points=False),
        lambda: rulings.adjudicate(played, {0: 1, 1: 1, 2: None, 3: 2}, grounds),
        lambda: rulings.void(played, grounds),
    ):
        made = ruling()
        assert picture(season) != before
        reversals.reverse(made, grounds)
        assert picture(season) == before


@pytest.mark.slow
def test_a_reversal_says_that_an_ended_game_cannot_go_on(season, organiser, grounds, later, sent):
    later(days=31)
    rulings.settle_all(season, grounds, by_position=True)
    running.sweep()
    sent()
    page = preview(organiser, season.rulings.get(kind="settled"), "reverse")
    assert "cannot be resumed, so it waits for your decision: Division 1 · Game 1" in page.text("#lasting")
    page.press(".deed.main")
    assert [each.status for each in season.fixtures.all()] == ["undecided", "planned"]
    assert any("Reversed: Division 1 · Game 1 is adjudicated" in mail.body for mail in sent())


@pytest.mark.slow
def test_what_cannot_be_reversed_says_why(season, organiser, grounds, outsider, bob):
    first = rulings.substitute(entrant(season, "ann"), outsider, grounds, keeps_points=True)
    second = rulings.penalise(entrant(season, "fay"), 2, grounds)
    page = visit(organiser, f"/admin/leagues/ruling/{first.pk}/reverse/")
    assert (
        "Reverse it first: Penalty for fay" in page.text()
        and f"/{second.pk}/" in page.html.select_one(".deed.main")["href"]
    )
    reversal, gone = reversals.reverse(second, grounds), rulings.withdraw(entrant(season, "bob"), grounds)
    delete_account(bob)
    for ruling, why in ((second, "already"), (reversal, "Make the ruling again"), (gone, "deleted")):
        with pytest.raises(Refused, match=why):
            reversals.reverse(ruling, grounds)
    finish_all(season, {})
    closing.close(season)
    with pytest.raises(Refused, match="closed"):
        reversals.reverse(first, grounds)


@pytest.mark.slow
def test_a_player_who_had_resigned_does_not_get_the_seat_back(season, grounds, ann, outsider):
    seats.resign(ann.players.get())
    reversals.reverse(rulings.withdraw(entrant(season, "ann"), grounds), grounds)
    reversals.reverse(
        rulings.substitute(entrant(season, "ann"), outsider, grounds, keeps_points=True), grounds
    )
    assert ann.players.get().absence == "resigned"


@pytest.mark.slow
def test_a_void_final_can_be_played_again(organiser, users):
    season = start(make_season(organiser, games_each=1, finalists=2), users[:4])
    finish(season.fixtures.get(), {"dee": 9, "bob": 5})
    page = preview(organiser, void := season.fixtures.get(division=None), "void")
    assert "have the final played again" in page.text()
    page.press(".deed.main")
    assert "Play again" in visit(organiser, "/admin/leagues/fixture/").text("#result_list")
    rule(organiser, void, "replay")
    assert "has taken the place" in rule(organiser, void, "adjudicate").text(".errornote")
    finish_all(season, {"bob": 9})
    assert [str(each) for each in closing.champions(season)] == ["bob"]


@pytest.mark.slow
def test_a_void_game_played_again_counts_once(season, grounds):
    finish(first := season.fixtures.first(), {"ann": 9})
    rulings.void(first, grounds)
    reversals.reverse(slip := rulings.replay(first, grounds), grounds)
    rulings.replay(first, grounds)
    for replaced in (first, slip.replay):
        with pytest.raises(Refused, match="has taken the place"):
            rulings.replay(replaced, grounds)
    running.sweep()
    finish_all(season, {"bob": 9})
    assert points(season)["bob"] == 20 and {row.played for row in table(season).rows} == {2}


@pytest.mark.slow
def test_the_log_shows_every_ruling_in_pages_under_the_organisers_name(season, organiser):
    ann = entrant(season, "ann")
    for number in range(31):
        about = {"entrant": ann, "user": ann.user, "penalty": 1, "reason": f"No. {number}"}
        season.rulings.create(kind="penalty", by=organiser if number else None, **about)
    log = "/leagues/winter/1/rulings/"
    assert visit(None, season).html.select(f'#rulings a[href="{log}"]')
    assert visit(None, log).text(".ruling small").count("olga") == 30
    assert visit(None, log, page=2).text(".ruling p") == "No. 0 — The calendar"


@pytest.mark.slow
def test_the_waiting_list_is_offered_for_a_substitute(season, organiser, outsider):
    waiting.join(season, outsider)
    path = f"/admin/leagues/entrant/{entrant(season, 'ann').pk}/substitute/"
    offer = visit(organiser, path).html.select_one("#waiting a")["href"]
    page = visit(organiser, path + offer).press(".deed.main", reason="Ill")
    assert page.text("#preview h2").startswith("fay plays in place of ann")
