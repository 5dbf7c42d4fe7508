"""The moves, in the form that records have."""

from collections.abc import Sequence

import msgspec

from games.engines.power_grid.fuel import Fuel
from games.engines.power_grid.network import House
from games.engines.power_grid.plants import Number

# What records, stored orders and `built` events call the city of a special house.
SPECIAL_KEY = "jump"


class _Move(msgspec.Struct, frozen=True, omit_defaults=True, tag=str.lower):
    seat: int


class Pick(_Move, frozen=True):
    """Stored like any move, but left out of an exported record."""

    region: str


class Offer(_Move, frozen=True):
    plant: Number
    bid: int


class Bid(_Move, frozen=True):
    bid: int


class Pass(_Move, frozen=True):
    pass


class Scrap(_Move, frozen=True):
    plant: Number
    drop: Fuel | None = None  # may be left out where there is no choice


class Buy(_Move, frozen=True):
    fuel: Fuel
    market: str | None = None  # where the board has several


class Build(_Move, frozen=True):
    cities: tuple[str, ...]
    jump: str | None = None  # the released name of `special`

    @classmethod
    def of(cls, seat: int, houses: Sequence[House]) -> "Build":
        special = next((house.city for house in houses if house.special), None)
        return cls(seat, tuple(house.city for house in houses), special)

    @property
    def special(self) -> str | None:
        """The one of the cities that is built on the board's special terms."""
        return self.jump


class Power(_Move, frozen=True):
    plants: tuple[Number, ...]
    fuel: Fuel
    sell: bool = True  # where the board lets a player sell something with their choice of plants


Move = Offer | Bid | Pass | Scrap | Buy | Build | Power | Pick
