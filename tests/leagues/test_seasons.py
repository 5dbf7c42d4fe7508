"""From the draw to the next season."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from math import inf

import pytest
from django.db import connection

from games.actions import seats
from games.history.models import Rating
from games.leagues import closing, drawing, entering, rulings, running, seeding
from games.leagues.models import Seat
from games.leagues.models.season import today
from games.models import Game
from games.refused import Refused
from tests.leagues.seasons import crowd, entrant, finish, finish_all, make_season, now, points, start, table
from tests.pages import visit


def divisions(season):
    return [" ".join(sorted(map(str, division.entrants.all()))) for division in season.divisions.all()]


def tables(season):
    return [[str(seat) for seat in fixture.seats.all()] for fixture in season.fixtures.order_by("pk")]


def test_games_get_the_seasons_settings_and_the_schedules_turn_order(users):
    fields = {
        "boards": ["italy", "japan"],
        "edition": "recharged",
        "rests_on_holidays": False,
        "games_each": 3,
    }
    season = start(make_season(turn_time=timedelta(days=2), **fields), users[:4])
    games = [fixture.game for fixture in season.fixtures.all()]
    assert [game.board for game in games] == ["italy", "japan", "italy"]
    assert {(game.edition, game.turn_time.days, game.rests_on_holidays, game.rated) for game in games} == {
        ("recharged", 2, False, True)
    }
    orders = [[game.players.get(seat=seat).name for seat in game.load_state().order] for game in games]
    assert orders == tables(season) and len({order[0] for order in orders}) == 3


@pytest.mark.parametrize("rests", [True, False])
def test_the_season_says_whether_holidays_stop_the_clock(users, rests):
    for user in users:
        user.holidays.create(first_day=user.today, last_day=user.today + timedelta(days=9))
    game = start(make_season(games_each=1, rests_on_holidays=rests), users[:4]).fixtures.get().game
    assert (game.players.get(seat=0).deadline - game.started_at > timedelta(days=9)) == rests


def test_players_are_mailed_at_the_start(season, ann, sent):
    subjects = [mail.subject for mail in sent() if mail.to == [ann.email]]
    assert "A season of Winter has started" in subjects
    assert any("Winter 1 · Game 1" in subject for subject in subjects)


@pytest.mark.django_db(transaction=True)
def test_confirming_twice_at_once_creates_nothing_twice():
    season = make_season(games_each=2)
    entering.enter(season, crowd(4))
    drawing.draw(season)
    draws = now(season).draws

    def confirm(_):
        try:
            return drawing.confirm(season, draws)
        except Refused as refusal:
            running.sweep()
            return str(refusal)
        finally:
            connection.close()

    with ThreadPoolExecutor(3) as pool:
        answers = list(pool.map(confirm, range(3)))
    running.sweep()
    assert answers.count("The season has started already.") == 2
    assert Game.objects.count() == 2


@pytest.mark.parametrize("change", ["joins", "leaves", "shuffled"])
def test_only_the_schedule_that_was_seen_can_be_confirmed(draft, users, change):
    entering.enter(draft, users[:5])
    drawing.draw(draft)
    seen = now(draft).draws
    {
        "joins": lambda: entering.sign_up(draft, users[5]),
        "leaves": lambda: entering.leave(draft, users[0]),
        "shuffled": lambda: drawing.shuffle(draft),
    }[change]()
    with pytest.raises(Refused, match="changed"):
        drawing.confirm(draft, seen)
    assert not Game.objects.exists()


def test_a_draw_needs_three_in_each_division(users):
    entering.enter(season := make_season(division_count=2), users[:5])
    with pytest.raises(Refused, match=r"makes 6\. Entered so far: 5"):
        drawing.draw(season)


def test_newcomers_are_seeded_by_rating_and_can_be_moved_and_swapped(db):
    users, season = crowd(7), make_season(division_count=2, table_sizes=[3])
    for user, rating in ((users[6], 1300), (users[0], 900)):
        Rating.objects.create(user=user, kind=season.kind, mu=0, sigma=0, points=rating)
    entering.enter(season, users)
    drawing.draw(season)
    assert divisions(season) == ["p01 p02 p03 p06", "p00 p04 p05"]
    before = tables(season)
    drawing.swap(entrant(season, "p00"), entrant(season, "p01"))
    assert tables(season) == [[{"p00": "p01", "p01": "p00"}.get(n, n) for n in each] for each in before]
    drawing.move(entrant(season, "p06"), season.divisions.last())
    assert divisions(season) == ["p00 p02 p03", "p01 p04 p05 p06"]
    assert all(seat.entrant.division == seat.fixture.division for seat in Seat.objects.all())
    with pytest.raises(Refused, match="needs 3"):
        drawing.move(entrant(season, "p00"), season.divisions.last())


@pytest.mark.parametrize(
    ("earned", "count", "sizes"),
    [
        ([inf] * 23, 3, [8, 8, 7]),
        ([1] * 8 + [2] * 8 + [3] * 3, 3, [8, 8, 3]),  # many have left, and promotion still holds
        ([1] * 8 + [2] * 8 + [3], 3, [8, 6, 3]),
        ([1] * 4 + [2] * 4 + [inf] * 4, 2, [6, 6]),
        ([1] * 12, 2, [6, 6]),  # the league has gained a division
    ],
)
def test_divisions_are_even_unless_that_would_deny_a_promotion(earned, count, sizes):
    assert seeding.division_sizes(earned, count) == sizes


def test_a_round_starts_when_the_one_before_has_ended(season):
    assert [each.status for each in season.fixtures.all()] == ["running", "planned"]
    finish(season.fixtures.first(), {})
    assert [each.status for each in season.fixtures.all()] == ["played", "running"]


def test_a_stalled_season_is_put_before_the_organiser(season, organiser, ann, later, sent):
    """One player's holiday must not stall everyone."""
    for player in (game := season.fixtures.first().game).players.all():
        player.user.holidays.create(first_day=today(), last_day=today() + timedelta(days=20))
    game.players.filter(user=ann).update(score=3)
    later(days=30)
    running.sweep()
    assert not sent(about="decision")
    later(days=1)
    running.sweep()
    running.sweep()
    [mail] = sent(about="decision")
    assert (
        mail.to == [organiser.email]
        and "2 games have no result" in mail.body
        and season.desk_url in mail.body
    )
    desk = visit(organiser, season.desk_url)
    assert "2 games need your decision" in desk.text("#undecided")
    with pytest.raises(Refused, match="without a result: 2"):
        closing.close(season)
    visit(organiser, desk.html.select_one("#undecided .main")["href"]).press(
        ".deed.main", reason="Time is up"
    ).press(".deed.main")
    assert [each.status for each in season.fixtures.all()] == ["adjudicated", "void"]
    running.sweep()  # it ends the games that were decided
    assert points(season)["ann"] == 10 and not Game.objects.filter(ended_at=None)
    closing.close(season)
    assert entrant(season, "ann").is_champion


