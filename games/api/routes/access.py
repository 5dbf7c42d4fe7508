"""Who may use an operation, and what the operations have in common."""

from typing import Annotated, Any

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Query
from ninja.security import HttpBearer
from pydantic import BaseModel, BeforeValidator, ConfigDict

from accounts.models import Token
from games.actions.sitting import locked
from games.api import errors, shapes, showing, waiting
from games.api.request import ApiRequest
from games.models import Game, Player
from games.reading.reader import Reader
from games.views.access import reader_for


class PersonalToken(HttpBearer):
    """`door.py` has found the token already."""

    def __init__(self, *, must_play: bool) -> None:
        super().__init__()
        self.must_play = must_play

    def __call__(self, request: HttpRequest) -> Token:
        return self.authenticate(request, "")

    def authenticate(self, request: Any, token: str) -> Token:
        found: Token | None = request.token
        if not found:
            raise errors.no_token()
        if self.must_play and not found.can_play:
            raise errors.Problem(403, "read_only", _("This token can only read. Make one that can play."))
        return found


def _errors(*statuses: int) -> dict[int, Any]:
    return dict.fromkeys((400, 401, 404, 422, 429, 503, *statuses), shapes.Error)


def public(answer: Any, *statuses: int) -> dict[str, Any]:
    """The arguments for an operation that needs no token."""
    optional: list[dict[str, list[str]]] = [{}, {PersonalToken.__name__: []}]
    return {"response": {200: answer, **_errors(*statuses)}, "openapi_extra": {"security": optional}}


def reading(answer: Any, *statuses: int) -> dict[str, Any]:
    return {"response": {200: answer, **_errors(*statuses)}, "auth": PersonalToken(must_play=False)}


def playing(answer: Any = shapes.Game, status: int = 200) -> dict[str, Any]:
    return {
        "response": {status: answer, **_errors(403, 409, 411, 413)},
        "auth": PersonalToken(must_play=True),
        "openapi_extra": {"x-token-must-play": True},
    }


def _fold(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def _not_a_boolean(value: object) -> object:
    """Python takes false for 0."""
    if isinstance(value, bool):
        raise ValueError("it should be a number")
    return value


Whole = Annotated[int, BeforeValidator(_not_a_boolean)]
Folded = BeforeValidator(_fold)
Id = Annotated[str, Folded]
WAIT: Any = Query(  # type: ignore[type-arg]
    0, ge=0, le=waiting.MAX_SECONDS, description="The seconds to wait, while there is nothing for you."
)


class Entered(BaseModel):
    """A request's body. A misspelt field would silently change its meaning, so it is refused."""

    model_config = ConfigDict(extra="forbid")


def read(request: ApiRequest, code: str) -> Reader:
    """A game and its players take two queries. After a move between them, a program would act on a mix."""
    reader = reader_for(request, code.lower())
    if Game.objects.filter(pk=reader.game.pk, version=reader.game.version).exists():
        return reader
    with locked(reader.game.pk):
        return reader_for(request, code.lower())


def own_seat(reader: Reader) -> Player:
    if not reader.player:
        raise errors.Problem(403, "not_seated", _("You have no seat in this game."))
    return reader.player


def show(request: ApiRequest, reader: Reader) -> dict[str, Any]:
    return showing.whole(reader, can_play=bool(request.token and request.token.can_play))
