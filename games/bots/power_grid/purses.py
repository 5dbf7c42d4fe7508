"""An estimate of a rival's hidden money, from what everyone can see."""

from functools import lru_cache

from games.bots.power_grid.routes import ORDINARY_ROUND
from games.bots.power_grid.sales import sale_incomes, sellers_around
from games.engines.power_grid import IllegalMove, View
from games.engines.power_grid.network import Grid, House, Houses, Network
from games.engines.power_grid.plants import Cards, Number
from games.engines.power_grid.rules import Rules
from games.engines.power_grid.state import Facts
from games.engines.power_grid.view import PlayerView

TOKEN_PRICES = {"uranium": 8.0, "garbage": 5.5}  # over a whole game
FOSSIL_PRICE = 4.0
LEFTOVER_ELEKTRO = 8  # what is left when a player builds all that they can

Purchases = tuple[tuple[int, Number, int], ...]  # round, plant and price


def cash_of(view: View, player: PlayerView) -> float:
    if player.money is not None:
        return player.money
    purchases = tuple((sale.round, sale.plant, sale.price) for sale in view.sales if sale.seat == player.seat)
    slots = tuple(view.houses[city].index(player.seat) for city in player.cities)
    houses = _house_prices(view.rules, view.grid, view.facts, player.seat, player.cities, slots)
    cash, built = _opening_cash(view.rules, view.cards, purchases, houses, view.round, view.plant_limit)
    cash += _past_sales(view, player, purchases)
    unpaid = sum(houses[built:])
    if not view.has_finished("building", player.seat) and view.round > 1:
        # Whatever the ledger says, last round's income came in.
        plants = _plants_before(view.cards, purchases, view.round, view.plant_limit)
        income = view.rules.income(min(len(houses), view.cards.capacity(plants)))
        cash, unpaid = max(cash - unpaid, income + LEFTOVER_ELEKTRO), 0
    cash -= unpaid + sum(price for round_, _, price in purchases if round_ == view.round)
    if view.has_finished("fuel", player.seat):
        cash -= _fuel_bill(view.cards, player.plants, player.fuelled_capacity)
    return max(LEFTOVER_ELEKTRO, cash)


def _past_sales(view: View, player: PlayerView, purchases: Purchases) -> int:
    """As if each of their cards that sells had always got today's price."""
    return sum(
        sale_incomes(sellers_around(view, player), (plant,), 1)[0] * (view.round - bought)
        for bought, plant, _ in purchases
        if view.rules.has_sale((plant,))
    )


@lru_cache(maxsize=1024)
def _house_prices(
    rules: Rules, grid: Grid, facts: Facts, seat: int, cities: tuple[str, ...], slots: tuple[int, ...]
) -> tuple[int, ...]:
    """What the rules would ask for each of the houses, in the slot that it took."""
    houses = []
    for at, (city, slot) in enumerate(zip(cities, slots, strict=True)):
        cost, step = grid.map.cities[city].slots[slot]
        others = Houses({city: (seat,) * slot} if slot else {})
        then = Network(grid, others, ORDINARY_ROUND, step, seat, cities[:at], facts)
        try:
            houses.append(rules.price_house(then, city))
        except IllegalMove:  # it was built on terms that no longer hold
            houses.append(House(city, cost))
    prices = [house.price for house in houses]
    if rules.has_special_house(facts, seat):  # taken to have saved the longest route
        longest = max(houses, key=lambda house: house.link)
        prices[houses.index(longest)] = longest.slot
    return tuple(prices)


@lru_cache(maxsize=1024)
def _opening_cash(
    rules: Rules, cards: Cards, purchases: Purchases, houses: tuple[int, ...], this_round: int, limit: int
) -> tuple[float, int]:
    """Cash and houses as this round began, had each house been built once it could be paid and powered."""
    cash, built = float(rules.starting_money), 0
    for round_ in range(1, this_round):
        plants = _plants_before(cards, purchases, round_ + 1, limit)
        cash -= sum(price for bought, _, price in purchases if bought == round_)
        most = min(len(houses), cards.capacity(plants))
        while built < most and houses[built] + _fuel_bill(cards, plants, built + 1) <= cash:
            cash -= houses[built]
            built += 1
        cash += rules.income(min(built, cards.capacity(plants))) - _fuel_bill(cards, plants, built)
    return cash, built


def _plants_before(cards: Cards, purchases: Purchases, round_: int, limit: int) -> tuple[Number, ...]:
    return cards.generating(sorted(plant for bought, plant, _ in purchases if bought < round_))[-limit:]


@lru_cache(maxsize=4096)
def _fuel_bill(cards: Cards, plants: tuple[Number, ...], cities: int) -> float:
    """What powering so many cities usually costs, on the best plants first."""
    bill = 0.0
    for plant in (cards[number] for number in reversed(plants)):
        if cities > 0:
            bill += plant.burns * TOKEN_PRICES.get(plant.fuel, FOSSIL_PRICE)
            cities -= plant.powers
    return bill
