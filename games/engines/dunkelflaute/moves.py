"""The moves, in the form that records have. Players leave `rolled` and `drawn` to `Engine.settle`."""

import msgspec


class _Move(msgspec.Struct, frozen=True, omit_defaults=True, tag=str.lower):
    seat: int


class Bid(_Move, frozen=True):
    tile: int  # its index in the offer
    disc: int


class Remove(_Move, frozen=True):
    tile: int  # its index in the park


class Spend(_Move, frozen=True):
    houses: int  # the disc for each
    dice: int
    rolled: tuple[int, ...] = ()


class Roll(_Move, frozen=True):
    """The six dice of overtime."""

    rolled: tuple[int, ...] = ()


class Fill(_Move, frozen=True):
    tile: int
    slot: int
    dice: tuple[int, ...]  # their ids
    rolled: tuple[int, ...] = ()


class Empty(_Move, frozen=True):
    tile: int
    slot: int


class Finish(_Move, frozen=True):
    """The last one of a round carries the review's chance: all late rolls, and a drawn cube's owner."""

    rolled: tuple[int, ...] = ()
    drawn: int | None = None


Move = Bid | Remove | Spend | Roll | Fill | Empty | Finish
