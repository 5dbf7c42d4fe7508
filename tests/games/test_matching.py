"""Who sits with whom."""

from datetime import timedelta
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.actions.matching import Seeker, Timing, tables

MINUTE = timedelta(minutes=1)
TIMING = Timing(5 * MINUTE, widens_every=MINUTE, bots_after=10 * MINUTE)


def seeker(user, minutes=0, seats=2, variants="a", rating=1000, reliability=100, bots=False, blocked=()):
    return Seeker(
        user, seats, frozenset(variants), rating, reliability, minutes * MINUTE, bots, frozenset(blocked)
    )


def seated(*seekers):
    return [[each.user for each in table] for table in tables(seekers, TIMING)]


def test_the_longest_waits_are_served_first():
    assert seated(seeker(1), seeker(2, minutes=1), seeker(3, minutes=2)) == [[3, 2]]


@pytest.mark.parametrize(
    ("gap", "waits", "meet"),
    [
        (100, (0, 0), True),
        (101, (0, 0), False),
        (200, (1, 1), True),
        (200, (9, 0), False),
        (601, (5, 5), False),
        (2000, (6, 6), True),
    ],
)
def test_the_range_widens_with_the_wait_and_must_suit_both(gap, waits, meet):
    assert bool(seated(seeker(1, waits[0]), seeker(2, waits[1], rating=1000 + gap))) == meet


def test_the_unreliable_meet_only_each_other():
    percents = enumerate([79, 80, 10, 100])
    assert seated(*(seeker(user, 99, reliability=percent) for user, percent in percents)) == [[0, 2], [1, 3]]


def test_a_block_holds_either_way_and_spoils_no_other_table():
    assert seated(seeker(1, blocked=[2]), seeker(2)) == seated(seeker(1), seeker(2, blocked=[1])) == []
    four = [seeker(1, 3, 3), seeker(2, 2, 3, blocked=[3, 4]), seeker(3, 1, 3), seeker(4, 0, 3)]
    assert seated(*four) == [[3, 1, 4]]


def test_a_choosy_rival_spoils_no_table():
    wishes = enumerate(["ab", "a", "b", "ab"])
    [table] = seated(*(seeker(user, 9 - user, 3, variants) for user, variants in wishes))
    assert table == [0, 1, 3]
    assert (
        seated(seeker(1, seats=3, variants="ab"), seeker(2, seats=3), seeker(3, seats=3, variants="b")) == []
    )


def test_bots_come_after_the_wait_to_those_who_take_them():
    others = seeker(2, seats=4, bots=True), seeker(3, 99, seats=4)
    assert seated(seeker(1, 9, seats=4, bots=True), *others) == []
    assert seated(seeker(1, 10, seats=4, bots=True), *others) == [[1, 2]]


def test_people_come_before_bots():
    assert seated(seeker(1, 10, bots=True), seeker(2)) == [[1, 2]]


ANYONE = st.fixed_dictionaries(
    {
        "minutes": st.integers(0, 12),
        "variants": st.sampled_from(["a", "b", "ab"]),
        "rating": st.integers(900, 1300),
        "bots": st.booleans(),
        "blocked": st.sets(st.integers(0, 9), max_size=2),
    }
)


@settings(max_examples=40)
@given(st.lists(ANYONE, min_size=4, max_size=10))
def test_every_table_is_one_that_all_at_it_asked_for(people):
    found = list(tables([seeker(user, seats=3, **each) for user, each in enumerate(people)], TIMING))
    users = [each.user for table in found for each in table]
    assert len(users) == len(set(users))
    for table in found:
        assert frozenset.intersection(*(each.variants for each in table))
        assert len(table) == 3 or (len(table) < 3 and all(each.takes_bots for each in table))
        assert not any(a.user in b.blocked or b.user in a.blocked for a, b in combinations(table, 2))
