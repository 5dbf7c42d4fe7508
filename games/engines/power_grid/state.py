"""Everything about a game in progress, secrets included. This is what the site stores."""

from typing import Literal, Self

import msgspec

from games.engines.power_grid.fuel import NO_FUEL, Fuel
from games.engines.power_grid.plants import Card, Number

Phase = Literal["picking", "auction", "fuel", "building", "power", "over"]


class Options(msgspec.Struct, frozen=True):
    bidding: Literal["clockwise", "turn_order"] = "clockwise"
    flux_generator: bool = False
    open_money: bool = False
    pooled_fuel: bool = False
    pick_regions: bool = False


class Setup(msgspec.Struct, frozen=True, omit_defaults=True):
    """All the chance in a game."""

    regions: tuple[str, ...]  # none, where the players are to pick them
    order: tuple[int, ...]
    market: tuple[Number, ...]
    deck: tuple[Card, ...]  # top first
    # The order of what is left when the Step 3 card is drawn. With a factory, it is written even if empty.
    reshuffle: tuple[Number, ...] = msgspec.field(default_factory=lambda: ())
    second_reshuffle: tuple[Number, ...] = ()  # where the deck is shuffled twice
    blocked: tuple[str, ...] = ()  # cities in which nobody may build


class Facts(msgspec.Struct, frozen=True):
    """What only one board needs to remember. The board subclasses it, and everyone may see it."""

    @classmethod
    def of(cls, facts: "Facts") -> Self:
        """The facts of a state, view or network, as this board's type."""
        assert isinstance(facts, cls), f"{facts!r} are another board's facts"
        return facts

    def counts(self) -> dict[str, int]:
        """What only this board counts, by the names that the API publishes."""
        return {}


class Player(msgspec.Struct, frozen=True):
    money: int
    plants: tuple[Number, ...] = ()  # sorted
    fuel: Fuel = NO_FUEL
    cities: tuple[str, ...] = ()  # in the order built


class Auction(msgspec.Struct, frozen=True):
    plant: Number
    bidders: tuple[int, ...]  # still in: the first is to move, the last leads
    bids: tuple[tuple[int, int], ...]  # seat and amount, the offer first

    @property
    def bid(self) -> int:
        return self.bids[-1][1]

    @property
    def leader(self) -> int:
        return self.bidders[-1]


class Sale(msgspec.Struct, frozen=True):
    seat: int
    plant: Number
    price: int
    round: int


class Score(msgspec.Struct, frozen=True):
    place: int
    powered: int


class State(msgspec.Struct, kw_only=True):
    """Fields are replaced and never changed in place, so a shallow copy is a whole copy."""

    board: str
    edition: str
    revision: int
    options: Options
    regions: tuple[str, ...]

    round: int = 1
    step: int = 1
    phase: Phase = "auction"
    order: tuple[int, ...]
    waiting: tuple[int, ...] = ()  # seats that have yet to finish this phase, the next one first
    players: tuple[Player, ...]
    houses: dict[str, tuple[int, ...]] = {}  # a city's seats, by slot

    fuel: Fuel  # on the market
    supply: Fuel

    market: tuple[Number, ...]
    deck: tuple[Card, ...]
    reshuffle: tuple[Number, ...]
    second_reshuffle: tuple[Number, ...] = ()
    discards: tuple[Number, ...] = ()
    sales: tuple[Sale, ...] = ()
    step_3_due: bool = False  # its card is drawn, and it starts when this phase ends
    discount: Number | None = None
    auction: Auction | None = None
    scrapping: Sale | None = None  # the purchase that put its buyer over the limit

    facts: Facts = Facts()
    result: tuple[Score, ...] | None = None

    @property
    def largest_network(self) -> int:
        return max([len(player.cities) for player in self.players])

    @property
    def buyers(self) -> tuple[int, ...]:
        """The seats that have bought a plant in this round."""
        return tuple(sale.seat for sale in self.sales if sale.round == self.round)

    @property
    def to_move(self) -> tuple[int, ...]:
        if self.scrapping:
            return (self.scrapping.seat,)
        if self.auction:
            return self.auction.bidders[:1]
        return tuple(sorted(self.waiting)) if self.phase == "power" else self.waiting[:1]
