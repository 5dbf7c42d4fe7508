"""Once a replay is reversed, the game that it replayed has its place again."""

import pytest

from games.leagues import reversals, rulings, running
from games.refused import Refused
from tests.leagues.seasons import entrant, finish, make_season, start, table
from tests.pages import visit

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("number", [1, 0], ids=["in the table", "the final"])
def test_a_reversed_replay_can_never_count(organiser, users, grounds, number):
    season = start(make_season(organiser, games_each=1, finalists=0 if number else 2), users[:4])
    finish(season.fixtures.get(), {})
    void = rulings.void(first := season.fixtures.get(number=number), grounds)
    reversals.reverse(slip := rulings.replay(first, grounds), grounds)
    with pytest.raises(Refused, match=r"has taken the place of [^.]*\.$"):
        rulings.adjudicate(slip.replay, {0: 1, 1: 2}, grounds)
    reversals.reverse(void, grounds)
    assert "Play again" not in visit(organiser, "/admin/leagues/fixture/").text("#result_list")
    with pytest.raises(Refused, match=r"has taken the place of [^.]*\.$"):
        rulings.replay(slip.replay, grounds)


def test_reversing_a_reseated_final_brings_its_finalists_back(users, grounds):
    def finalists():
        return {row.entrant.name for row in table(season).rows if row.is_finalist}

    season = start(make_season(games_each=1, finalists=2), users[:4])
    finish(season.fixtures.get(), {"ann": 9, "bob": 5, "cem": 3})
    rulings.penalise(entrant(season, "ann"), 20, grounds)
    rulings.void(final := season.fixtures.get(division=None), grounds)
    slip = rulings.replay(final, grounds, reseat=True)
    running.sweep()
    assert finalists() == {"bob", "cem"}
    reversals.reverse(slip, grounds)
    assert finalists() == {"ann", "bob"} and list(season.fixtures.knockouts()) == [final]
    again = rulings.replay(final, grounds).replay
    assert finalists() == {"ann", "bob"} and list(season.fixtures.knockouts()) == [again]
