from datetime import timedelta

import pytest
from django.urls import reverse

from games.actions.account_deletion import delete_account
from games.leagues import cautions, closing, finals, reversals, rulings, running
from games.leagues.bracket import bracket
from games.leagues.models import Season
from games.leagues.models.season import today
from games.leagues.qualifying import Field
from games.leagues.schedule.snake import snake
from games.notifications.models import Notice
from games.refused import Refused
from tests.leagues.seasons import crowd, entrant, finish, make_season, now, preview, start, table
from tests.pages import visit

SAVE = "[name=_save]"
DUNKELFLAUTE = {"kind": "dunkelflaute", "edition": "base", "boards": ["dunkelflaute"]}


def make_cup(organiser, players, **fields):
    usual = {"format": "cup", "table_sizes": [3], "games_each": 1, "semifinalists": 6, "finalists": 2}
    return start(make_season(organiser, **usual | fields), crowd(players))


def names(fixture):
    return [seat.entrant.name for seat in fixture.seats.all()]


def in_game(fixture):
    fixture.refresh_from_db()
    return [None if player.bot else player.name for player in fixture.game.players.all()]


def semifinals(cup):
    return [each for each in cup.fixtures.knockouts() if each.is_semifinal]


def final(cup):
    return cup.fixtures.knockouts().filter(number=0).first()


def decide(fixture, grounds, order=None):
    """In the order given, or else that of the names."""
    order = order or sorted(names(fixture))
    places = {seat.number: order.index(seat.entrant.name) + 1 for seat in fixture.seats.all()}
    ruling = rulings.adjudicate(fixture, places, grounds)
    running.sweep()
    return ruling


def play_heats(cup, grounds):
    """Returns the names in the order of the table."""
    for fixture in cup.fixtures.exclude(division=None):
        decide(fixture, grounds)
    return [row.entrant.name for row in table(cup).rows]


def play_semifinals(cup, grounds):
    """The higher seed wins."""
    for fixture in semifinals(cup):
        decide(fixture, grounds, names(fixture))


def replay(fixture, grounds, reseat=False):
    again = rulings.replay(fixture, grounds, reseat=reseat).replay
    running.sweep()
    return again


def withdraw(cup, name, grounds):
    ruling = rulings.withdraw(entrant(cup, name), grounds)
    running.sweep()
    return ruling


def champions(cup):
    closing.close(cup)
    return [each.name for each in cup.entrants.filter(is_champion=True)]


def page(client, cup):
    response = client.get(reverse("season_bracket", args=[cup.league.slug, cup.number]))
    assert response.status_code == 200
    return response.text


@pytest.fixture
def cup(organiser):
    """Nine play one heat; six play two semifinals, and two the final."""
    return make_cup(organiser, 9)


@pytest.fixture
def seeds(cup, grounds):
    return play_heats(cup, grounds)


@pytest.mark.parametrize(
    ("players", "largest", "tables"),
    [
        (16, 4, [[1, 8, 9, 16], [2, 7, 10, 15], [3, 6, 11, 14], [4, 5, 12, 13]]),
        (7, 4, [[1, 4, 5], [2, 3, 6, 7]]),
        (5, 2, [[1], [2, 5], [3, 4]]),
        (5, 6, [[1, 2, 3, 4, 5]]),
    ],
)
def test_seeds_are_dealt_in_a_snake(players, largest, tables):
    assert [[seed + 1 for seed in each] for each in snake(players, largest)] == tables


def test_a_cup_goes_from_heats_to_a_champion(cup, grounds, client):
    assert page(client, cup).count("From the heats") == 6
    seeds = play_heats(cup, grounds)
    first, second = semifinals(cup)
    assert in_game(first) == [seeds[0], seeds[3], seeds[4]]
    assert in_game(second) == [seeds[1], seeds[2], seeds[5]]
    assert f"Next in line: {', '.join(seeds[6:])}" in page(client, cup)

    finish(first, {seeds[4]: 9, seeds[0]: 5})
    assert not final(cup)
    assert [slot.entrant and slot.entrant.name for slot in bracket(now(cup)).final.slots] == [seeds[4], None]
    finish(second, {seeds[2]: 9, seeds[5]: 5})
    assert in_game(final(cup)) == [seeds[2], seeds[4]]

    finish(final(cup), {seeds[4]: 9})
    assert champions(cup) == [seeds[4]]
    by_place = [each.name for each in cup.entrants.order_by("place", "seed")]
    assert by_place == [seeds[at] for at in (4, 2, 0, 5, 1, 3, 6, 7, 8)]
    assert f"Champion: {seeds[4]}" in page(client, cup)
    assert cup.league.seasons.get(number=2).is_cup


