"""Moves and set-ups, in the form that records have."""

from typing import Annotated, Literal, NotRequired

from pydantic import Field
from typing_extensions import TypeAliasType, TypedDict

from games.api.wire import doc

Rolled = Annotated[list[int], doc("Only in records. The server rolls, whatever you send.")]
InPark = Annotated[int, doc("Its place in your park, from 0.")]
OnTile = Annotated[int, doc("Its place on that tile, from 0.")]


class _Move(TypedDict):
    seat: NotRequired[int]


class DiscBid(_Move):
    """Lays a disc on an offered tile."""

    type: Literal["bid"]
    tile: Annotated[int, doc("Its place in the offer, from 0.")]
    disc: int


class Remove(_Move):
    """Gives up a tile, to make room for a seventh."""

    type: Literal["remove"]
    tile: InPark


class Spend(_Move):
    """Spends one disc on houses and the other on dice, and rolls those."""

    type: Literal["spend"]
    houses: int
    dice: int
    rolled: NotRequired[Rolled]


class Roll(_Move):
    """Rolls the six dice of overtime."""

    type: Literal["roll"]
    rolled: NotRequired[Rolled]


class Fill(_Move):
    """Puts dice on a slot."""

    type: Literal["fill"]
    tile: InPark
    slot: OnTile
    dice: Annotated[list[int], doc("Their ids.")]
    rolled: NotRequired[Rolled]


class Empty(_Move):
    """Takes a slot's dice back."""

    type: Literal["empty"]
    tile: InPark
    slot: OnTile


class Finish(_Move):
    """Ends your turn."""

    type: Literal["finish"]
    rolled: NotRequired[Rolled]
    drawn: NotRequired[Annotated[int | None, doc("Only in records: the owner of a cube that was drawn.")]]


DunkelflauteMove = TypeAliasType(
    "DunkelflauteMove",
    Annotated[DiscBid | Remove | Spend | Roll | Fill | Empty | Finish, Field(discriminator="type")],
)


class DunkelflauteSetup(TypedDict):
    first: Annotated[int, doc("The first player's seat.")]
    pile: Annotated[list[str], doc("From the top: two tiles for each seat, then the offers.")]
