from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import ceil
from random import Random

import pytest

from games.leagues.schedule import Balance, check, schedule
from games.leagues.schedule.sizes import table_sizes

SIZE_CHOICES = [set(sizes) for count in range(1, 6) for sizes in combinations(range(2, 7), count)]


def tables_of(rounds):
    return [table for tables in rounds for table in tables]


def meetings(rounds, entrants):
    met = Counter(pair for table in tables_of(rounds) for pair in combinations(sorted(table), 2))
    return [*met.values()] + [0] * (entrants * (entrants - 1) // 2 - len(met))


def possible_seats(sizes, limit):
    possible = {0}
    for seats in range(1, limit + 1):
        if any(seats - size in possible for size in sizes):
            possible.add(seats)
    return possible


def assert_guarantees(entrants, games_each, sizes, seed=0):
    """Counts everything afresh, without the package's own `check`, and then holds `check` to the count."""
    case = (entrants, games_each, sizes, seed)
    rounds = schedule(*case)
    tables = tables_of(rounds)
    usable = {size for size in sizes if size <= entrants} or {entrants}
    assert {len(table) for table in tables} <= usable, case
    for tables_at_once in rounds:
        players = [player for table in tables_at_once for player in table]
        assert players and len(set(players)) == len(players), case

    games = Counter(player for table in tables for player in table)
    assert set(games) == set(range(entrants)), case
    assert max(games.values()) - min(games.values()) <= 1, case
    wanted = entrants * games_each
    nearest = min(abs(seats - wanted) for seats in possible_seats(usable, wanted + 6) if seats >= entrants)
    assert abs(games.total() - wanted) == nearest, case

    starts = Counter((player, len(table), place) for table in tables for place, player in enumerate(table))
    for player, size, _ in starts:
        counts = [starts[player, size, place] for place in range(size)]
        assert max(counts) - min(counts) <= 1, case

    met = meetings(rounds, entrants)
    allowed = ceil(Fraction(sum(met), len(met))) + 1
    assert max(met) <= allowed, case

    balance = check(tables, entrants)
    assert balance.is_fair, case
    assert (balance.fewest_meetings, balance.most_meetings) == (min(met), max(met)), case
    assert balance.allowed_meetings == allowed, case
    return rounds


def test_the_guarantees_hold_for_every_number_of_entrants():
    random = Random(1)
    for entrants in range(2, 201):
        assert_guarantees(entrants, random.randint(1, 3), random.choice(SIZE_CHOICES), entrants)


@pytest.mark.slow
def test_the_guarantees_hold_for_usual_seasons():
    random = Random(3)
    for entrants in range(3, 201):
        assert_guarantees(entrants, 4, {4}, entrants)
        assert_guarantees(entrants, random.randint(4, 7), {random.randint(2, 6)}, entrants)


@pytest.mark.slow
def test_the_guarantees_hold_for_long_seasons_and_mixed_tables():
    random = Random(2)
    for entrants in [*range(3, 20), *range(20, 201, 12)]:
        assert_guarantees(entrants, random.randint(8, 20), random.choice(SIZE_CHOICES), entrants)


@pytest.mark.parametrize(("entrants", "games_each", "size"), [(16, 3, 6), (26, 5, 6), (17, 4, 5)])
def test_the_guarantees_hold_where_the_mean_is_just_one_meeting(entrants, games_each, size):
    assert_guarantees(entrants, games_each, {size})


@pytest.mark.parametrize(
    ("entrants", "games_each", "size", "times"),
    [
        (7, 4, 4, 2),
        (13, 4, 4, 1),
        (13, 8, 4, 2),
        (8, 7, 4, 3),
        (16, 5, 4, 1),
        (9, 4, 3, 1),
        (15, 7, 3, 1),
        (11, 5, 5, 2),
        (21, 5, 5, 1),
        (25, 6, 5, 1),
        (20, 19, 2, 1),
        (21, 20, 2, 1),
    ],
)
def test_everyone_meets_every_rival_equally_often(entrants, games_each, size, times):
    assert set(meetings(assert_guarantees(entrants, games_each, {size}), entrants)) == {times}


@pytest.mark.parametrize("seed", range(1, 6))
def test_seven_and_thirteen_are_perfect_with_any_seed_and_with_smaller_tables_allowed(seed):
    assert set(meetings(schedule(7, 4, {3, 4}, seed), 7)) == {2}
    assert set(meetings(schedule(13, 4, {3, 4}, seed), 13)) == {1}


@pytest.mark.parametrize(("entrants", "rounds"), [(16, 4), (23, 5), (24, 4), (101, 5)])
def test_rounds_are_full_and_nobody_meets_twice_where_there_is_room(entrants, rounds):
    found = schedule(entrants, 4, {4})
    assert (len(found), max(meetings(found, entrants))) == (rounds, 1)


@pytest.mark.parametrize(
    ("entrants", "games_each", "sizes", "tables"),
    [
        (7, 3, {3, 4}, [4, 4, 4, 3, 3, 3]),
        (5, 3, {2, 5, 6}, [5, 5, 5]),
        (15, 1, {2, 5, 6}, [5, 5, 5]),  # fewer tables than 6, 5, 2, 2
        (5, 2, {4}, [4, 4, 4]),  # a game more rather than a game less
        (5, 1, {4}, [4, 4]),
        (3, 2, {4, 5}, [3, 3]),
    ],
)
def test_large_tables_are_preferred(entrants, games_each, sizes, tables):
    assert table_sizes(entrants, games_each, sizes) == tables


def test_the_seed_decides_the_schedule():
    assert schedule(13, 4, {4}, 1) == schedule(13, 4, [4], 1) != schedule(13, 4, {4}, 2)
    assert schedule(23, 5, [3, 4], 1) == schedule(23, 5, [4, 3], 1) != schedule(23, 5, [3, 4], 2)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((1, 4, {4}), "at least 2 entrants"),
        ((8, 0, {4}), "1 to 20 games"),
        ((8, 21, {4}), "1 to 20 games"),
        ((8, 4, set()), "from 2 to 6"),
        ((8, 4, {4, 7}), "from 2 to 6"),
    ],
)
def test_impossible_wishes_are_refused(arguments, words):
    with pytest.raises(ValueError, match=words):
        schedule(*arguments)