@pytest.mark.slow
def test_a_cup_of_25_is_played_with_no_organiser(organiser):
    cup = make_cup(organiser, 25, table_sizes=[5], games_each=2, semifinalists=15, finalists=5)
    money = {f"p{number:02}": 100 - number for number in range(25)}
    while fixture := cup.fixtures.filter(status="running").first():
        finish(fixture, money)
    seeds = [row.entrant.name for row in table(cup).rows]
    assert [[seeds.index(name) + 1 for name in names(each)] for each in semifinals(cup)] == [
        [1, 6, 7, 12, 13],
        [2, 5, 8, 11, 14],
        [3, 4, 9, 10, 15],
    ]
    winners, seconds = ([sorted(names(each))[at] for each in semifinals(cup)] for at in (0, 1))
    assert names(final(cup)) == sorted(winners, key=seeds.index) + sorted(seconds, key=seeds.index)[:2]
    assert champions(cup) == ["p00"]
    assert not cup.rulings.exists()


@pytest.mark.slow
def test_the_closest_second_takes_the_spare_seat_and_a_shared_win_no_other_table_s(cup, seeds, grounds):
    first, second = semifinals(cup)
    rulings.adjudicate(first, {0: 1, 1: 1, 2: 3}, grounds)
    decide(second, grounds, [seeds[5], seeds[2], seeds[1]])
    assert names(final(cup)) == [seeds[0], seeds[5]]

    Season.objects.update(finalists=3)
    decide(first, grounds, names(first))
    first.seats.update(score=10)
    first.seats.filter(place=2).update(score=9)
    second.seats.update(score=20)
    second.seats.filter(place=2).update(score=17)
    rulings.void(final(cup), grounds)
    assert names(replay(final(cup), grounds, reseat=True)) == [seeds[0], seeds[5], seeds[3]]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("players", "fields", "sizes"),
    [(3, {"finalists": 4}, [3]), (4, {}, [2, 2]), (5, {"table_sizes": [2], "finalists": 3}, [1, 2, 2])],
)
def test_with_fewer_players_than_places_the_stages_shrink(organiser, grounds, client, players, fields, sizes):
    cup = make_cup(organiser, players, **DUNKELFLAUTE, **fields)
    page(client, cup)
    seeds = play_heats(cup, grounds)
    assert [len(names(each)) for each in cup.fixtures.knockouts()] == sizes
    assert ("bye" in page(client, cup)) == (1 in sizes)
    while fixture := cup.fixtures.filter(status="running").first():
        decide(fixture, grounds, names(fixture))
    assert final(cup).is_counted
    assert champions(cup) == [seeds[0]]


@pytest.mark.slow
def test_the_next_best_takes_a_dropout_s_seat_and_gives_it_back(cup, seeds, grounds, client):
    first = semifinals(cup)[0]
    leaving = withdraw(cup, seeds[3], grounds)
    assert names(first) == in_game(first) == [seeds[0], seeds[6], seeds[4]]
    assert f"in place of {seeds[3]}" in page(client, cup)
    told = Notice.objects.filter(user__username=seeds[6], kind="league").latest("pk")
    assert told.content["lines"] == [f"{seeds[6]} plays in place of {seeds[3]}"]

    delete_account(entrant(cup, seeds[6]).user)
    running.sweep()
    assert names(first) == in_game(first) == [seeds[0], seeds[7], seeds[4]]

    reversals.reverse(leaving, grounds)
    assert names(first) == in_game(first) == [seeds[0], seeds[3], seeds[4]]
    assert "in place of" not in page(client, cup)


