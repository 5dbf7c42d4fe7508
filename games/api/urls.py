"""Version 1 of the API. Only `door.py` leads here."""

from collections.abc import Callable
from functools import cache
from typing import Any

import msgspec
from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import path
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError
from ninja.operation import Operation
from ninja.parser import Parser
from ninja.renderers import BaseRenderer

from games.actions.play import Stale
from games.api import errors, waiting
from games.api.errors import Problem
from games.api.routes import log, opening, play, records, standings, tables
from games.refused import Refused
from powergrid.web.way_back import SignInFirst

RETRY_AFTER = {"description": "The seconds to wait.", "required": True, "schema": {"type": "integer"}}


class StrictJson(Parser):
    def parse_body(self, request: HttpRequest) -> Any:
        """Unlike the standard library, msgspec refuses NaN and half a surrogate pair."""
        return msgspec.json.decode(request.body)


class Json(BaseRenderer):
    media_type = "application/json"

    def render(self, request: HttpRequest, data: Any, *, response_status: int) -> bytes:
        return msgspec.json.encode(data)


class Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Operation) -> str:
        """Generated clients name their methods by it, so it must not follow our modules."""
        return operation.view_func.__name__


api = Api(
    title=f"{settings.SITE_NAME} API",
    version="1",
    description="Play as a bot, and read finished games, ratings and standings.",
    parser=StrictJson(),
    renderer=Json(),
    openapi_url=None,
)
for module in (opening, tables, play, log, records, standings):
    api.add_router("", module.router)


def _invalid(error: ValidationError) -> Problem:
    first = error.errors[0]
    source, *place = first["loc"]
    place = place[1:] if source == "body" or place[:1] == ["wanted"] else place  # the argument's name
    where = Truncator(".".join(map(str, place)) or source).chars(100)
    return Problem(422, "invalid", f"{where}: {first['msg'].removeprefix('Value error, ')}.")


def _unreadable(error: HttpError) -> Problem:
    message = _("The body is not valid JSON: %(detail)s.") % {"detail": error.__cause__}
    return Problem(400, "bad_json", message)


PROBLEMS: dict[type[Exception], Callable[[Any], Problem]] = {
    Problem: lambda problem: problem,
    ValidationError: _invalid,
    HttpError: _unreadable,
    RequestDataTooBig: lambda error: errors.of_status(413),
    Http404: lambda error: errors.of_status(404),
    SignInFirst: lambda error: errors.no_token(),
    Stale: lambda error: errors.stale(),
    Refused: lambda refusal: Problem(409, "refused", str(refusal)),
}


def _answer_with(problem_of: Callable[[Any], Problem]) -> Callable[[HttpRequest, Any], HttpResponse]:
    return lambda request, error: problem_of(error).response()


for exception, problem_of in PROBLEMS.items():
    api.add_exception_handler(exception, _answer_with(problem_of))
api.add_exception_handler(waiting.NotYet, lambda request, error: HttpResponse(status=204))  # never sent


@cache
def schema() -> bytes:
    whole = dict(api.get_openapi_schema(path_prefix=settings.API_PATH))
    del whole["components"]["schemas"][records.Wanted.__name__]  # its fields are parameters
    for methods in whole["paths"].values():
        for operation in methods.values():
            operation["responses"][429]["headers"] = {"Retry-After": RETRY_AFTER}
    return msgspec.json.encode(whole)


@require_safe
def openapi(request: HttpRequest) -> HttpResponse:
    return HttpResponse(schema(), content_type="application/json")


ROOT = settings.API_PATH.removeprefix("/")
urlpatterns = [path(f"{ROOT}openapi.json", openapi, name="openapi"), path(ROOT, api.urls)]
