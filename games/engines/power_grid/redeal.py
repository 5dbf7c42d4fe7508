"""Deal again whatever nobody has seen, so that a game can be played on without foreknowledge."""

from collections.abc import Collection, Iterable
from random import Random
from typing import TYPE_CHECKING

from msgspec.structs import replace

from games.engines.power_grid.deck import shuffled
from games.engines.power_grid.plants import FLUX_GENERATOR, STEP_3, Card, Number, is_low
from games.engines.power_grid.state import Setup, State

if TYPE_CHECKING:
    from games.engines.power_grid.rules import Rules


def redeal(setup: Setup, state: State, rules: "Rules", chance: Random) -> Setup:
    """A set-up under which the moves so far lead to the same position, with another future."""
    if STEP_3 not in state.deck:
        return replace(setup, reshuffle=reordered(setup.reshuffle, state.deck, rules, chance))
    left = [card for card in state.deck[: state.deck.index(STEP_3)] if card in setup.deck]
    start = setup.deck.index(STEP_3) - len(left)
    if start == 0 and left and not rules.edition.low_backs:
        start = 1  # everyone saw which plant was laid on top
    return with_deck_mixed(setup, start, rules, chance)


def reordered(
    order: Iterable[Number], undrawn: Collection[Card], rules: "Rules", chance: Random
) -> tuple[Number, ...]:
    """A shuffle that has been made, in which only the plants that are still to come change places."""
    listed = dict.fromkeys([*order, *sorted(rules.plant_cards)])
    drawn = [plant for plant in listed if plant not in undrawn]
    return (*drawn, *shuffled((plant for plant in listed if plant in undrawn), chance))


def with_deck_mixed(setup: Setup, start: int, rules: "Rules", chance: Random) -> Setup:
    """Mix the dealt deck from this place on with the plants that were removed unseen."""
    known = (STEP_3, *rules.laid_on_top)
    places = [at for at in range(start, len(setup.deck)) if setup.deck[at] not in known]
    dealt = (*setup.market, *setup.deck, *known)
    removed = [plant for plant in rules.plants_for(len(setup.order)) if plant not in dealt]
    cards = [setup.deck[at] for at in places]
    mixed = dict(zip(places, _mixed(cards, removed, rules, chance, on_top=start in places), strict=True))
    deck = tuple(mixed.get(at, card) for at, card in enumerate(setup.deck))
    return replace(setup, deck=deck, reshuffle=tuple(shuffled(rules.plant_cards, chance)))


def _mixed(
    cards: list[Card], removed: list[Number], rules: "Rules", chance: Random, *, on_top: bool
) -> list[Card]:
    """As many cards of each back as before, and the same back on top. Some plants are never removed."""

    def back(card: Card) -> bool:
        return rules.edition.low_backs and is_low(card)

    spared = (FLUX_GENERATOR, *rules.spared_plants)
    pool = shuffled([card for card in (*cards, *removed) if card not in spared], chance)
    piles = {low: iter([card for card in pool if back(card) == low]) for low in (False, True)}
    mixed = shuffled((card if card in spared else next(piles[back(card)]) for card in cards), chance)
    if on_top:
        top = chance.choice([at for at, card in enumerate(mixed) if back(card) == back(cards[0])])
        mixed[0], mixed[top] = mixed[top], mixed[0]
    return mixed