@pytest.mark.slow
def test_a_finalist_is_replaced_from_the_semifinals(cup, seeds, grounds):
    first, second = semifinals(cup)
    decide(first, grounds, [seeds[4], seeds[3], seeds[0]])
    withdraw(cup, seeds[4], grounds)
    decide(second, grounds, [seeds[1], seeds[5], seeds[2]])
    assert in_game(final(cup)) == [seeds[1], seeds[3]]
    delete_account(entrant(cup, seeds[1]).user)
    running.sweep()
    assert in_game(final(cup)) == [seeds[5], seeds[3]]
    finish(final(cup), {seeds[5]: 9})
    assert champions(cup) == [seeds[5]]


@pytest.mark.slow
def test_with_no_reserve_a_bot_plays_on(organiser, grounds, client):
    cup = make_cup(organiser, 6)
    seeds = play_heats(cup, grounds)
    withdraw(cup, seeds[0], grounds)
    assert in_game(semifinals(cup)[0]) == [None, seeds[3], seeds[4]]
    assert "withdrawn" in page(client, cup)


@pytest.mark.slow
def test_rulings_and_reversals_take_no_seat_away(cup, seeds, grounds):
    seated = [names(each) for each in semifinals(cup)]
    rulings.penalise(entrant(cup, seeds[0]), 50, grounds)
    heat = cup.fixtures.exclude(division=None).first()
    reversals.reverse(decide(heat, grounds, sorted(names(heat), reverse=True)), grounds)
    rulings.void(heat, grounds)
    assert [names(each) for each in semifinals(cup)] == seated
    assert {row.entrant.name for row, advances in bracket(now(cup)).heats if advances} == set(seeds[:6])
    assert "semifinals have been seated" in cautions.about_stages(cup, heat)[0]

    play_semifinals(cup, grounds)
    first = semifinals(cup)[0]
    decide(first, grounds, names(first)[::-1])
    assert set(names(final(cup))) == set(seeds[:2])
    assert "final has been seated" in cautions.about_stages(cup, first)[0]


@pytest.mark.slow
def test_a_preview_shows_who_advances_and_who_wins(cup, seeds, grounds, organiser, outsider):
    def titles(row, step, **entered):
        page = preview(organiser, row, step, **entered)
        assert "seat away" not in page.text()
        return page.text("#title .before dl"), page.text("#title .after dl")

    (first, second), best = semifinals(cup), entrant(cup, seeds[0])
    decide(first, grounds, names(first))
    assert titles(best, "substitute", user="fay", keeps_points="") == (f"Finalists {best}", "Finalists –")
    decide(second, grounds, names(second))
    one, two = names(final(cup))
    finish(final(cup), {one: 9})
    before = f"Finalists {one}, {two} Champion {one}"
    assert titles(entrant(cup, one), "withdraw") == (before, f"Finalists {two} Champion {two}")
    overruled = titles(final(cup), "adjudicate", seat_0=2, seat_1=1)
    assert overruled == (before, f"Finalists {one}, {two} Champion {two}")


@pytest.mark.slow
def test_a_void_semifinal_holds_the_final_until_it_is_played_again(cup, seeds, grounds):
    first, second = semifinals(cup)
    decide(second, grounds, names(second))
    rulings.void(first, grounds)
    assert (final(cup), finals.to_replay(now(cup))) == (None, [first])

    again = replay(first, grounds)
    assert in_game(again) == names(first)
    with pytest.raises(Refused, match="taken the place of Semifinal 1"):
        replay(first, grounds)
    with pytest.raises(Refused, match="taken the place of Semifinal 1"):
        decide(first, grounds)
    decide(again, grounds, names(again)[::-1])
    assert names(final(cup)) == [seeds[1], seeds[4]]


@pytest.mark.slow
def test_the_organiser_can_start_the_final_without_a_void_semifinal(cup, seeds, grounds, organiser):
    first, second = semifinals(cup)
    rulings.void(first, grounds)
    decide(second, grounds, names(second))
    assert visit(organiser, cup.desk_url).text(".deed.main") == "Play again"
    page = visit(organiser, cup.desk_url.replace("desk", "final"))
    assert page.text("#games bdi") == f"{seeds[1]} {seeds[2]}" and not final(cup)
    page.press(".deed.main")
    assert names(final(cup)) == [seeds[1], seeds[2]]
    with pytest.raises(Refused, match="Void it first"):
        replay(first, grounds)


