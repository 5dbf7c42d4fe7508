"""The JSON of a view. Fields can be added to it, and never renamed or taken away."""

from typing import Annotated, Literal, NotRequired

from typing_extensions import TypedDict

from games.api.power_grid.moves import Number, PowerGridMove, Tokens
from games.api.wire import LogEntry, doc


class Fuel(TypedDict):
    coal: int
    oil: int
    garbage: int
    uranium: int


class PowerGridPlayer(TypedDict):
    seat: int
    money: Annotated[int | None, doc("Null where it is hidden from you.")]
    plants: list[Number]
    fuel: Fuel
    cities: Annotated[list[str], doc("In the order built.")]
    capacity: Annotated[int, doc("The cities that the plants could power.")]
    fuelled_capacity: Annotated[int, doc("Those that they can power on the fuel held.")]
    jumped: Annotated[bool, doc("Has started a second network.")]


class Plant(TypedDict):
    number: Number
    fuel: Annotated[str, doc("coal, oil, hybrid, garbage, uranium, eco, fusion, flux or mine.")]
    burns: Annotated[int, doc("Tokens for one run.")]
    stores: int
    powers: Annotated[int, doc("Cities.")]
    sells: Annotated[int, doc("A mine earns so many times the price of uranium.")]


class Lot(TypedDict):
    plant: Number
    minimum_bid: int


class PlantMarket(TypedDict):
    for_sale: list[Lot]
    future: list[Number]
    barred: Annotated[list[Number], doc("Those that you may not offer or bid on.")]
    discount: Annotated[Number | None, doc("The plant with the discount token.")]


class Deck(TypedDict):
    """What everyone can know of it."""

    size: int
    top_card: Annotated[Literal["low", "high"] | None, doc("Its back, in an edition where backs differ.")]
    next_plants: Annotated[list[Number], doc("The top cards, as far as they are known.")]
    buried: Annotated[list[Number], doc("The plants that were seen to go under it.")]
    set_aside: Annotated[list[Number], doc("Plants that lie in the open, and join it later.")]
    discards: list[Number]
    cards_before_step_3: Annotated[int | None, doc("The fewest, where the board hides the card's place.")]


class Raise(TypedDict):
    seat: int
    bid: int


class Auction(TypedDict):
    plant: Number
    bid: int
    leader: int
    bidders: Annotated[list[int], doc("The seats that are still in, the next to bid first.")]
    bids: Annotated[list[Raise], doc("The offer first.")]


class Sale(TypedDict):
    seat: int
    plant: Number
    price: int
    round: int


class FuelPrices(TypedDict):
    """What each token that can be bought costs you, cheapest first."""

    coal: list[int]
    oil: list[int]
    garbage: list[int]
    uranium: list[int]


class FuelMarket(TypedDict):
    id: Annotated[str | None, doc("Null where the board has only one.")]
    tokens: Fuel
    store: Annotated[Fuel, doc("More that can be bought once those are gone, on a board with a store.")]
    prices: FuelPrices
    resupply: Annotated[list[Fuel], doc("For Steps 1, 2 and 3.")]


class CitySlot(TypedDict):
    cost: int
    step: Annotated[int, doc("The Step in which it opens.")]


class City(TypedDict):
    id: str
    name: str
    region: str
    slots: list[CitySlot]
    houses: Annotated[list[int], doc("The seats that have built here, by slot.")]
    links: Annotated[dict[str, int], doc("The cost of the link to each neighbour in play.")]
    closed: Annotated[bool, doc("Nobody may ever build here.")]
    start: Annotated[bool, doc("Where networks must begin in certain cities, it is one.")]
    toll: Annotated[int, doc("What a route pays for ending here, on top of its links.")]
    rule: Annotated[str | None, doc("Its own rule in a sentence, if it has one.")]
    price: Annotated[int | None, doc("Of your next house, if it could stand here now, whatever your cash.")]


