"""Moves and set-ups, in the form that records have."""

from typing import Annotated, Literal, NotRequired

from pydantic import ConfigDict, Field, WithJsonSchema, with_config
from typing_extensions import TypeAliasType, TypedDict

from games.api.wire import doc

Number = Annotated[int | float, WithJsonSchema({"type": "number"})]  # of a plant; the Flux Generator is 33.5


@with_config(ConfigDict(extra="forbid"))
class Tokens(TypedDict, total=False):
    """Fuel in a move. A kind that is left out counts as 0."""

    coal: int
    oil: int
    garbage: int
    uranium: int


class _Move(TypedDict):
    seat: NotRequired[int]


class Pick(_Move):
    """Picks a region, before round 1."""

    type: Literal["pick"]
    region: str


class Offer(_Move):
    """Puts a plant up for auction."""

    type: Literal["offer"]
    plant: Number
    bid: int


class Bid(_Move):
    """Raises. In a quick auction it names your secret maximum."""

    type: Literal["bid"]
    bid: int


class Pass(_Move):
    """On offering, or on the plant that is being auctioned."""

    type: Literal["pass"]


class Scrap(_Move):
    type: Literal["scrap"]
    plant: Number
    drop: NotRequired[Annotated[Tokens | None, doc("The fuel given up. Needed where there is a choice.")]]


class Buy(_Move):
    """The whole turn's fuel. In India it is one token, and none leaves the phase."""

    type: Literal["buy"]
    fuel: Tokens
    market: NotRequired[Annotated[str | None, doc("Its id, where the board has several.")]]


class Build(_Move):
    """The whole turn's houses."""

    type: Literal["build"]
    cities: Annotated[list[str], doc("In building order.")]
    jump: NotRequired[Annotated[str | None, doc("The one of them that starts a second network.")]]


class Power(_Move):
    type: Literal["power"]
    plants: Annotated[list[Number], doc("Those that run.")]
    fuel: Annotated[Tokens, doc("What they burn in all.")]
    sell: NotRequired[Annotated[bool, doc("Where mines sell, false holds your uranium back.")]]


PowerGridMove = TypeAliasType(
    "PowerGridMove",
    Annotated[Pick | Offer | Bid | Pass | Scrap | Buy | Build | Power, Field(discriminator="type")],
)


class PowerGridSetup(TypedDict):
    """All the chance in a game."""

    regions: list[str]
    order: Annotated[list[int], doc("The first turn order.")]
    market: list[Number]
    deck: Annotated[list[Number | str], doc("From the top. The Step 3 card is `step3`.")]
    reshuffle: Annotated[list[Number], doc("The order of what is left when the Step 3 card is drawn.")]
    second_reshuffle: NotRequired[Annotated[list[Number], doc("On a board whose deck is shuffled twice.")]]
    blocked: NotRequired[Annotated[list[str], doc("On a board with spaces where nobody may build.")]]