@pytest.mark.parametrize(
    ("tables", "entrants", "balance", "is_fair"),
    [
        ([(0, 1), (1, 2), (2, 0)], 3, Balance(2, 2, 1, 1, 2, 0), True),
        ([(0, 1), (1, 2), (0, 2)], 3, Balance(2, 2, 1, 1, 2, 2), False),
        ([(0, 1)], 3, Balance(0, 1, 0, 1, 2, 1), False),
        ([(0, 1), (2, 0), (0, 3)], 4, Balance(1, 3, 0, 1, 2, 1), False),
        ([(0, 1), (1, 0), (0, 1), (2, 3), (3, 2)], 4, Balance(2, 3, 0, 3, 2, 1), False),
        ([], 0, Balance(0, 0, 0, 0, 1, 0), False),
    ],
)
def test_check_finds_each_kind_of_unfairness(tables, entrants, balance, is_fair):
    assert check(iter(tables), entrants) == balance
    assert balance.is_fair == is_fair


@pytest.mark.parametrize("table", [(0, 0), (0, 3), (-1, 1)])
def test_check_refuses_what_is_no_table(table):
    with pytest.raises(ValueError, match="different entrants"):
        check([table], 3)


@pytest.mark.parametrize(
    ("entrants", "games_each", "sizes"), [(10, 5, {3, 4}), (23, 3, {3, 4}), (14, 4, {4, 5})]
)
def test_smaller_tables_are_shared(entrants, games_each, sizes):
    tables = tables_of(assert_guarantees(entrants, games_each, sizes))
    games = [
        sum(player in table for table in tables if len(table) < max(sizes)) for player in range(entrants)
    ]
    assert max(games) - min(games) == 1


def test_eight_players_never_meet_three_times_in_four_games():
    assert {max(meetings(schedule(8, 4, {4}, seed), 8)) for seed in range(20)} == {2}
