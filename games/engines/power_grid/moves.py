"""The moves, in the form that records have."""

from collections.abc import Sequence

import msgspec

from games.engines.power_grid.fuel import Fuel
from games.engines.power_grid.network import House
from games.engines.power_grid.plants import Number


class _Move(msgspec.Struct, frozen=True, omit_defaults=True, tag=str.lower):
    seat: int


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


class Build(_Move, frozen=True):
    cities: tuple[str, ...]
    jump: str | None = None  # the one of them that starts a second network

    @classmethod
    def of(cls, seat: int, houses: Sequence[House]) -> "Build":
        jump = next((house.city for house in houses if house.jump), None)
        return cls(seat, tuple(house.city for house in houses), jump)


class Power(_Move, frozen=True):
    plants: tuple[Number, ...]
    fuel: Fuel


Move = Offer | Bid | Pass | Scrap | Buy | Build | Power