def test_a_game_that_ends_without_a_result_is_put_before_the_organiser(season, organiser, sent):
    for player in season.fixtures.first().game.players.all():
        seats.vote_to_end(player, vote=True)
    running.sweep()
    assert [each.status for each in season.fixtures.all()] == ["undecided", "running"]
    assert [mail.to for mail in sent(about="decision")] == [[organiser.email]]


def test_the_final_starts_by_itself_and_names_the_champion(users, organiser, sent):
    season = start(make_season(organiser, games_each=1, finalists=2), users[:4])
    finish(season.fixtures.get(), {"dee": 9, "bob": 5})
    final = season.fixtures.get(division=None)
    assert [str(player) for player in final.game.players.all()] == ["dee", "bob"]
    finish(final, {"bob": 9})
    assert [mail.to for mail in sent(about="ready to be closed")] == [[organiser.email]]
    closing.close(season)
    assert [str(each) for each in season.entrants.filter(is_champion=True)] == ["bob"]
    assert points(season)["dee"] == 10 and points(season)["bob"] == 6
    assert "Champion" in visit(None, "/players/bob/").text("#trophies")
    assert not visit(None, "/players/dee/").html.select("#trophies")


def test_closing_freezes_a_season_and_drafts_the_next(grounds, sent):
    users = crowd(8)
    season = start(make_season(division_count=2, games_each=1, movers=1), users)
    season.divisions.filter(level=1).update(name="Premier")
    finish_all(season, {user.username: number for number, user in enumerate(users)})
    following = closing.close(season)
    [mail] = [mail for mail in sent(about="has ended") if mail.to == [users[7].email]]
    assert "Champion: p03" in mail.body and "You go up." in mail.body
    for change in (
        lambda: closing.close(season),
        lambda: rulings.penalise(entrant(season, "p03"), 5, grounds),
        lambda: rulings.void(season.fixtures.first(), grounds),
    ):
        with pytest.raises(Refused, match="closed"):
            change()
    assert (following.number, following.status, str(following.divisions.first())) == (2, "draft", "Premier")

    entering.sign_up(following, newcomer := crowd(1, "new")[0])
    entering.leave(following, users[5])
    Rating.objects.create(user=newcomer, kind=season.kind, mu=0, sigma=0, points=2000)
    start(following)
    assert divisions(following) == ["p01 p02 p03 p07", "new00 p00 p04 p06"]
    assert [row.entrant.name for row in table(season).rows] == ["p03", "p02", "p01", "p00"]
    assert "p03" in visit(None, "/leagues/winter/").text("#seasons")


def test_history_filters_by_league(season, users):
    finish(season.fixtures.first(), {})
    finish(start(make_season(slug="spring", games_each=1), users[:4]).fixtures.get(), {})
    for query in ({}, {"player": "ann"}):
        assert visit(None, "/history/", league="spring", **query).text(".past b").startswith("Spring 1")
        assert len(visit(None, "/history/", league="spring", **query).html.select(".past")) == 1


def test_fixtures_say_whose_turn_it_is(season):
    to_move = season.fixtures.first().game.players.get(waiting_since__isnull=False)
    assert visit(None, "/leagues/winter/1/games/").text("li:has(.badge) bdi") == to_move.name
