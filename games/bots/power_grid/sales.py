"""What cards that sell something earn, on a board that has any."""

from functools import lru_cache
from typing import NamedTuple

from games.engines.power_grid import View
from games.engines.power_grid.rules import Rules
from games.engines.power_grid.state import Facts
from games.engines.power_grid.storage import Plants
from games.engines.power_grid.view import PlayerView

SALE_PATIENCE = (
    0.85  # a round's sale against the last: more than for plants, as these cards are never scrapped
)


class Sellers(NamedTuple):
    """The market as one player finds it: the rivals' cards that sell before theirs, and after."""

    rules: Rules
    facts: Facts
    players: int
    step: int
    before: tuple[Plants, ...]
    after: tuple[Plants, ...]


def sellers_around(view: View, player: PlayerView) -> Sellers:
    cards, at = [view.players[seat].plants for seat in view.order], view.order.index(player.seat)
    before, after = (tuple(filter(view.rules.has_sale, part[::-1])) for part in (cards[at + 1 :], cards[:at]))
    return Sellers(view.rules, view.facts, len(view.players), view.step, before, after)


@lru_cache(maxsize=256)
def sale_incomes(sellers: Sellers, plants: Plants, rounds: int, *, waits: bool = False) -> tuple[int, ...]:
    """For each coming round, if the rivals always sell. A player who `waits` holds back in the first."""
    facts, incomes = sellers.facts, []
    for round_ in range(rounds):
        own = () if waits and not round_ else plants
        order = (*sellers.before, own, *sellers.after)
        paid, facts = sellers.rules.forecast_sales(facts, sellers.players, sellers.step, order)
        incomes.append(paid[len(sellers.before)])
    return tuple(incomes)


def present_worth(incomes: tuple[int, ...]) -> float:
    return sum(income * SALE_PATIENCE**later for later, income in enumerate(incomes))


def pays_to_wait(view: View, rounds: int) -> bool:
    """Whether holding back now raises the prices of so many rounds by more than it gives up."""
    sellers, plants = sellers_around(view, view.me), view.me.plants
    selling, waiting = (sale_incomes(sellers, plants, rounds, waits=waits) for waits in (False, True))
    return present_worth(waiting) > present_worth(selling)
