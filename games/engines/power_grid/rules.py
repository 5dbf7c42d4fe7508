"""The decisions that a board may bend. The defaults are the plain game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from random import Random
from typing import ClassVar, NamedTuple

from games.engines.power_grid import plant_market, printed
from games.engines.power_grid.deck import Piles, deal_classic, deal_recharged
from games.engines.power_grid.editions import Edition
from games.engines.power_grid.fuel import ALL_FUEL, KINDS, SPACES, Fuel
from games.engines.power_grid.map import Map, load_map
from games.engines.power_grid.network import Grid, House, Network, grid_for
from games.engines.power_grid.plants import FLUX_GENERATOR, PLANTS, Cards, Number
from games.engines.power_grid.state import Facts, Phase, Setup, State
from games.engines.power_grid.working_copy import WorkingCopy
from games.engines.protocol import IllegalMove

FuelPrices = Mapping[str, Sequence[int]]


class SpecialHouseWords(NamedTuple):
    """How pages speak of a board's special house. Each text is marked for translation."""

    choose: str  # the label of the list in which the player picks its city
    price: str  # beside its price
    built: str  # in the log; has `name`, `cities`, `price` and the special house's `city`
    hint: str  # has `cities` and `city`
    held: str  # beside a player who has one
    unasked: str  # a warning, where the rules make a house special that the player only ticked