class Special(TypedDict, total=False):
    """What only some boards count."""

    uranium_market: Annotated[int, doc("Where mines sell uranium: the tokens on its market.")]
    uranium_price: Annotated[int, doc("What the next seller of uranium gets.")]
    safe_houses: Annotated[int, doc("More houses than these in one round cause an outage.")]
    houses_built: Annotated[int, doc("Towards an outage, in this round.")]
    runouts: Annotated[int, doc("Where the deck is renewed: how often it has run out.")]


class PowerGridView(TypedDict):
    round: int
    step: int
    coming_step: Annotated[int, doc("Once this phase has ended, as far as cards have decided it.")]
    phase: Literal["picking", "auction", "fuel", "building", "power", "over"]
    task: Annotated[
        Literal["pick", "offer", "bid", "scrap", "buy", "build", "power"] | None,
        doc("What is asked of the seats to move."),
    ]
    order: Annotated[list[int], doc("The turn order.")]
    yet_to_act: Annotated[list[int], doc("The seats that have not finished this phase, the next first.")]
    players: Annotated[list[PowerGridPlayer], doc("By seat.")]
    market: PlantMarket
    auction: Auction | None
    scrapping: Annotated[Sale | None, doc("The purchase for which an older plant must go.")]
    sales: Annotated[list[Sale], doc("Every plant bought so far.")]
    deck: Deck
    fuel_markets: list[FuelMarket]
    supply: Annotated[Fuel, doc("The tokens that are left for resupply.")]
    regions: Annotated[list[str], doc("Those in play, or those picked so far.")]
    cities: Annotated[list[City], doc("Those in play. While regions are picked, the whole map.")]
    plants: Annotated[list[Plant], doc("What is printed on this game's cards.")]
    starting_money: int
    plant_limit: int
    step_2_cities: Annotated[int | None, doc("The network that starts Step 2, if any does.")]
    end_cities: Annotated[int, doc("The network that ends the game.")]
    incomes: Annotated[list[int], doc("By cities powered, from 0. The last holds for any more.")]
    special: Special


class PowerGridChoice(TypedDict):
    move: Annotated[PowerGridMove, doc("Legal, and ready to send.")]
    price: Annotated[int, doc("In Elektro. For an offer or a bid, if nobody raises.")]
    up_to: NotRequired[Annotated[int, doc("offer, bid: the highest `bid` that you can put in its place.")]]
    capacity: NotRequired[Annotated[int, doc("scrap, buy: your `fuelled_capacity` afterwards.")]]
    missing: NotRequired[Annotated[int, doc("buy: the tokens that you then lack to run all your plants.")]]
    powered: NotRequired[Annotated[int, doc("power: the cities.")]]
    income: NotRequired[Annotated[int, doc("power: what those earn, without any sale of uranium.")]]


class PowerGridLogEntry(LogEntry):
    """A seat's money is `starting_money`, less each `price` and plus each `income` of its entries."""

    kind: Annotated[
        str,
        doc(
            "picked, offered, declined, bid, passed, won, scrapped, bought, built, powered, drawn, removed, "
            "buried, resupplied, order, step, over, and some more."
        ),
    ]
    plant: NotRequired[Number]
    bid: NotRequired[int]
    price: NotRequired[Annotated[int, doc("What the seat has paid.")]]
    income: NotRequired[Annotated[int, doc("What the seat was paid.")]]
    fuel: NotRequired[Annotated[Tokens, doc("Bought, burnt, dropped or resupplied.")]]
    market: NotRequired[Annotated[str, doc("The fuel market's id, where the board has several.")]]
    cities: NotRequired[Annotated[list[str], doc("built: in order.")]]
    powered: NotRequired[Annotated[int, doc("powered: the cities.")]]
    regions: NotRequired[list[str]]
    order: NotRequired[Annotated[list[int], doc("The new turn order.")]]
    step: NotRequired[int]
