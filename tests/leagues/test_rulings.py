import pytest

from games.actions import account_deletion, seats
from games.leagues import closing, rulings, running
from games.refused import Refused
from tests.leagues.seasons import entrant, finish, finish_all, points, rule, table
from tests.pages import visit
from tests.tables import skip_to


def log(season):
    return visit(None, season).text("#rulings")


def test_a_penalty_needs_a_reason_and_is_logged_and_mailed(season, organiser, ann, sent):
    finish(season.fixtures.first(), {"ann": 9, "bob": 5})
    assert "required" in rule(organiser, entrant(season, "ann"), "penalty", points=5, reason=" ").text()
    rule(organiser, entrant(season, "ann"), "penalty", points=5)
    assert list(points(season).items())[:2] == [("bob", 6), ("ann", 5)]
    assert "Penalty for ann: −5" in log(season) and "As <agreed>" in log(season)
    assert [mail.to for mail in sent(about="ruling")] == [[ann.email]]
    assert organiser.logentry_set.count() == 1
    rule(organiser, entrant(season, "ann"), "penalty", points=-5)
    assert points(season)["ann"] == 10


def test_a_form_that_is_sent_twice_acts_once(season, organiser):
    path = f"/admin/leagues/entrant/{entrant(season, 'ann').pk}/penalty/"
    page = visit(organiser, path).press(".deed.main", points=3, reason="Late")
    for _twice in range(2):
        assert "Changed the points" in page.press(".deed.main").text(".messagelist")
    assert points(season)["ann"] == -3
    rule(organiser, entrant(season, "ann"), "penalty", points=3)
    assert points(season)["ann"] == -6


@pytest.mark.parametrize(("keeps", "expected"), [("on", {"fay": 20}), ("", {"fay": 10, "ann": 10})])
def test_a_substitute_takes_over_the_running_games(season, organiser, keeps, expected):
    finish(season.fixtures.first(), {"ann": 9})
    rule(organiser, entrant(season, "ann"), "substitute", user="@Fay", keeps_points=keeps)
    finish(season.fixtures.last(), {"fay": 9})
    assert {name: score for name, score in points(season).items() if name in ("ann", "fay")} == expected
    assert "fay plays in place of ann" in log(season)


def test_a_substitute_cannot_be_a_rival(season, organiser):
    assert (
        "in this season already" in rule(organiser, entrant(season, "ann"), "substitute", user="bob").text()
    )


def test_a_withdrawn_players_games_go_on_without_them(season, organiser):
    rule(organiser, entrant(season, "ann"), "withdraw")
    finish_all(season, {"ann": 99, "bob": 9, "cem": 5})
    assert [fixture.game.seats for fixture in season.fixtures.all()] == [4, 3]
    assert points(season) == {"bob": 10 + 9, "cem": 6 + 5, "dee": 3 + 1, "ann": 0}
    assert table(season).rows[-1].place is None and "ann is withdrawn" in log(season)
    assert closing.close(season).entrants.count() == 3


def test_a_table_that_only_one_is_left_for_is_a_walkover(season, grounds, cem):
    account_deletion.delete_account(cem)
    for name in ("ann", "bob"):
        rulings.withdraw(entrant(season, name), grounds)
    finish_all(season, {})
    assert [fixture.status for fixture in season.fixtures.all()] == ["played", "walkover"]
    assert points(season)["dee"] == 20


def test_adjudicating_ends_a_game_with_the_places_given(season, organiser, sent):
    fixture = season.fixtures.first()
    places = {"ann": 2, "bob": 2, "cem": 4, "dee": 0}
    rule(
        organiser, fixture, "adjudicate", **{f"seat_{s.number}": places[str(s)] for s in fixture.seats.all()}
    )
    assert points(season) == {"ann": 8, "bob": 8, "cem": 3, "dee": 0}
    assert [(each.status, each.game.status) for each in season.fixtures.all()] == [
        ("adjudicated", "cancelled"),
        ("running", "running"),
    ]
    assert "Game 1 is adjudicated" in log(season)
    page = visit(None, fixture.game)
    assert "ann and bob share the win by a ruling" in page.text("h1") and page.html.select("#to-league")
    assert "3. cem" in sent(about="ruling")[0].body