@dataclass(frozen=True, eq=False)  # compared by identity, which makes a cheap key for caches
class Rules:
    """Holds nothing of a game, so that one object serves every game of its board, edition and revision."""

    edition: Edition
    revision: int = 1  # a corrected rule applies from its revision on, so that older games replay

    key: ClassVar[str]
    name: ClassVar[str]
    maps: ClassVar[Mapping[str, str]] = {}  # by edition, where the map's file is not named after the board
    facts_type: ClassVar[type[Facts]] = Facts
    reasons: ClassVar[Mapping[str, str]] = {}  # a sentence for each code of its own `IllegalMove`s
    special_house_words: ClassVar[SpecialHouseWords | None] = None

    phases: ClassVar[tuple[Phase, ...]] = ("auction", "fuel", "building", "power")
    special_phases: ClassVar[tuple[Phase, ...]] = ()  # those in which a player must know its `notes`
    starting_money: ClassVar[int] = printed.STARTING_MONEY
    region_count: ClassVar[printed.ByPlayers] = printed.REGIONS
    step_2_cities: ClassVar[printed.ByPlayers] = printed.STEP_2_CITIES
    end_cities: ClassVar[printed.ByPlayers] = printed.END_CITIES
    incomes: ClassVar[tuple[int, ...]] = printed.INCOME  # by cities powered

    plant_cards: ClassVar[Cards] = PLANTS
    boxed_plants: ClassVar[tuple[int, ...]] = ()
    plant_limit: ClassVar[printed.ByPlayers] = printed.PLANT_LIMIT
    market_size: ClassVar[int] = 8
    plants_for_sale: ClassVar[int] = 4
    orders_after_auction: ClassVar[bool] = False

    fuel_box: ClassVar[Fuel] = ALL_FUEL  # all the tokens in the game
    fuel_spaces: ClassVar[Mapping[str, tuple[int, ...]]] = SPACES  # each space's price, cheapest first
    resupply_table: ClassVar[printed.Resupply] = printed.RESUPPLY

    @cached_property
    def map(self) -> Map:
        return load_map(self.maps.get(self.edition.key, self.key), self.revision)

    def grid(self, regions: tuple[str, ...]) -> Grid:
        """The cities in play and their routes. Give the same object for the same regions."""
        return grid_for(self.map, regions)

    def cards(self, regions: tuple[str, ...]) -> Cards:
        """The plant cards of a game in these regions. Give the same object for the same regions."""
        return self.plant_cards

    def notes(self) -> list[str]:
        """The board's special rules in a sentence each, untranslated."""
        return []

    # Set-up

    @property
    def plants(self) -> list[Number]:
        """The numbers of the plants that are dealt, lowest first. The Flux Generator comes by its option."""
        return sorted(self.plant_cards.keys() - {*self.boxed_plants, FLUX_GENERATOR})

    def allows_regions(self, regions: tuple[str, ...]) -> bool:
        """Whether these regions may be in play together (P2)."""
        return self.map.connects(regions)

    def playable_regions(self, players: int) -> list[tuple[str, ...]]:
        sets = combinations(self.map.region_ids, self.region_count[players])
        return [regions for regions in sets if self.allows_regions(regions)]

    def opening_facts(self, setup: Setup) -> Facts:
        return self.facts_type()

    def opening_fuel(self) -> Fuel:
        return Fuel(coal=24, oil=18, garbage=self.edition.garbage, uranium=2)

    def deal_plants(self, players: int, chance: Random) -> Piles:
        if self.edition.low_backs:
            removed = printed.REMOVED_LOW[players], printed.REMOVED_HIGH[players]
            return deal_recharged(self.plants, chance, market_size=self.market_size, removed=removed)
        return deal_classic(
            self.plants, chance, market_size=self.market_size, removed=printed.REMOVED[players]
        )

    # The course of the game

    def after_phase(self, game: WorkingCopy) -> None:
        """The phase that the state names has ended, and the next has not begun."""

    def cities_for_step_2(self, state: State) -> int:
        return self.step_2_cities[len(state.players)]

    def cities_to_end(self, state: State) -> int:
        return self.end_cities[len(state.players)]

    def starts_step_2(self, state: State) -> bool:
        """Asked after each building phase of Step 1 (P23)."""
        return state.largest_network >= self.cities_for_step_2(state)

    def ends_game(self, state: State) -> bool:
        """Asked after each building phase (P26)."""
        return state.largest_network >= self.cities_to_end(state)

    # Auction

    @property
    def has_discount(self) -> bool:
        return self.edition.discount

    @property
    def has_obsolete_plants(self) -> bool:
        return self.edition.obsolete_plants

    def for_sale(self, state: State) -> tuple[Number, ...]:
        """The lowest plants (P5), or all of them from the moment that Step 3 shrinks the market (P24)."""
        one_row = state.step == 3 or (state.step_3_due and state.phase != "auction")
        return state.market if one_row else state.market[: self.plants_for_sale]

    def minimum_bid(self, state: State, plant: Number) -> int:
        return 1 if plant == state.discount else self.cards(state.regions)[plant].minimum_bid

    def after_declining(self, game: WorkingCopy) -> None:
        """A player has passed on offering."""

    def lost_by_declining(self, for_sale: Sequence[Number], declined: int) -> Number | None:
        """The plant that `after_declining` would remove, when so many have passed on offering this round."""
        return None

    def after_auction(self, game: WorkingCopy) -> None:
        if self.has_discount:
            if game.state.discount is not None:  # R3: the discounted plant is always the lowest
                plant_market.replace_lowest(game, "discount")
        elif not game.state.buyers:  # P12
            plant_market.replace_lowest(game, "unsold")

    # Fuel

    def fuel_prices(self, state: State) -> FuelPrices:
        """The price of each token that can be bought, cheapest first."""
        spaces = self.fuel_spaces
        return {kind: spaces[kind][len(spaces[kind]) - state.fuel[kind] :] for kind in KINDS}

    def resupply(self, state: State, step: int) -> Fuel:
        """What the market gets in a Step, if the supply lasts."""
        return Fuel(*(self.resupply_table[kind][len(state.players)][step - 1] for kind in KINDS))

    # Building

    def price_house(self, network: Network, city: str, *, jump: bool = False) -> House:
        """The next house in this city, or `IllegalMove`. Moves, pages and bots all get their prices here.

        The keyword is the released way to call `price_special_house`, and an override may leave it out.
        """
        if jump:
            return self.price_special_house(network, city)
        slot = network.free_slot(city)
        return House(city, slot, *network.cheapest_link(city)) if network.cities else House(city, slot)

    def offers_special_house(self, network: Network) -> bool:
        """Whether the player may now choose to build one house on terms of the board's own."""
        return False

    def price_special_house(self, network: Network, city: str) -> House:
        raise IllegalMove("one_network")

    def check_special_city(self, city: str, cities: Sequence[str]) -> None:
        """Refuse a building turn in these cities that may not ask for a special house in that one."""
        raise IllegalMove("one_network")

    def has_special_house(self, facts: Facts, seat: int) -> bool:
        return False

    def facts_after(self, facts: Facts, seat: int, house: House) -> Facts:
        """The board's facts once a house is built, or planned."""
        return facts

    def extend(self, network: Network, *houses: House) -> Network:
        """The network with these houses, from which the next is priced."""
        cities, facts = network.cities, network.facts
        for house in houses:
            cities, facts = (*cities, house.city), self.facts_after(facts, network.seat, house)
        return Network(network.grid, network.houses, network.round, network.step, network.seat, cities, facts)

    # Power

    def income(self, cities: int) -> int:
        return self.incomes[min(cities, len(self.incomes) - 1)]
