"""Playing on from a position deals again what nobody has seen, on every board."""

from random import Random

import pytest

from games.engines.power_grid import power_grid
from games.engines.power_grid.boards import BOARDS
from tests.engines.positions import play, random_record

QUICK = [("usa", "classic"), ("germany", "recharged"), ("russia", "recharged"), ("middle-east", "classic")]


@pytest.mark.parametrize(
    ("board", "edition"),
    [
        pytest.param(key, edition, marks=[] if (key, edition) in QUICK else [pytest.mark.slow])
        for key, board in BOARDS.items()
        for edition in board.editions
    ],
)
def test_a_redeal_changes_nothing_that_has_been_seen(board, edition):
    record = random_record(board, edition, flux_generator=BOARDS[board].offers_flux_generator)
    for at, state in list(enumerate(record.states()))[::17]:
        setup = power_grid.redeal(record.setup, state, Random(at))
        again = play(power_grid.start(record.settings, setup), *record.moves[:at])
        view = power_grid.view(state, 0)
        assert power_grid.view(again, 0) == view
        unseen = state.deck.index("step3") if "step3" in state.deck else len(state.deck)
        unseen -= len(view.next_plants) + len(getattr(state.facts, "buried", ()))
        assert unseen < 6 or again.deck != state.deck
        assert set(view.rules.spared_plants) <= {*setup.market, *setup.deck}


@pytest.mark.parametrize(("board", "top"), [("brazil", (13, 14)), ("quebec", (13, 18, 22))])
def test_plants_that_the_deal_lays_on_top_are_known_and_stay_there(board, top):
    record = random_record(board, "classic")
    state = power_grid.start(record.settings, record.setup)
    assert power_grid.view(state, None).next_plants == top
    assert power_grid.redeal(record.setup, state, Random(0)).deck[: len(top)] == top
