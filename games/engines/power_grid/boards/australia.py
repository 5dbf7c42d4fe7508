from collections.abc import Mapping, Sequence
from functools import cached_property

import msgspec
from msgspec.structs import replace

from games.engines.power_grid.boards.tabled import Tabled, own_data
from games.engines.power_grid.fuel_market import FuelMarket, FuelNote, FuelPrices, Spaces, prices_on
from games.engines.power_grid.moves import Power
from games.engines.power_grid.network import Grid, House
from games.engines.power_grid.plants import PLANTS, Number, Plant
from games.engines.power_grid.signs import Gauge, Note, SaleWords
from games.engines.power_grid.state import Facts, State
from games.engines.power_grid.working_copy import WorkingCopy
from games.engines.protocol import Json, gettext_noop


class _Own(msgspec.Struct):
    start: int
    prices: tuple[int, ...]  # of its spaces, cheapest first
    demand: dict[int, tuple[int, int, int]]  # by players and Step


URANIUM_MARKET = own_data("australia", _Own)
# With the cities printed on them.
MINES: Mapping[Number, int] = {number: PLANTS[number].powers for number in (11, 23, 28, 34, 39)}
DEAREST_ROUTE = 20
CARBON_TAX = 2


class AustraliaFacts(Facts, frozen=True):
    uranium: int = URANIUM_MARKET.start  # the tokens on its market
    holding_back: tuple[int, ...] = ()  # the seats that do not sell in this round

    @property
    def price(self) -> int:
        """That of the dearest empty space."""
        empty = URANIUM_MARKET.prices[: len(URANIUM_MARKET.prices) - self.uranium]
        return max(empty, default=0)

    def counts(self) -> dict[str, int]:
        return {"uranium_market": self.uranium, "uranium_price": self.price}

    def sale(self, plants: Sequence[Number]) -> tuple[int, "AustraliaFacts"]:
        """What the mines among these plants earn, and the market afterwards (AU3)."""
        mines = [MINES[plant] for plant in plants if plant in MINES]
        tokens = min(self.uranium + len(mines), len(URANIUM_MARKET.prices))
        return self.price * sum(mines), replace(self, uranium=tokens)


class _OutbackGrid(Grid):
    """AU1."""

    @cached_property
    def _capped(self) -> Mapping[str, Mapping[str, int]]:
        along_links = {city: Grid.distances(self, city) for city in self.neighbours}
        return {
            city: {other: min(costs.get(other, DEAREST_ROUTE), DEAREST_ROUTE) for other in self.neighbours}
            for city, costs in along_links.items()
        }

    def distances(self, city: str) -> Mapping[str, int]:
        return self._capped[city]

    def route(self, origin: str, city: str) -> list[str]:
        is_along_links = super().distances(city).get(origin) == self.distances(city)[origin]
        return super().route(origin, city) if is_along_links else [origin, city]


