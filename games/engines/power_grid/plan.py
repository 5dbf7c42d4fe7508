"""What a player has planned or ordered, as it is stored. Orders of earlier releases are read as these too."""

from typing import Literal

import msgspec

from games.engines.power_grid.fuel import Fuel
from games.engines.power_grid.moves import SPECIAL_KEY
from games.engines.power_grid.plants import Number
from games.engines.protocol import Json

# When a shopping list gives the turn back to its owner.
Asks = Literal["if_unmet", "when_bought", "never"]


class Seen(msgspec.Struct, frozen=True, omit_defaults=True):
    """The facts that a line was planned on."""

    step: int
    ending: int  # see `foresight.ending`
    for_sale: tuple[Number, ...]
    plants: tuple[Number, ...]  # those that its owner expects to have after the auction
    cuts_earnings: bool = False  # see `advice.cuts_earnings`


class Line(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A line of a player's round: a sketch, or with its switch on an order."""

    on: bool = True
    seen: Seen | None = None  # without it, only the line's own limits stop it


class PlantPlan(Line, frozen=True):
    round: int
    maxima: tuple[tuple[Number, int], ...] = ()  # in order of preference; 0 for one that is not wanted
    scrap: Number | None = None
    offers: bool = False
    given_on: tuple[int, ...] = ()  # the turn of its owner's on which it was given, and which it leaves alone
    bought: int = 0  # the plants that its owner had bought in that round. It lapses with the next.


class FuelPlan(Line, frozen=True):
    """Where fuel is bought singly it is a shopping list, whose tokens and cap are for the whole phase."""

    round: int
    fuel: Fuel  # bought whatever the plants need
    cap: int
    plants: tuple[Number, ...] = ()  # on top of that, enough to run these
    suggested: bool = False  # the plants follow from the planned cities
    own_cap: bool = True  # typed, so it does not follow the price
    market: str | None = None  # where the board has several; without one, the cheapest
    asks: Asks = "if_unmet"


class BuildPlan(Line, frozen=True):
    round: int
    cities: tuple[str, ...]
    cap: int
    special: str | None = msgspec.field(default=None, name=SPECIAL_KEY)
    next_cheapest: bool = False  # in place of a city that is taken
    step: int | None = None  # a Step that has not begun, under which it is priced
    own_cap: bool = True


class Maximum(msgspec.Struct, frozen=True):
    round: int
    plant: Number
    limit: int  # 0 leaves the auction


class NoPlant(msgspec.Struct, frozen=True):
    round: int


class ScrapPlan(msgspec.Struct, frozen=True):
    round: int
    bought: Number
    plant: Number


class RunPlan(msgspec.Struct, frozen=True):
    round: int
    plants: tuple[Number, ...]
    fuel: Fuel


class Orders(msgspec.Struct, frozen=True, omit_defaults=True):
    """Where two could answer a turn, the earlier field does."""

    maximum: Maximum | None = None
    scrap: ScrapPlan | None = None
    plant: PlantPlan | None = None
    no_plant: NoPlant | None = None  # only earlier releases stored it
    fuel: FuelPlan | None = None
    build: BuildPlan | None = None
    next_build: BuildPlan | None = None  # next round's, kept aside while this round's build is taken back
    run: RunPlan | None = None
    best_run_in: tuple[int, ...] = ()  # rounds
    hold_back_in: tuple[int, ...] = ()  # rounds in which an ordered run sells nothing (`Power.sell`)
    best_run: bool = False  # in every round

    @classmethod
    def load(cls, stored: Json) -> "Orders":
        return msgspec.convert(stored, cls)

    def dump(self) -> Json:
        stored: Json = msgspec.json.decode(msgspec.json.encode(self))
        return stored
