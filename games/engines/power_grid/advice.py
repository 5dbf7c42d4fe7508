"""Answers to the questions that every player asks. Pages, standing orders and bots share them."""

from collections.abc import Sequence

from games.engines.power_grid import storage
from games.engines.power_grid.choices import legal_runs
from games.engines.power_grid.fuel import KINDS, NO_FUEL, Fuel
from games.engines.power_grid.fuel_market import FuelPrices
from games.engines.power_grid.network import House, Network
from games.engines.power_grid.prices import fuel_price, next_houses
from games.engines.power_grid.rules import Rules
from games.engines.power_grid.storage import Plants, Run
from games.engines.power_grid.view import PlayerView, View

SOLD_OUT_TOKEN_WORTH = 17  # Elektro, for a token that cannot be bought at all


def fuel_worth(prices: FuelPrices, fuel: Fuel) -> int:
    """What it would cost to buy this fuel back."""
    return sum(
        sum(prices[kind][:count]) + SOLD_OUT_TOKEN_WORTH * max(0, count - len(prices[kind]))
        for kind, count in fuel.counts().items()
    )


def best_run(view: View, player: PlayerView | None = None) -> Run:
    """The run that earns the seat, or this player, most, on the fuel that is cheapest to replace."""
    me = player or view.me
    return min(
        legal_runs(view, me),
        key=lambda run: (
            -view.rules.income(min(run.capacity, len(me.cities))),
            fuel_worth(view.fuel_prices, run.fuel),
            -len(run.plants),
        ),
    )


def sale_income(view: View, plants: Plants) -> int:
    """What the seat would get for selling with these plants, if all who are before it and undecided sell."""
    holdings = {seat: view.players[seat].plants for seat in view.order} | {view.me.seat: plants}
    return view.rules.sale_incomes(view.facts, holdings).get(view.me.seat, 0)


def cuts_earnings(view: View, houses: Sequence[House]) -> bool:
    """Whether building these houses makes the board pay less for the same cities."""
    after = view.rules.extend(view.network, *houses)
    count = len(after.cities)
    return view.rules.earnings(after.facts, count, count) < view.rules.earnings(view.facts, count, count)


def fuel_to_run(view: View, plants: Plants, held: Fuel, running: Plants) -> Fuel | None:
    """The cheapest purchase on which these plants can all run; None if there is none."""
    bought = fuel_towards(view, plants, held, running)
    return None if storage.shortfall(view.cards, running, held + bought) else bought


def fuel_towards(view: View, plants: Plants, held: Fuel, running: Plants) -> Fuel:
    """As much of the cheapest purchase that runs these plants as is for sale."""
    return _cheapest_tokens(view, plants, held, storage.load(view.cards, running))


def plants_to_power_from(markets: list[View], plants: Plants, held: Fuel, cities: int) -> Plants:
    """The plants that power so many cities, or nearest to that, on the cheapest fuel of any one market."""
    ranked = []
    for view in markets:
        for running in storage.selections(view.cards.generating(plants)):
            if (fuel := fuel_to_run(view, plants, held, running)) is not None:
                capacity = view.cards.capacity(running)
                ranked.append(
                    ((-min(capacity, cities), fuel_price(view.fuel_prices, fuel), -capacity), running)
                )
    return min(ranked, key=lambda each: each[0])[1]


def plants_that_pay(view: View) -> Plants:
    """Those whose fuel leaves most after this round's income from the cities held."""
    me, gains = view.me, {}
    for running in storage.selections(view.cards.generating(me.plants)):
        fuel = fuel_to_run(view, me.plants, me.fuel, running)
        if fuel is not None and (price := fuel_price(view.fuel_prices, fuel)) <= view.money:
            gains[running] = view.rules.income(min(view.cards.capacity(running), len(me.cities))) - price
    return max(gains, key=gains.__getitem__)


def cheapest_drop(view: View, kept: Plants, held: Fuel) -> Fuel:
    """The fuel to give up when only these plants stay."""
    return min(storage.drops(view.cards, kept, held), key=lambda fuel: fuel_worth(view.fuel_prices, fuel))


def crowding(network: Network, city: str) -> int:
    """The routes from a city to the three nearest that are still empty. A good start has little."""
    distances = network.grid.distances(city)
    return sum(sorted(cost for other, cost in distances.items() if other not in network.houses)[:4])


def cheapest_houses(rules: Rules, network: Network, count: int) -> list[House]:
    """The cheapest next house, so many times over, or until there is none."""
    houses: list[House] = []
    while len(houses) < count and (offers := next_houses(rules, network, network.grid.neighbours)):
        if not network.cities:
            offers.sort(key=lambda house: (house.price, crowding(network, house.city)))
        houses.append(offers[0])
        network = rules.extend(network, offers[0])
    return houses


def fuel_to_fill(view: View, plants: Plants, held: Fuel) -> Fuel:
    """The cheapest purchase that fills the plants, as far as the market lasts."""
    return _cheapest_tokens(view, plants, held, storage.storage(view.cards, plants))


def _cheapest_tokens(view: View, plants: Plants, held: Fuel, places: storage.Room) -> Fuel:
    # Tokens that fill places form a matroid, so taking the cheapest useful one each time is exact.
    prices, room, bought = view.fuel_prices, storage.storage(view.cards, plants), NO_FUEL
    tokens = [(price, kind) for kind in KINDS for price in prices[kind][: places.most(kind, NO_FUEL)]]
    for _, kind in sorted(tokens):
        more = bought + Fuel(**{kind: 1})
        if places.overflow(held + more) == places.overflow(held + bought) and room.fits(held + more):
            bought = more
    return bought
