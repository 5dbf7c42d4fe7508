"""An estimate of a rival's hidden money, from what everyone can see."""

from functools import lru_cache

from games.bots.power_grid.routes import links_from
from games.engines.power_grid import View
from games.engines.power_grid.network import Grid
from games.engines.power_grid.plants import PLANTS, Number, capacity
from games.engines.power_grid.rules import Rules
from games.engines.power_grid.tables import STARTING_MONEY
from games.engines.power_grid.view import PlayerView

TOKEN_PRICES = {"uranium": 8.0, "garbage": 5.5}  # over a whole game
FOSSIL_PRICE = 4.0
SMALL_CHANGE = 8  # what is left when a player builds all that they can

Purchases = tuple[tuple[int, Number, int], ...]  # round, plant and price


def has_bought_fuel(view: View, player: PlayerView) -> bool:
    return view.phase != "auction" and (view.phase != "fuel" or player.seat not in view.waiting)


def has_built(view: View, player: PlayerView) -> bool:
    return view.phase == "power" or (view.phase == "building" and player.seat not in view.waiting)


def cash_of(view: View, player: PlayerView) -> float:
    if player.money is not None:
        return player.money
    purchases = tuple((sale.round, sale.plant, sale.price) for sale in view.sales if sale.seat == player.seat)
    slots = tuple(view.houses[city].index(player.seat) for city in player.cities)
    houses = _house_prices(view.grid, player.cities, slots, jumped=player.jumped)
    cash, built = _opening_cash(view.rules, purchases, houses, view.round, view.plant_limit)
    unpaid = sum(houses[built:])
    if not has_built(view, player) and view.round > 1:
        # Whatever the ledger says, last round's income came in.
        income = view.rules.income(
            min(len(houses), _capacity_before(purchases, view.round, view.plant_limit))
        )
        cash, unpaid = max(cash - unpaid, income + SMALL_CHANGE), 0
    cash -= unpaid + sum(price for round_, _, price in purchases if round_ == view.round)
    if has_bought_fuel(view, player):
        cash -= _fuel_bill(player.plants, player.fuelled_capacity)
    return max(SMALL_CHANGE, cash)


@lru_cache(maxsize=256)
def _house_prices(
    grid: Grid, cities: tuple[str, ...], slots: tuple[int, ...], *, jumped: bool
) -> tuple[int, ...]:
    links = [links_from(grid, cities[:at])[city] if at else 0 for at, city in enumerate(cities)]
    if jumped:  # the longest route is the one that was never paid
        links[links.index(max(links))] = 0
    return tuple(
        grid.map.cities[city].slots[slot].cost + link
        for city, slot, link in zip(cities, slots, links, strict=True)
    )


@lru_cache(maxsize=256)
def _opening_cash(
    rules: Rules, purchases: Purchases, houses: tuple[int, ...], this_round: int, limit: int
) -> tuple[float, int]:
    """Cash and houses as this round began, had each house been built once it could be paid and powered."""
    cash, built = float(STARTING_MONEY), 0
    paid = {round_: price for round_, _, price in purchases}
    for round_ in range(1, this_round):
        plants = _plants_before(purchases, round_ + 1, limit)
        cash -= paid.get(round_, 0)
        most = min(len(houses), capacity(plants))
        while built < most and houses[built] + _fuel_bill(plants, built + 1) <= cash:
            cash -= houses[built]
            built += 1
        cash += rules.income(min(built, capacity(plants))) - _fuel_bill(plants, built)
    return cash, built


def _plants_before(purchases: Purchases, round_: int, limit: int) -> tuple[Number, ...]:
    return tuple(sorted(plant for bought, plant, _ in purchases if bought < round_)[-limit:])


def _capacity_before(purchases: Purchases, round_: int, limit: int) -> int:
    return capacity(_plants_before(purchases, round_, limit))


@lru_cache(maxsize=4096)
def _fuel_bill(plants: tuple[Number, ...], cities: int) -> float:
    """What powering so many cities usually costs, on the best plants first."""
    bill = 0.0
    for plant in (PLANTS[number] for number in reversed(plants)):
        if cities > 0:
            bill += plant.burns * TOKEN_PRICES.get(plant.fuel, FOSSIL_PRICE)
            cities -= plant.powers
    return bill
