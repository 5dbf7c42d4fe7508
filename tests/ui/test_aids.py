"""The deck list and the table of refills."""

from games.engines.power_grid import Fuel, power_grid
from games.engines.power_grid.plants import FLUX_GENERATOR, STEP_3
from games.ui.power_grid import deck_list
from tests.engines.positions import position
from tests.pages import visit
from tests.tables import game_at


def piles(**fields):
    view = power_grid.view(position("fuel", round=6, **fields), 0)
    shown = {group.key: group for group in deck_list.groups(view)}
    keys = ("under-deck", "in-deck", "unseen-plants")
    numbers = ([card.plant.number for card in shown[key].cards] if key in shown else [] for key in keys)
    return *numbers, shown["unseen-plants"].title == "Removed unseen"


def test_buried_plants_are_told_from_those_that_may_be_gone():
    under, inside, unseen, removed = piles(deck=[20, STEP_3, 44, 30])
    assert (under, inside, removed) == ([30, 44], [], False)
    assert {20, 21} <= set(unseen) and not {30, 44} & set(unseen)


def test_after_the_shuffle_the_deck_is_known_and_the_rest_was_removed():
    under, inside, _, removed = piles(deck=[44, 30], step=3)
    assert (under, inside, removed) == ([], [30, 44], True)


def test_the_flux_generator_is_known_to_be_in_the_deck():
    assert piles(deck=[20, FLUX_GENERATOR, STEP_3], options={"flux_generator": True})[1] == [FLUX_GENERATOR]


def test_the_aids_show_buried_plants_and_a_short_refill(users):
    state = position("building", deck=[20, STEP_3, 44], fuel=Fuel(coal=3), supply=Fuel(1, 24, 24, 12))
    aids = game_at(state, users).get_absolute_url() + "aids/"
    assert visit(None, aids + "plants/").text("#under-deck .plant-number") == "44"
    assert visit(None, aids + "tables/").text(".short-refill") == (
        "Coal. The supply can refill at most 1 of 4 this round."
    )