class Australia(Tabled):
    key = "australia"
    name = gettext_noop("Australia")
    tagline = gettext_noop("Uranium mines earn cash")
    summary = gettext_noop("Uranium mines earn money, and no route costs more than 20.")
    special_phases = ("auction", "fuel", "building", "power")
    facts_type = AustraliaFacts
    record_keys = ("sell",)
    grid_type = _OutbackGrid
    plant_cards = PLANTS.replacing(*(Plant(n, "mine", 0, 0, sells=MINES[n]) for n in MINES))  # AU2
    route_note = gettext_noop("No route costs more than 20, even where there is no link.")
    sale_words = SaleWords(
        goods=gettext_noop("Uranium sale"),
        hold_back=gettext_noop("Hold back my uranium"),
        holding_back=gettext_noop("Hold back your uranium"),
    )
    wordings = {
        "sold_uranium": gettext_noop("%(name)s sold uranium for %(income)s"),
        "held_uranium": gettext_noop("%(name)s held back their uranium"),
    }

    def notes(self) -> list[str]:
        return [
            gettext_noop(
                "No route costs more than 20, even where there is no link. The regions in play need not "
                "touch."
            ),
            gettext_noop(
                "Plants 11, 23, 28, 34 and 39 are uranium mines. A mine powers no city, and does not count "
                "towards your limit. Plant 17 is out of the game, and nobody buys uranium."
            ),
            gettext_noop(
                "After powering, mines sell in reverse turn order, unless their owner holds back. Each city "
                "printed on a mine earns the price of the uranium market’s dearest empty space. Each mine "
                "then adds a token."
            ),
            gettext_noop(
                "Demand takes some tokens off that market in every round. When the game ends, all mines sell "
                "once more."
            ),
            gettext_noop("In Step 3, every token of fuel costs 2 more."),
        ]

    def gauge(self, facts: Facts, players: int, step: int) -> Gauge:
        own, spaces = AustraliaFacts.of(facts), len(URANIUM_MARKET.prices)
        values = {"price": own.price, "demand": URANIUM_MARKET.demand[players][step - 1]}
        reading = gettext_noop("pays %(price)d") if own.price else gettext_noop("full: pays nothing")
        return Gauge(
            gettext_noop("Uranium market"),
            "uranium",
            tuple(map(str, URANIUM_MARKET.prices)),
            range(spaces - own.uranium, spaces),
            Note(reading, values),
            Note(gettext_noop("Each mine adds a token; demand takes %(demand)d."), values),
            marked=spaces - own.uranium - 1 if own.price else None,
            demand=values["demand"],
        )

    def position(self, state: State) -> Json:
        return {"uranium_market": AustraliaFacts.of(state.facts).uranium}

    def allows_regions(self, regions: tuple[str, ...]) -> bool:
        return True

    def fuel_prices(self, state: State) -> FuelPrices:
        return prices_on(self._spaces(state), state.fuel)

    def fuel_markets(self, state: State, cities: Sequence[str]) -> tuple[FuelMarket, ...]:
        (market,) = super().fuel_markets(state, cities)
        return (market._replace(spaces=self._spaces(state)),)

    def fuel_notes(self, facts: Facts, step: int, cities: Sequence[str]) -> tuple[FuelNote, ...]:
        if step == 3:
            return (FuelNote(gettext_noop("Prices include Step 3’s surcharge of 2 a token.")),)
        return (FuelNote(gettext_noop("In Step 3, every token of fuel costs 2 more.")),) if step == 2 else ()

    def _spaces(self, state: State) -> Spaces:
        tax = CARBON_TAX if state.step == 3 else 0  # AU6
        return {kind: tuple([price + tax for price in row]) for kind, row in self.fuel_spaces.items()}

    def price_note(self, grid: Grid, house: House) -> Note | None:
        if house.link == DEAREST_ROUTE:
            return Note(gettext_noop("%(link)d, the most that a route costs, + %(slot)d house"))
        return None

    def sale_incomes(self, facts: Facts, holdings: Mapping[int, Sequence[Number]]) -> Mapping[int, int]:
        market, incomes = AustraliaFacts.of(facts), {}
        for seat, plants in reversed([*holdings.items()]):
            if self.has_sale(plants) and seat not in market.holding_back:
                incomes[seat], market = market.sale(plants)
        return incomes

    def has_sale(self, plants: Sequence[Number]) -> bool:
        return not MINES.keys().isdisjoint(plants)

    def after_run(self, game: WorkingCopy, move: Power) -> None:
        super().after_run(game, move)
        if not move.sell:
            facts = AustraliaFacts.of(game.state.facts)
            game.state.facts = replace(facts, holding_back=tuple(sorted((*facts.holding_back, move.seat))))

    def refill_fuel(self, game: WorkingCopy) -> None:
        state = game.state
        _sell_uranium(game)
        demand = URANIUM_MARKET.demand[len(state.players)][state.step - 1]  # AU4
        state.facts = AustraliaFacts(max(0, AustraliaFacts.of(state.facts).uranium - demand))
        super().refill_fuel(game)

    def before_scoring(self, game: WorkingCopy) -> None:
        _sell_uranium(game)  # AU5

    def forecast_sales(
        self, facts: Facts, players: int, step: int, sellers: Sequence[Sequence[Number]]
    ) -> tuple[list[int], Facts]:
        market, incomes = AustraliaFacts.of(facts), []
        for plants in sellers:
            mines = [MINES[plant] for plant in plants if plant in MINES]
            incomes.append(market.price * sum(mines))
            market = AustraliaFacts(min(market.uranium + len(mines), len(URANIUM_MARKET.prices)))
        return incomes, AustraliaFacts(max(0, market.uranium - URANIUM_MARKET.demand[players][step - 1]))


def _sell_uranium(game: WorkingCopy) -> None:
    """AU3."""
    state = game.state
    for seat in reversed(state.order):
        facts, plants = AustraliaFacts.of(state.facts), state.players[seat].plants
        if not game.rules.has_sale(plants):
            continue
        if seat in facts.holding_back:
            game.tell("held_uranium", seat)
        else:
            income, state.facts = facts.sale(plants)
            game.pay(seat, income)
            game.tell("sold_uranium", seat, income=income)
