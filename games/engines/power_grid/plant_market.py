"""How plants enter and leave the market."""

from games.engines.power_grid.plants import FLUX_GENERATOR, Number
from games.engines.power_grid.working_copy import WorkingCopy


def take(game: WorkingCopy, plant: Number) -> None:
    state = game.state
    state.market = tuple([other for other in state.market if other != plant])
    if state.discount == plant:
        state.discount = None


def remove(game: WorkingCopy, plant: Number, why: str) -> None:
    take(game, plant)
    game.state.discards += (plant,)
    game.tell("removed", plant=plant, why=why)


def replace_lowest(game: WorkingCopy, why: str, count: int = 1) -> None:
    lowest = game.state.market[:count]
    for plant in lowest:
        remove(game, plant, why)
    for _ in lowest:
        draw(game)


def bury(game: WorkingCopy, plant: Number) -> None:
    take(game, plant)
    if not game.blind:  # or it would be the next card
        game.state.deck += (plant,)
    game.tell("buried", plant=plant)


def bury_highest(game: WorkingCopy) -> None:
    """Put the highest plant under the deck, and replace it (P22)."""
    for plant in game.state.market[-1:]:
        bury(game, plant)
        draw(game)


def draw(game: WorkingCopy) -> None:
    """Replace a plant (P5), with all that the new card sets off."""
    state = game.state
    note_empty_deck(game)
    if state.deck:
        card, state.deck = state.deck[0], state.deck[1:]
        if isinstance(card, str):
            game.rules.draw_step_3_card(game)
        elif state.discount is not None and card < state.discount:  # R3
            state.discount = None
            remove(game, card, "below_discount")
            draw(game)
        else:
            state.market = tuple(sorted((*state.market, card)))
            game.tell("drawn", plant=card)
            if card == FLUX_GENERATOR:  # X2
                replace_lowest(game, "flux")
    replace_obsolete(game)
    game.rules.after_draw(game)


def note_empty_deck(game: WorkingCopy) -> None:
    if not game.state.deck and not game.blind:
        game.rules.deck_ran_out(game)


def replace_obsolete(game: WorkingCopy) -> None:
    """Replace a plant that the largest network has outgrown (P19). Each draw checks for another."""
    state = game.state
    if game.rules.has_obsolete_plants and state.market and state.market[0] <= state.largest_network:
        replace_lowest(game, "obsolete")


def shrink_for_step_3(game: WorkingCopy) -> None:
    state = game.state
    if state.step == 1 and game.rules.makes_up_step_2:  # R7
        game.rules.remove_for_step_2(game)
    for plant in state.market[:1]:
        remove(game, plant, "step_3")


def shuffle_deck(game: WorkingCopy) -> None:
    state = game.state
    places = {plant: place for place, plant in enumerate(state.reshuffle)}
    plants = (card for card in state.deck if not isinstance(card, str))
    state.deck = tuple(sorted(plants, key=lambda plant: (places.get(plant, len(places)), plant)))


def draw_step_3_card(game: WorkingCopy) -> None:
    """Reshuffle the deck (P24). In the auction the card stays in the market until the phase ends."""
    shuffle_deck(game)
    game.state.step_3_due = True
    game.tell("step_3_card")
    if game.state.phase != "auction":
        shrink_for_step_3(game)
