"""Deal again whatever nobody has seen, so that a game can be played on without foreknowledge."""

from random import Random

from msgspec.structs import replace

from games.engines.power_grid.deck import shuffled
from games.engines.power_grid.plants import FLUX_GENERATOR, STEP_3, Card, Number, is_low
from games.engines.power_grid.rules import Rules
from games.engines.power_grid.state import Setup, State


def redeal(setup: Setup, state: State, rules: Rules, chance: Random) -> Setup:
    """A set-up under which the moves so far lead to the same position, with another future."""
    if STEP_3 not in state.deck:
        listed = dict.fromkeys([*setup.reshuffle, *sorted(rules.plant_cards)])
        drawn = [plant for plant in listed if plant not in state.deck]
        return replace(setup, reshuffle=(*drawn, *shuffled((p for p in listed if p in state.deck), chance)))
    end = setup.deck.index(STEP_3)
    start = end - state.deck.index(STEP_3)
    if start == 0 and end and not rules.edition.low_backs:
        start = 1  # everyone saw which plant was laid on top
    removed = [plant for plant in rules.plants if plant not in (*setup.market, *setup.deck)]
    unseen = _mixed(setup.deck[start:end], removed, chance, backs_differ=rules.edition.low_backs)
    deck = (*setup.deck[:start], *unseen, *setup.deck[end:])
    return replace(setup, deck=deck, reshuffle=tuple(shuffled(rules.plant_cards, chance)))


def _mixed(
    cards: tuple[Card, ...], removed: list[Number], chance: Random, *, backs_differ: bool
) -> list[Card]:
    """As many cards of each back as before, and the same back on top. The Flux Generator is never removed."""

    def back(card: Card) -> bool:
        return backs_differ and is_low(card)

    pool = shuffled([*(card for card in cards if card != FLUX_GENERATOR), *removed], chance)
    piles = {low: iter([card for card in pool if back(card) == low]) for low in (False, True)}
    mixed = shuffled((card if card == FLUX_GENERATOR else next(piles[back(card)]) for card in cards), chance)
    if mixed:
        top = chance.choice([at for at, card in enumerate(mixed) if back(card) == back(cards[0])])
        mixed[0], mixed[top] = mixed[top], mixed[0]
    return mixed
