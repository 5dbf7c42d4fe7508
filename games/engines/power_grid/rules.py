"""The decisions that a board may bend, as figures and methods. The defaults are the plain game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, takewhile
from random import Random
from typing import ClassVar

from games.engines.power_grid import deck, fuel_market, plant_market, printed
from games.engines.power_grid.deck import Pile, Piles, deal_classic, deal_recharged
from games.engines.power_grid.editions import EDITIONS, Edition
from games.engines.power_grid.fuel import ALL_FUEL, KINDS, SPACES, Fuel
from games.engines.power_grid.fuel_market import Basket, FuelMarket, FuelNote, FuelPrices, Spaces
from games.engines.power_grid.map import Map, load_map
from games.engines.power_grid.moves import Buy, Power
from games.engines.power_grid.network import Grid, GridMaker, House, Network, grid_for
from games.engines.power_grid.plants import FLUX_GENERATOR, PLANTS, STEP_3, Card, Cards, Number, Plant
from games.engines.power_grid.redeal import redeal
from games.engines.power_grid.signs import Gauge, Note, SaleWords, SpecialHouseWords
from games.engines.power_grid.state import Facts, Phase, Setup, State
from games.engines.power_grid.working_copy import WorkingCopy
from games.engines.protocol import IllegalMove, Json

# Fields of set-ups and moves that only some boards have. In other boards' records they are unknown keys.
ADDED_RECORD_KEYS = frozenset({"second_reshuffle", "blocked", "market", "sell"})


@dataclass(frozen=True, eq=False)  # compared by identity, which makes a cheap key for caches
class Rules:
    """Holds nothing of a game, so that one object serves every game of its board, edition and revision."""

    edition: Edition
    revision: int = 1  # a corrected rule applies from its revision on, so that older games replay

    # What the board is, and what its players are told
    key: ClassVar[str]
    name: ClassVar[str]
    tagline: ClassVar[str] = ""  # the same as `summary` in up to 30 characters, for its card in the picker
    summary: ClassVar[str] = ""  # what is special, in a line, untranslated
    has_one_source: ClassVar[bool] = False  # so its rules page warns that a printed board may differ
    editions: ClassVar[tuple[str, ...]] = tuple(EDITIONS)
    offers_flux_generator: ClassVar[bool] = True
    record_keys: ClassVar[tuple[str, ...]] = ()  # those of `ADDED_RECORD_KEYS` that its records have
    grid_type: ClassVar[type[Grid]] = Grid
    maps: ClassVar[Mapping[str, str]] = {}  # by edition, where the map's file is not named after the board
    facts_type: ClassVar[type[Facts]] = Facts
    reasons: ClassVar[Mapping[str, str]] = {}  # a sentence for each code of its own `IllegalMove`s
    wordings: ClassVar[Mapping[str, str]] = {}  # for its own events, and its own reasons to remove a plant
    route_note: ClassVar[str | None] = None  # how routes are priced, if not by their links; untranslated
    special_house_words: ClassVar[SpecialHouseWords | None] = None
    sale_words: ClassVar[SaleWords | None] = None

    # The course of the game
    phases: ClassVar[tuple[Phase, ...]] = ("auction", "fuel", "building", "power")
    # Those in which a player must know its `notes`. With none, the picker calls it a good first board.
    special_phases: ClassVar[tuple[Phase, ...]] = ()
    starting_money: ClassVar[int] = printed.STARTING_MONEY
    region_count: ClassVar[printed.ByPlayers] = printed.REGIONS
    step_2_cities: ClassVar[printed.ByPlayers] = printed.STEP_2_CITIES  # empty if no network starts it
    has_steps: ClassVar[bool] = True  # or the game stays in Step 1
    end_cities: ClassVar[printed.ByPlayers] = printed.END_CITIES
    incomes: ClassVar[tuple[int, ...]] = printed.INCOME  # by cities powered

    # Plants
    plant_cards: ClassVar[Cards] = PLANTS
    boxed_plants: ClassVar[tuple[int, ...]] = ()
    boxed_by_players: ClassVar[Mapping[int, tuple[int, ...]]] = {}  # further ones, at some tables
    removed: ClassVar[printed.ByPlayers] = printed.REMOVED  # unseen, in the classic edition
    removed_low: ClassVar[printed.ByPlayers] = printed.REMOVED_LOW
    removed_high: ClassVar[printed.ByPlayers] = printed.REMOVED_HIGH
    spared_plants: ClassVar[tuple[Number, ...]] = ()  # never removed unseen
    hides_step_3_card: ClassVar[bool] = False  # nobody knows just where it lies
    plant_limit: ClassVar[printed.ByPlayers] = printed.PLANT_LIMIT
    market_size: ClassVar[int] = 8
    plants_for_sale: ClassVar[int] = 4
    orders_after_auction: ClassVar[bool] = False

    # Fuel and power
    fuel_box: ClassVar[Fuel] = ALL_FUEL  # all the tokens in the game
    fuel_spaces: ClassVar[Spaces] = SPACES
    resupply_table: ClassVar[printed.Resupply] = printed.RESUPPLY
    buys_singly: ClassVar[bool] = False  # one token a turn, round and round
    must_power_most: ClassVar[bool] = False  # a player may not power fewer cities than they can

    @cached_property
    def map(self) -> Map:
        return load_map(self.maps.get(self.edition.key, self.key), self.revision)

    def grid(self, regions: tuple[str, ...]) -> Grid:
        """The cities in play and their routes. Give the same object for the same regions."""
        make: GridMaker = self.grid_type
        return grid_for(self.map, regions, make)

    def cards(self, regions: tuple[str, ...]) -> Cards:
        """The plant cards of a game in these regions. Give the same object for the same regions."""
        return self.plant_cards

    def notes(self) -> list[str]:
        """The board's special rules in a sentence each, untranslated."""
        return []

    def gauge(self, facts: Facts, players: int, step: int) -> Gauge | None:
        """What the board counts for all to see."""
        return None

    def position(self, state: State) -> Json:
        """What the board adds to a position of the replay command."""
        return {}

    # Set-up

    @property
    def plants(self) -> list[Number]:
        """The numbers of the plants that are dealt, lowest first. The Flux Generator comes by its option."""
        return sorted(self.plant_cards.keys() - {*self.boxed_plants, FLUX_GENERATOR})

    def plants_for(self, players: int) -> list[Number]:
        return [plant for plant in self.plants if plant not in self.boxed_by_players.get(players, ())]

    def allows_regions(self, regions: tuple[str, ...]) -> bool:
        """Whether these regions may be in play together (P2)."""
        return self.map.connects(regions)

    def playable_regions(self, players: int) -> list[tuple[str, ...]]:
        sets = combinations(self.map.region_ids, self.region_count[players])
        return [regions for regions in sets if self.allows_regions(regions)]

    def region_note(self, region: str) -> str:
        """What whoever chooses this region should know, besides its plants; untranslated."""
        return ""

    def opening_facts(self, setup: Setup) -> Facts:
        return self.facts_type()

    def opening_fuel(self) -> Fuel:
        return Fuel(coal=24, oil=18, garbage=self.edition.garbage, uranium=2)

    def deal_plants(self, players: int, chance: Random) -> Piles:
        plants, size, spared = self.plants_for(players), self.market_size, self.spared_plants
        if self.edition.low_backs:
            removed = self.removed_low[players], self.removed_high[players]
            return deal_recharged(plants, chance, market_size=size, removed=removed, spared=spared)
        return deal_classic(plants, chance, market_size=size, removed=self.removed[players], spared=spared)

    def finish_deal(self, setup: Setup, chance: Random) -> Setup:
        """The set-up with whatever else the board leaves to chance."""
        return setup

    def check_setup(self, setup: Setup) -> None:
        """Raise `BadSettings` for a given deal that the board cannot be played from."""

    def after_setup(self, game: WorkingCopy) -> None:
        """The table is laid, and the first phase has not begun."""

    def redeal(self, setup: Setup, state: State, chance: Random) -> Setup:
        return redeal(setup, state, self, chance)

    # The course of the game

    def after_phase(self, game: WorkingCopy) -> None:
        """The phase that the state names has ended, and the next has not begun."""

    def cities_for_step_2(self, state: State) -> int | None:
        return self.step_2_cities.get(len(state.players))

    def cities_to_end(self, state: State) -> int:
        return self.end_cities[len(state.players)]

    def starts_step_2(self, state: State) -> bool:
        """Asked after each building phase of Step 1 (P23)."""
        cities = self.cities_for_step_2(state)
        return cities is not None and state.largest_network >= cities

    def begin_step_2(self, game: WorkingCopy) -> None:
        game.start_step(2)
        self.remove_for_step_2(game)

    def coming_step(self, state: State) -> int:
        """The Step that holds once this phase has ended, as far as cards have decided it."""
        return 3 if state.step_3_due else state.step

    def step_of_card(self, facts: Facts) -> int:
        """The Step that the Step 3 card brings when it is next drawn."""
        return 3

    def ends_game(self, state: State) -> bool:
        """Asked after each building phase (P26)."""
        return state.largest_network >= self.cities_to_end(state)

    def before_scoring(self, game: WorkingCopy) -> None:
        """The game has ended, and its players are not yet placed (P27)."""

    # The deck and the plant market

    def known_in_deck(self, state: State) -> tuple[Number, ...]:
        """The plants that everyone saw go under the deck, and that are still in it, lowest first."""
        return deck.buried(state)

    @property
    def laid_on_top(self) -> tuple[Number, ...]:
        """Of the deck, so that everyone knows when they come."""
        return ()

    def next_plants(self, state: State) -> tuple[Number, ...]:
        """The top cards of the deck, as far as everyone knows them."""
        known = takewhile(self.laid_on_top.__contains__, state.deck) if STEP_3 in state.deck else ()
        return tuple([card for card in known if not isinstance(card, str)])

    def stack(self, deck: tuple[Card, ...], chance: Random) -> tuple[Card, ...]:
        """A guessed deck, in an order that the board's deal could have given it."""
        return deck

    def piles(self, facts: Facts) -> tuple[Pile, ...]:
        return ()

    def replace_sold(self, game: WorkingCopy) -> None:
        """P10."""
        plant_market.draw(game)

    def after_draw(self, game: WorkingCopy) -> None:
        """A card has been drawn, and no plant is obsolete."""

    def deck_ran_out(self, game: WorkingCopy) -> None:
        """A card is wanted, and the deck has none. If it has some afterwards, the draw goes ahead."""

    def draw_step_3_card(self, game: WorkingCopy) -> None:
        plant_market.draw_step_3_card(game)

    @property
    def makes_up_step_2(self) -> bool:
        return self.edition.makes_up_step_2

    def remove_for_step_2(self, game: WorkingCopy) -> None:
        """P23, R7."""
        plant_market.replace_lowest(game, "step_2")

    def renew_market(self, game: WorkingCopy) -> None:
        """At the end of a round in Step 1 or 2 (P22)."""
        plant_market.bury_highest(game)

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

    def check_bidder(self, plant: Plant, cities: Sequence[str]) -> None:
        """Raise `IllegalMove` if a player with these cities may not offer or bid on this plant."""

    def may_bid(self, plant: Plant, cities: Sequence[str]) -> bool:
        try:
            self.check_bidder(plant, cities)
        except IllegalMove:
            return False
        return True

    def is_extra_purchase(self, plant: Number, discount: Number | None) -> bool:
        """Whether this plant's buyer may go on to buy another in the same round."""
        return False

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
        return fuel_market.prices_on(self.fuel_spaces, state.fuel)

    def fuel_markets(self, state: State, cities: Sequence[str]) -> tuple[FuelMarket, ...]:
        """Where a player with these cities can buy. The first has the tokens of `state.fuel`."""
        resupply = tuple([self.resupply(state, step) for step in (1, 2, 3)])
        return (FuelMarket(state.fuel, self.fuel_spaces, self.fuel_prices(state), resupply),)

    def fuel_notes(self, facts: Facts, step: int, cities: Sequence[str]) -> tuple[FuelNote, ...]:
        """For a player with these cities, wherever fuel is priced."""
        return ()

    def basket(self, facts: Facts, seat: int) -> Basket:
        """A board that `buys_singly` keeps these, so that a shopping list knows how far it has come."""
        return Basket()

    def check_purchase(self, state: State, move: Buy) -> None:
        """Raise `IllegalMove` for a purchase that the board forbids."""

    def take_fuel(self, game: WorkingCopy, move: Buy) -> None:
        fuel_market.take(game, move.fuel)

    def refill_fuel(self, game: WorkingCopy) -> None:
        """Everyone has powered (P21)."""
        fuel_market.refill(game)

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
        if not network.cities:
            return House(city, slot)
        link, origin = network.cheapest_link(city)
        return House(city, slot, link + self.entry_cost(city), origin)

    def entry_cost(self, city: str) -> int:
        """What a route pays for ending in this city, on top of the grid's distance."""
        return 0

    def closed_cities(self, facts: Facts) -> tuple[str, ...]:
        """Cities in play in which nobody may ever build."""
        return ()

    def city_note(self, city: str, held: Sequence[str] = ()) -> str | None:
        """A city's own rule in a sentence, untranslated, unless it is nothing to the holder of these."""
        return None

    def price_note(self, grid: Grid, house: House) -> Note | None:
        """How a house's price is made up, if not of links. The page fills in `link`, `slot` and `origin`."""
        return None

    def build_note(self, before: Facts, after: Facts, powered: int, held: int) -> Note | None:
        """What a build that changes the facts so means for its player, besides its price."""
        return None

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

    def earnings(self, facts: Facts, powered: int, held: int) -> int:
        """What a player who holds so many cities is paid in this round."""
        return self.income(powered)

    def last_earnings(self, facts: Facts, powered: int, held: int) -> int:
        """The same for the last round, which has no power phase (P26)."""
        return 0

    def sale_incomes(self, facts: Facts, holdings: Mapping[int, Sequence[Number]]) -> Mapping[int, int]:
        """What each seat that sells would get. `holdings` has the seats' plants, in turn order."""
        return {}

    def has_sale(self, plants: Sequence[Number]) -> bool:
        """Whether the owner of these plants decides, with their run, to sell or not (`Power.sell`)."""
        return False

    def after_run(self, game: WorkingCopy, move: Power) -> None:
        """A player has been paid, and the burnt fuel has left their plants."""
        game.state.supply += move.fuel

    # Forecasts, for bots. The rules themselves never ask.

    def is_withheld(self, facts: Facts, plant: Plant) -> bool:
        """Whether this plant would now leave the market instead of coming up for sale."""
        return False

    def fuel_rebate(self, cities: Sequence[str]) -> Fuel:
        """What a player with these cities saves on a token of each kind."""
        return Fuel()

    def building_penalty(self, facts: Facts, houses: int) -> int:
        """What each city held takes off this round's income, once anyone has built so many more houses."""
        return 0

    def forecast_sales(
        self, facts: Facts, players: int, step: int, sellers: Sequence[Sequence[Number]]
    ) -> tuple[list[int], Facts]:
        """What the owners of these plants get by selling in this order, and the facts of the next round."""
        return [0] * len(sellers), facts
