"""Opening a table."""

from typing import Annotated, Any, cast

from django.db import transaction
from django.utils.translation import gettext as _
from msgspec.structs import replace
from ninja import Status
from pydantic import Field, StrictBool, StringConstraints
from typing_extensions import TypedDict

from games import catalog
from games.actions import lobby
from games.api import errors, limits, shapes
from games.api.kinds import WIRES, kind_of
from games.api.request import ApiRequest, TokenRequest
from games.api.routes.access import Entered, Folded, Id, Whole, playing, public, read, show
from games.api.routes.lists import router  # ninja serves each address from one router
from games.api.wire import doc
from games.engines.protocol import BadSettings, Settings
from games.models import Colour
from games.views.forms.lobby import NewGameForm

MOST_OTHERS = 5
TWO_DAYS_IN_SECONDS = 2 * 24 * 60 * 60

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100)]


class Option(TypedDict):
    name: str
    values: Annotated[list[bool | str], doc("Those that the board offers. The first is the default.")]


class Board(TypedDict):
    game: shapes.Kind
    board: str
    name: str
    editions: Annotated[list[str], doc("The first is the default.")]
    seats: Annotated[list[int], doc("The sizes that a table can have.")]
    regions: list[str]
    options: list[Option]
    bots: Annotated[list[str], doc("The levels of the site's bots, weakest first.")]
    special_rules: Annotated[list[str], doc("In sentences.")]


class NewGame(Entered):
    """Every field can be left out."""

    game: Annotated[shapes.Kind, Folded] | None = Field(
        None, description="Default: the board's, or powergrid."
    )
    board: Id | None = Field(None, description="Default: the game's first.")
    edition: Id | None = Field(None, description="Default: the board's first.")
    options: dict[Id, StrictBool | Id] = Field({}, max_length=20, description="As in a record.")
    regions: list[Id] = Field([], max_length=20, description="Default: drawn at random.")
    seats: Whole | None = Field(None, description="Default: you, the bots and the invited, and at least 2.")
    bots: list[Id] = Field([], max_length=MOST_OTHERS, description="A level for each of the site's bots.")
    invite: list[Name] = Field([], max_length=MOST_OTHERS, description="Players' names.")
    name: str = Field("", max_length=60)
    public: bool = False
    rated: bool = Field(False, description="Only if no bot takes a seat.")
    turn_seconds: Whole | None = Field(
        TWO_DAYS_IN_SECONDS, description="One of the clocks that the site offers, or null for none."
    )
    rests_at_weekends: bool = False
    quick_auctions: bool = False
    moves_are_final: bool = False
    min_reliability: Whole = Field(0, description="0, 80, 90 or 95.")
    min_rating: Whole = Field(0, description="0, 1000, 1100, 1200 or 1300.")


@router.get("boards", **public(list[Board]), tags=["Tables"])
def list_boards(request: ApiRequest) -> list[Board]:
    """What a table can be opened with. A board's map and plants are in each game's `view`."""
    return [
        _board(kind, entry, board) for kind, entry in catalog.GAMES.items() for board in entry.engine.boards
    ]


def _board(kind: str, entry: catalog.Entry, board: str) -> Board:
    engine = entry.engine
    editions = engine.editions_of(board)
    settings = Settings(board=board, edition=editions[0], players=engine.seats[0], revision=engine.revision)
    options: list[Option] = [
        {
            "name": name,
            "values": [each for each in values if engine.allows(replace(settings, options={name: each}))],
        }
        for name, values in WIRES[kind].options().items()
    ]
    return {
        "game": cast(shapes.Kind, kind),
        "board": board,
        "name": str(entry.ui.boards()[board]),
        "editions": list(editions),
        "seats": list(engine.seats),
        "regions": WIRES[kind].regions(board),
        "options": options,
        "bots": list(entry.levels),
        "special_rules": [str(rule) for rule in entry.ui.special_rules(settings)],
    }


@router.post("games", **playing(status=201), tags=["Tables"])
def create_game(request: TokenRequest, new: NewGame) -> Status[dict[str, Any]]:
    """Opens a table, with you as its host. It starts once it is full, and so at once against bots."""
    kind = new.game or (kind_of(new.board) if new.board else catalog.DEFAULT)
    entry = catalog.GAMES[kind]
    settings = _settings(entry, new)
    fields = _fields(entry, new, settings.players)
    if len(new.bots) + bool(new.invite) >= settings.players:
        raise errors.Problem(422, "invalid", _("The table has too few seats for you and all of those."))
    for action in ("new_game", *["invitation"] * len(new.invite)):
        limits.count_hourly(request, action)
    with transaction.atomic():
        game = lobby.create(request.user, settings, kind=kind, **fields)
        for level in new.bots:
            lobby.add_bot(game, request.user, level)
        for name in new.invite:
            lobby.invite(game, request.user, name.removeprefix("@"))
    return Status(201, show(request, read(request, game.code)))


def _settings(entry: catalog.Entry, new: NewGame) -> Settings:
    engine = entry.engine
    board = new.board or engine.boards[0]
    settings = Settings(
        board=board,
        edition=new.edition or engine.editions_of(board)[0],
        players=max(2, 1 + len(new.bots) + len(new.invite)) if new.seats is None else new.seats,
        options=dict(new.options),
        regions=tuple(new.regions),
        revision=engine.revision,
    )
    try:
        if unknown := [name for name in new.options if name not in engine.options]:
            raise BadSettings("unknown", place="options", value=unknown[0], known=list(engine.options) or "–")
        if unknown := [level for level in new.bots if level not in entry.levels]:
            raise BadSettings("unknown", place="bots", value=unknown[0], known=list(entry.levels))
        if new.regions and not WIRES[engine.key].regions(engine.boards[0]):
            raise BadSettings("unknown", place="regions", value=new.regions[0], known="–")
        engine.check(settings)
    except BadSettings as error:
        raise errors.Problem(422, "invalid", entry.ui.explain(error)) from None
    return settings


def _fields(entry: catalog.Entry, new: NewGame, seats: int) -> dict[str, Any]:
    """Through the page's form, so that both offer the same."""
    own = {"seats": seats, "colour": Colour.RED, "public": "yes" if new.public else "no"}
    form = NewGameForm(entry, new.model_dump() | own | {"turn_time": new.turn_seconds})
    if not form.is_valid():
        field, messages = next(iter(form.errors.items()))
        if choices := getattr(form.fields[field], "choices", None):
            place = "turn_seconds" if field == "turn_time" else field
            known = [value for value, _label in choices if value != ""]
            error = BadSettings("unknown", place=place, value=form.data[field], known=known)
            raise errors.Problem(422, "invalid", entry.ui.explain(error))
        raise errors.Problem(422, "invalid", f"{field}: {messages[0]}")
    return {name: value for name, value in form.cleaned_data.items() if name != "seats"}
