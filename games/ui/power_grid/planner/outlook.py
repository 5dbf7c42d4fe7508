"""What a budget starts from: the round to plan, and what houses would cost in it."""

from functools import lru_cache
from itertools import accumulate

from games.engines.power_grid import View, following, foresight
from games.engines.power_grid.advice import best_run, cheapest_houses
from games.engines.power_grid.choices import legal_runs
from games.engines.power_grid.network import Network
from games.engines.power_grid.plan import Orders
from games.engines.power_grid.rules import Rules
from games.engines.power_grid.storage import Run

MOST_HOUSES = 10  # more than a round's income ever pays for


def ordered_run(view: View, orders: Orders) -> Run | None:
    """The run that is ordered for this round, with the plants and fuel as they are."""
    if run := orders.run:
        legal = legal_runs(view, view.me)
        return next((each for each in legal if (each.plants, each.fuel) == (run.plants, run.fuel)), None)
    return best_run(view) if orders.best_run or view.round in orders.best_run_in else None


def planned_view(view: View, orders: Orders) -> View | None:
    """The round to plan: this one, or a forecast of the next. None if the game will have ended."""
    if foresight.planned_round(view) == view.round:
        return view
    return foresight.next_round(view, ordered_run(view, orders), sell=following.sells(view, orders))


@lru_cache(maxsize=1024)  # a network stays the same for most of a round
def cheapest_prices(rules: Rules, network: Network, count: int) -> tuple[int, ...]:
    return tuple(house.price for house in cheapest_houses(rules, network, count))


def affordable_houses(view: View, money: int) -> list[int]:
    """The prices of the cheapest houses, as far as this money goes."""
    prices = cheapest_prices(view.rules, view.network, MOST_HOUSES)
    return [price for price, total in zip(prices, accumulate(prices), strict=True) if total <= money]
