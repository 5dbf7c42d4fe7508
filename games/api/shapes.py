"""The JSON of games, whichever their kind. Fields can be added, and never renamed or taken away."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypeAliasType, TypedDict

from games.api.dunkelflaute.moves import DunkelflauteMove, DunkelflauteSetup
from games.api.dunkelflaute.shapes import DunkelflauteChoice, DunkelflauteLogEntry, DunkelflauteView
from games.api.power_grid.moves import PowerGridMove, PowerGridSetup
from games.api.power_grid.shapes import PowerGridChoice, PowerGridLogEntry, PowerGridView
from games.api.wire import doc

Kind = Literal["powergrid", "dunkelflaute"]
Options = Annotated[dict[str, bool | str], doc("One that is left out has its default.")]
ShownName = Annotated[str, doc("As the site shows it, with a bot's or a guest's mark.")]
User = Annotated[str, doc("The account's name, by which the API finds it.")]
Next = Annotated[str | None, doc("The address of the next page, if there is one yet.")]


class Error(TypedDict):
    code: Annotated[str, doc("For programs. It stays the same.")]
    message: Annotated[str, doc("For people, in the language that Accept-Language asks for.")]


class Seat(TypedDict):
    seat: int
    name: ShownName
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
    host: Annotated[int | None, doc("The seat of whoever opened it.")]
    min_rating: Annotated[int, doc("To join, unless the host invites you.")]
    min_reliability: int
    turn_seconds: Annotated[int | None, doc("Null without a clock.")]
    bank_seconds: Annotated[int | None, doc("Each player's time bank at the start, if the clock has one.")]
    rests_at_weekends: bool
    moves_are_final: Annotated[bool, doc("Nobody can take a move back.")]
    quick_auctions: Annotated[bool, doc("All bidders are asked at once, and a bid is a secret maximum.")]
    paused: Annotated[bool, doc("The clocks stand still. Moves can still be made.")]
    round: int
    created_at: datetime
    started_at: datetime | None
    ended_at: datetime | None
    seat: Annotated[int | None, doc("Yours. Null if you only watch.")]
    decision: Annotated[int | None, doc("Send it with your next move. Null if you only watch.")]
    waiting: Annotated[bool, doc("The game waits for you.")]
    deadline: Annotated[datetime | None, doc("Of your turn, with all that is left of your reserve.")]


class GameSummary(_Table):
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


Game = TypeAliasType("Game", Annotated[PowerGridGame | DunkelflauteGame, Field(discriminator="game")])


class _Log(TypedDict):
    cursor: Annotated[str, doc("As `after`, it gives what happens later.")]
    next: Next


class PowerGridLog(_Log):
    game: Literal["powergrid"]
    entries: list[PowerGridLogEntry]


class DunkelflauteLog(_Log):
    game: Literal["dunkelflaute"]
    entries: list[DunkelflauteLogEntry]


Log = TypeAliasType("Log", Annotated[PowerGridLog | DunkelflauteLog, Field(discriminator="game")])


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


Record = TypeAliasType("Record", Annotated[PowerGridRecord | DunkelflauteRecord, Field(discriminator="game")])
