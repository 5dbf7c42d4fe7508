"""The decisions that a board may bend. The defaults are the plain game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import ClassVar

from games.engines.power_grid import plant_market, tables
from games.engines.power_grid.deck import Piles, deal_classic, deal_recharged
from games.engines.power_grid.editions import Edition
from games.engines.power_grid.fuel import KINDS, SPACES, Fuel
from games.engines.power_grid.map import Map, load_map
from games.engines.power_grid.network import House, Network
from games.engines.power_grid.plants import BOX, PLANTS, Number
from games.engines.power_grid.state import State
from games.engines.power_grid.table import Table
from games.engines.protocol import IllegalMove

FuelPrices = Mapping[str, Sequence[int]]


@dataclass(frozen=True)
class Rules:
    """Holds nothing of a game, so that one object serves every game of its board and edition."""

    edition: Edition

    key: ClassVar[str]
    name: ClassVar[str]
    maps: ClassVar[Mapping[str, str]] = {}  # by edition, where the map's file is not named after the board

    boxed_plants: ClassVar[tuple[int, ...]] = ()
    market_size: ClassVar[int] = 8
    plants_for_sale: ClassVar[int] = 4
    step_2_cities: ClassVar[tables.ByPlayers] = tables.STEP_2_CITIES
    resupply_table: ClassVar[tables.Resupply] = tables.RESUPPLY
    orders_after_auction: ClassVar[bool] = False

    @property
    def map(self) -> Map:
        return load_map(self.maps.get(self.edition.key, self.key))

    def notes(self) -> list[str]:
        """The board's special rules in a sentence each, untranslated."""
        return []

    # Set-up

    @property
    def plants(self) -> list[Number]:
        return [number for number in BOX if number not in self.boxed_plants]

    def opening_fuel(self) -> Fuel:
        return Fuel(coal=24, oil=18, garbage=self.edition.garbage, uranium=2)

    def deal_plants(self, players: int, chance: Random) -> Piles:
        if self.edition.low_backs:
            removed = tables.REMOVED_LOW[players], tables.REMOVED_HIGH[players]
            return deal_recharged(self.plants, chance, market_size=self.market_size, removed=removed)
        return deal_classic(
            self.plants, chance, market_size=self.market_size, removed=tables.REMOVED[players]
        )

    # Auction

    @property
    def has_discount(self) -> bool:
        return self.edition.discount

    @property
    def has_obsolete_plants(self) -> bool:
        return self.edition.obsolete_plants

    def for_sale(self, state: State) -> tuple[Number, ...]:
        """P5. Drawn outside the auction, the Step 3 card makes one row of the market at once (P24)."""
        one_row = state.step == 3 or (state.step_3_due and state.phase != "auction")
        return state.market if one_row else state.market[: self.plants_for_sale]

    def minimum_bid(self, state: State, plant: Number) -> int:
        return 1 if plant == state.discount else PLANTS[plant].minimum_bid

    def after_declining(self, table: Table) -> None:
        """A player has passed on offering."""

    def after_auction(self, table: Table) -> None:
        if self.has_discount:
            if table.state.discount is not None:  # R3: the discounted plant is always the lowest
                plant_market.replace_lowest(table, "discount")
        elif not table.state.buyers:  # P12
            plant_market.replace_lowest(table, "unsold")

    # Fuel

    def fuel_prices(self, state: State) -> FuelPrices:
        """The price of each token that can be bought, cheapest first."""
        return {kind: SPACES[kind][len(SPACES[kind]) - state.fuel[kind] :] for kind in KINDS}

    def resupply(self, state: State, step: int) -> Fuel:
        """What the market gets in a Step, if the supply lasts."""
        return Fuel(*(self.resupply_table[kind][len(state.players)][step - 1] for kind in KINDS))

    # Building

    def may_jump(self, network: Network) -> bool:
        """Whether the player may choose to start a second network now."""
        return False

    def price_house(self, network: Network, city: str, *, jump: bool = False) -> House:
        if jump:
            raise IllegalMove("one_network")
        slot = network.free_slot(city)
        return House(city, slot, *network.cheapest_link(city)) if network.cities else House(city, slot)

    # Power

    def income(self, cities: int) -> int:
        return tables.INCOME[min(cities, len(tables.INCOME) - 1)]
