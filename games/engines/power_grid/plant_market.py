"""How plants enter and leave the market."""

from games.engines.power_grid.plants import FLUX_GENERATOR, Number
from games.engines.power_grid.table import Table


def take(table: Table, plant: Number) -> None:
    state = table.state
    state.market = tuple([other for other in state.market if other != plant])
    if state.discount == plant:
        state.discount = None


def remove(table: Table, plant: Number, why: str) -> None:
    take(table, plant)
    table.state.discards += (plant,)
    table.tell("removed", plant=plant, why=why)


def replace_lowest(table: Table, why: str, count: int = 1) -> None:
    lowest = table.state.market[:count]
    for plant in lowest:
        remove(table, plant, why)
    for _ in lowest:
        draw(table)


def bury_highest(table: Table) -> None:
    """P22."""
    for plant in table.state.market[-1:]:
        take(table, plant)
        table.state.deck += (plant,)
        table.tell("buried", plant=plant)
        draw(table)


def draw(table: Table) -> None:
    """Replace a plant (P5), with all that the new card sets off."""
    state = table.state
    if state.deck:
        card, state.deck = state.deck[0], state.deck[1:]
        if isinstance(card, str):
            _draw_step_3_card(table)
        elif state.discount is not None and card < state.discount:  # R3
            state.discount = None
            remove(table, card, "below_discount")
            draw(table)
        else:
            state.market = tuple(sorted((*state.market, card)))
            table.tell("drawn", plant=card)
            if card == FLUX_GENERATOR:  # X2
                replace_lowest(table, "flux")
    replace_obsolete(table)


def replace_obsolete(table: Table) -> None:
    """P19. Each draw checks again, so this goes on until none is left."""
    state = table.state
    if table.rules.has_obsolete_plants and state.market and state.market[0] <= state.largest_network:
        replace_lowest(table, "obsolete")


def shrink_for_step_3(table: Table) -> None:
    state = table.state
    if state.step == 1 and table.rules.edition.makes_up_step_2:  # R7
        replace_lowest(table, "step_2")
    for plant in state.market[:1]:
        remove(table, plant, "step_3")


def _draw_step_3_card(table: Table) -> None:
    """P24. In the auction the card stays in the market until the phase ends."""
    state = table.state
    places = {plant: place for place, plant in enumerate(state.reshuffle)}
    plants = (card for card in state.deck if not isinstance(card, str))
    state.deck = tuple(sorted(plants, key=lambda plant: (places.get(plant, len(places)), plant)))
    state.step_3_due = True
    table.tell("step_3_card")
    if state.phase != "auction":
        shrink_for_step_3(table)
