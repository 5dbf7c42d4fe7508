"""The JSON of a view. Fields can be added to it, and never renamed or taken away."""

from typing import Annotated, Literal, NotRequired

from typing_extensions import TypedDict

from games.api.dunkelflaute.moves import DunkelflauteMove
from games.api.wire import LogEntry, doc


class Die(TypedDict):
    id: int
    face: int


class FilledSlot(TypedDict):
    tile: int
    slot: int
    dice: list[Die]


class Production(TypedDict):
    """What a seat does after the auction. Others see it once everyone has finished."""

    park: list[str]
    houses: int
    rolled: Annotated[list[int], doc("The faces first rolled.")]
    hand: Annotated[list[Die], doc("The dice that are not placed.")]
    filled: list[FilledSlot]
    energy: int
    finished: bool


class DunkelflautePlayer(TypedDict):
    seat: int
    park: Annotated[list[str], doc("Its tiles' ids, oldest first.")]
    houses: int
    discs: list[int]
    score: Annotated[int, doc("The houses powered in the last round.")]
    cubes: Annotated[int, doc("In the centre.")]
    production: Annotated[Production | None, doc("This round's. Null where it is hidden from you.")]
    last_production: Production | None


class OfferedTile(TypedDict):
    tile: str
    seat: Annotated[int | None, doc("Whose disc lies on it.")]
    disc: int | None


class TileSlot(TypedDict):
    dice: Annotated[int, doc("How many it takes.")]
    need: Literal["any", "even", "same", "run", "sum", "at_most", "at_least"]
    number: Annotated[int | None, doc("For sum, at_most and at_least.")]
    energy: int
    face_energy: Annotated[bool, doc("It gives its die's face as energy.")]
    late_roll: Annotated[bool, doc("It gives the roll of a die, once everyone has finished.")]
    gives: Annotated[list[int], doc("The faces of the dice that it makes.")]
    rolls: Annotated[int, doc("The new dice that it rolls.")]


class Tile(TypedDict):
    id: str
    name: str
    houses: Annotated[int, doc("How many it has room for.")]
    slots: list[TileSlot]


class DunkelflauteView(TypedDict):
    round: int
    rounds_left: Annotated[int, doc("At most, after this one.")]
    phase: Literal["auction", "production", "overtime", "over"]
    task: Annotated[Literal["bid", "remove", "spend", "roll", "place"] | None, doc("What is asked of you.")]
    first: Annotated[int, doc("The first player's seat.")]
    players: Annotated[list[DunkelflautePlayer], doc("By seat.")]
    offer: Annotated[list[OfferedTile], doc("During the auction.")]
    unseen: Annotated[list[str], doc("The pile's tiles, sorted.")]
    tiles: Annotated[list[Tile], doc("What is printed on each.")]


class DunkelflauteChoice(TypedDict):
    move: Annotated[DunkelflauteMove, doc("Legal, and ready to send.")]
    price: Annotated[int, doc("The disc of a bid, and otherwise 0.")]
    houses: NotRequired[Annotated[int, doc("remove, spend: your houses afterwards.")]]
    energy: NotRequired[Annotated[int, doc("fill: what the slot gives, without a late roll.")]]


class DunkelflauteLogEntry(LogEntry):
    kind: Annotated[
        str, doc("bid, took, finished, removed, spent, produced, cube, ended, drawn, overtime or played_off.")
    ]
    tile: NotRequired[Annotated[str, doc("Its id.")]]
    disc: NotRequired[Annotated[int, doc("The one that was bid, or spent on houses.")]]
    rolled: NotRequired[list[int]]
    energy: NotRequired[int]
    houses: NotRequired[int]
    score: NotRequired[int]
    cubes: NotRequired[int]
