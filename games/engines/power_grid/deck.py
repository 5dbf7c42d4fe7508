"""Dealing the plant cards."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple, TypeVar

from games.engines.power_grid.plants import FLUX_GENERATOR, STEP_3, Card, Number, is_low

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


def deal_classic(
    plants: list[Number], chance: Random, *, market_size: int, removed: int, top: int = 13
) -> Piles:
    """The lowest plants form the market, one known plant tops the deck, and some leave unseen (P4)."""
    rest = shuffled((plant for plant in plants[market_size:] if plant != top), chance)
    return Piles(plants[:market_size], [top], rest[removed:])


def deal_recharged(
    plants: list[Number], chance: Random, *, market_size: int, removed: tuple[int, int], on_top: int = 1
) -> Piles:
    """Random low plants form the market and top the deck (R2). `removed` counts low and high plants."""
    low = shuffled(filter(is_low, plants), chance)
    high = shuffled((plant for plant in plants if not is_low(plant)), chance)
    market, top, spare = low[:market_size], low[market_size:][:on_top], low[market_size:][on_top:]
    return Piles(market, top, shuffled(spare[removed[0] :] + high[removed[1] :], chance))