@pytest.mark.slow
def test_semifinals_can_be_seated_anew_but_nobody_twice(cup, seeds, grounds):
    first, second = semifinals(cup)
    rulings.penalise(entrant(cup, seeds[0]), 50, grounds)
    rulings.void(first, grounds)
    with pytest.raises(Refused, match="has a seat in Semifinal 2"):
        replay(first, grounds, reseat=True)
    rulings.void(second, grounds)
    assert names(replay(first, grounds, reseat=True)) == [seeds[1], seeds[4], seeds[5]]
    with pytest.raises(Refused, match="has a seat in Semifinal 1"):
        replay(second, grounds)
    with pytest.raises(Refused, match="has a seat in Semifinal 1"):
        decide(second, grounds)
    decide(semifinals(cup)[0], grounds, [seeds[5], seeds[4], seeds[1]])
    assert Field(now(cup)).finalists()[0].name == seeds[5]
    assert names(replay(second, grounds, reseat=True)) == [seeds[2], seeds[3], seeds[6]]


@pytest.mark.slow
def test_a_void_final_is_played_again_by_its_players_or_the_next_best(cup, seeds, grounds):
    play_semifinals(cup, grounds)
    rulings.void(void := final(cup), grounds)
    running.sweep()
    assert final(cup) == void
    leaving = withdraw(cup, seeds[0], grounds)
    again = replay(void, grounds)
    assert in_game(again) == [seeds[2], seeds[1]]
    rulings.void(again, grounds)
    again = replay(again, grounds)
    reversals.reverse(leaving, grounds)
    assert in_game(again) == [seeds[0], seeds[1]]
    finish(again, {seeds[1]: 9})
    assert champions(cup) == [seeds[1]]


@pytest.mark.slow
def test_after_the_closing_date_no_stage_starts_and_the_last_decides(cup, seeds, grounds, client):
    Season.objects.update(closes_on=today() - timedelta(days=1))
    first, second = semifinals(cup)
    decide(first, grounds, names(first)[::-1])
    decide(second, grounds, [seeds[2], seeds[1], seeds[5]])
    assert not final(cup)
    assert finals.next_stage(now(cup)) == "final"
    assert champions(cup) == [seeds[2]]
    assert "not played" in page(client, cup)


@pytest.mark.slow
def test_with_every_heat_void_nobody_advances_or_wins(cup, grounds, client):
    for heat in cup.fixtures.all():
        rulings.void(heat, grounds)
    assert not cup.fixtures.knockouts()
    assert champions(cup) == []
    page(client, cup)


def test_a_league_has_no_bracket(client, season):
    assert client.get(reverse("season_bracket", args=["winter", 1])).status_code == 404


def settings_page(organiser, season):
    return visit(organiser, f"/admin/leagues/season/{season.pk}/change/")


@pytest.mark.slow
def test_an_organiser_sets_up_a_cup(draft, organiser):
    form = settings_page(organiser, draft)
    assert "takes 2 to 6 players" in form.press(SAVE, format="cup", finalists=0).text()
    assert "take 5 to 16 players" in form.press(SAVE, format="cup", finalists=4, semifinalists=17).text()
    form.press(SAVE, format="cup", finalists=4, semifinalists=12, division_count=3)
    cup = now(draft)
    assert (cup.is_cup, cup.qualifiers, [str(each) for each in cup.divisions.all()]) == (True, 12, ["Heats"])


@pytest.mark.slow
def test_a_stage_s_size_can_be_changed_until_it_is_seated(cup, organiser, grounds):
    settings_page(organiser, cup).press(SAVE, semifinalists=4)
    play_heats(cup, grounds)
    assert [len(names(each)) for each in semifinals(cup)] == [2, 2]
    form = settings_page(organiser, cup)
    assert not form.html.select("[name=semifinalists]")
    form.press(SAVE, finalists=3, semifinalists=6)
    play_semifinals(cup, grounds)
    assert len(names(final(cup))) == 3
    settings_page(organiser, cup).press(SAVE, name="Spring", finalists=2)
    assert (now(cup).name, now(cup).finalists, now(cup).semifinalists) == ("Spring", 3, 4)
