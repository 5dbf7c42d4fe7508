"""Dealing the plant cards."""

from collections.abc import Collection, Iterable, Sequence
from random import Random
from typing import NamedTuple, TypeVar

from games.engines.power_grid.plants import FLUX_GENERATOR, STEP_3, Card, Number, is_low
from games.engines.power_grid.state import State

T = TypeVar("T")


class Piles(NamedTuple):
    market: list[Number]
    top: list[Number]  # what set-up lays on the deck
    rest: list[Number]  # shuffled, with the unseen plants removed

    def deck(self, chance: Random, *, flux_generator: bool) -> tuple[Card, ...]:
        rest = shuffled([*self.rest, FLUX_GENERATOR], chance) if flux_generator else self.rest  # X1
        return (*self.top, *rest, STEP_3)


def shuffled(cards: Iterable[T], chance: Random) -> list[T]:
    pile = list(cards)
    chance.shuffle(pile)
    return pile


class Pile(NamedTuple):
    """Plants that lie in the open beside the market."""

    name: str  # untranslated
    plants: tuple[Number, ...]


def after_removal(pile: list[Number], count: int, spared: Collection[Number] = ()) -> list[Number]:
    """A shuffled pile without its first few plants, passing over those that are spared."""
    gone = [plant for plant in pile if plant not in spared][:count]
    return [plant for plant in pile if plant not in gone]


def deal_classic(
    plants: list[Number],
    chance: Random,
    *,
    market_size: int,
    removed: int,
    top: Sequence[Number] = (13,),
    spared: Collection[Number] = (),
) -> Piles:
    """The lowest plants form the market, known plants top the deck, and some leave unseen (P4)."""
    pile = shuffled((plant for plant in plants[market_size:] if plant not in top), chance)
    rest = after_removal(pile, removed, spared)
    # Those that were passed over have gathered at the top.
    return Piles(plants[:market_size], list(top), shuffled(rest, chance) if spared else rest)


def deal_recharged(
    plants: list[Number],
    chance: Random,
    *,
    market_size: int,
    removed: tuple[int, int],
    on_top: int = 1,
    spared: Collection[Number] = (),
) -> Piles:
    """Random low plants form the market and top the deck (R2). `removed` counts low and high plants."""
    low = shuffled(filter(is_low, plants), chance)
    high = shuffled((plant for plant in plants if not is_low(plant)), chance)
    market, top, spare = low[:market_size], low[market_size:][:on_top], low[market_size:][on_top:]
    rest = after_removal(spare, removed[0], spared) + after_removal(high, removed[1], spared)
    return Piles(market, top, shuffled(rest, chance))


def plants_among(cards: Iterable[Card]) -> tuple[Number, ...]:
    """Lowest first, which keeps their order secret."""
    return tuple(sorted(card for card in cards if not isinstance(card, str)))


def buried(state: State) -> tuple[Number, ...]:
    """Each round puts one plant under the Step 3 card (P22), so only those are left for its shuffle (P24).

    A deal that has other cards under the Step 3 card has more there than rounds have ended, and those stay
    hidden.
    """
    if STEP_3 in state.deck:
        under = state.deck[state.deck.index(STEP_3) + 1 :]
        return plants_among(under[max(0, len(under) - (state.round - 1)) :])
    was_shuffled = state.step == 3 or state.step_3_due
    return plants_among(state.deck if was_shuffled and len(state.deck) < state.round else ())
