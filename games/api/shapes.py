"""The JSON of games, whichever their kind. Fields can be added, and never renamed or taken away."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypedDict

from games.api.dunkelflaute.moves import DunkelflauteMove, DunkelflauteSetup
from games.api.dunkelflaute.shapes import DunkelflauteChoice, DunkelflauteView
from games.api.power_grid.moves import PowerGridMove, PowerGridSetup
from games.api.power_grid.shapes import PowerGridChoice, PowerGridView
from games.api.wire import doc

Kind = Literal["powergrid", "dunkelflaute"]
Options = dict[str, bool | str]


class Error(TypedDict):
    code: Annotated[str, doc("For programs. It stays the same.")]
    message: Annotated[str, doc("For people, in the language that Accept-Language asks for.")]


class Seat(TypedDict):
    seat: int
    name: Annotated[str, doc("As the site shows it.")]
    user: Annotated[str | None, doc("The name of its account, if it has one.")]
    colour: str
    is_bot: Annotated[bool, doc("A program plays it: one of the site's bots, or a bot account.")]
    site_bot: Annotated[str | None, doc("The level of the site's bot that plays it, or stands in.")]
    absence: Annotated[Literal["timed_out", "resigned", "replaced"] | None, doc("Why a bot stands in.")]
    awaited: Annotated[bool, doc("The game waits for this seat.")]
    score: Annotated[int | None, doc("At the end: the cities or houses powered.")]
    place: Annotated[int | None, doc("At the end, from 1. Whoever has left is placed last.")]


class _Table(TypedDict):
    code: str
    name: str
    url: Annotated[str, doc("Its page.")]
    board: str
    edition: str
    options: Options
    status: Literal["open", "running", "finished", "cancelled", "expired"]
    public: bool
    rated: bool
    seats: Annotated[int, doc("How many it has, taken or not.")]
    players: Annotated[list[Seat], doc("By seat.")]
    turn_seconds: Annotated[int | None, doc("Null without a clock.")]
    quick_auctions: Annotated[bool, doc("All bidders are asked at once, and a bid is a secret maximum.")]
    paused: Annotated[bool, doc("The clocks stand still. Moves can still be made.")]
    round: int
    created_at: datetime
    started_at: datetime | None
    ended_at: datetime | None
    seat: Annotated[int | None, doc("Yours. Null if you only watch.")]
    decision: Annotated[int | None, doc("Send it with your next move. Null if you only watch.")]
    waiting: Annotated[bool, doc("The game waits for you.")]
    deadline: Annotated[datetime | None, doc("Of your turn.")]


class Summary(_Table):
    """A game without its position."""

    game: Kind


class _Game(_Table):
    invitation: Annotated[str | None, doc("An open table's link, for its players, if their token can play.")]


class PowerGridGame(_Game):
    game: Literal["powergrid"]
    view: Annotated[PowerGridView | None, doc("What you may know. Null before the start.")]
    choices: Annotated[list[PowerGridChoice], doc("Empty unless the game waits for you.")]


class DunkelflauteGame(_Game):
    game: Literal["dunkelflaute"]
    view: Annotated[DunkelflauteView | None, doc("What you may know. Null before the start.")]
    choices: Annotated[list[DunkelflauteChoice], doc("Empty unless the game waits for you.")]


AnyGame = Annotated[PowerGridGame | DunkelflauteGame, Field(discriminator="game")]


class _Record(TypedDict):
    format: Literal[1]
    board: str
    edition: str
    revision: Annotated[int, doc("Of the rules and maps.")]
    options: Options
    players: Annotated[list[str], doc("Their names, by seat.")]


class PowerGridRecord(_Record):
    game: Literal["powergrid"]
    setup: PowerGridSetup
    moves: list[PowerGridMove]


class DunkelflauteRecord(_Record):
    game: Literal["dunkelflaute"]
    setup: DunkelflauteSetup
    moves: list[DunkelflauteMove]


AnyRecord = Annotated[PowerGridRecord | DunkelflauteRecord, Field(discriminator="game")]