def test_a_void_game_counts_for_nobody(season, organiser):
    finish(fixture := season.fixtures.first(), {"ann": 9})
    for _twice in range(2):
        rule(organiser, fixture, "void")
    assert {(row.points, row.played, row.games) for row in table(season).rows} == {(0, 0, 1)}
    assert log(season).count("Game 1 is void") == 1


def test_the_next_round_can_be_started_early(season):
    rulings.start_next_round(season)
    assert [fixture.status for fixture in season.fixtures.all()] == ["running", "running"]
    with pytest.raises(Refused, match="Every round"):
        rulings.start_next_round(season)


def test_an_early_round_is_shown_first_and_starts_only_as_shown(season, organiser, grounds):
    page = visit(organiser, season.desk_url.replace("desk", "round"))
    assert "Game 2 · USA" in page.text("#games") and len(page.html.select("#games bdi")) == 4
    rulings.withdraw(entrant(season, "ann"), grounds)
    page = page.press(".deed.main")
    assert "nothing was started" in page.text() and "ann" not in page.text("#games")
    assert season.fixtures.last().status == "planned"
    assert "Started the next round" in page.press(".deed.main").text()
    assert season.fixtures.last().status == "running"
    page = visit(organiser, season.desk_url.replace("desk", "round"))
    assert "Every round has started" in page.text() and not page.html.select(".deed.main")


def test_a_substitute_gets_the_place_in_a_game_that_ended_without_a_result(season, organiser):
    game = season.fixtures.first().game
    seats.cancel(game)
    for name, score in (("ann", 9), ("bob", 5)):
        game.players.filter(user__username=name).update(score=score)
    running.sweep()
    rule(organiser, entrant(season, "bob"), "substitute", user="fay")
    rule(organiser, season, "settle")
    assert points(season) == {"ann": 10, "fay": 6, "cem": 2, "dee": 2}


@pytest.mark.slow
def test_staff_who_give_away_a_league_seat_are_told_to_substitute(season, boss, ann):
    player = ann.players.get()
    entered = {"action": "seat_user", "name": "fay", "_selected_action": player.pk}
    assert "Use “Substitute”" in visit(boss, "/admin/games/player/").press("[name=index]", **entered).text()
    assert ann.players.get() == player


@pytest.mark.slow
def test_an_overruled_game_shows_the_ruling_wherever_its_result_is(season, grounds, ann):
    skip_to((fixture := season.fixtures.first()).game)
    loser = fixture.game.players.order_by("rank").last()
    rulings.adjudicate(fixture, {seat: 1 if seat == loser.seat else 2 for seat in range(4)}, grounds)
    for path in ("", "result/"):
        page = visit(ann, fixture.game.get_absolute_url() + path)
        assert page.text("h1") == f"{loser} wins by a ruling"
        assert "olga" in page.text("#ruled") and "As agreed" in page.text("#ruled")
    assert (
        visit(None, "/history/", league="winter")
        .text(".scores > span")
        .startswith(f"Adjudicated 1. {loser} 2.")
    )
    assert "adjudicated" in visit(ann, "/").text(".ended")
    rulings.void(fixture, grounds)
    assert visit(None, fixture.game).text("h1") == "The game counts for nobody"
    assert visit(None, "/history/", league="winter").text(".scores") == "Void"


@pytest.mark.parametrize("rows", ["entrant", "fixture", "ruling"])
@pytest.mark.slow
def test_an_empty_seasons_list_shows_nothing_of_another(season, organiser, grounds, rows):
    rulings.penalise(entrant(season, "ann"), 1, grounds)
    empty = season.league.seasons.create(number=2, edition="classic", closes_on=season.closes_on)
    for asked, has_rows in ((season, True), (empty, False)):
        page = visit(organiser, f"/admin/leagues/{rows}/", season__id__exact=asked.pk)
        assert bool(page.html.select("#result_list")) == has_rows
