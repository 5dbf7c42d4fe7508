"""The one shape of every error: a code for programs, and a sentence for people."""

from http import HTTPStatus

from django.http import HttpResponse, JsonResponse
from django.utils.translation import gettext as _


class Problem(Exception):
    def __init__(self, status: int, code: str, message: str, *, retry_after: int | None = None) -> None:
        super().__init__(message)
        self.status, self.code, self.message, self.retry_after = status, code, message, retry_after

    def response(self) -> HttpResponse:
        response = JsonResponse({"code": self.code, "message": self.message}, status=self.status)
        response["Cache-Control"] = "no-store"
        if self.status == HTTPStatus.UNAUTHORIZED:
            response["WWW-Authenticate"] = "Bearer"
        if self.retry_after is not None:
            response["Retry-After"] = self.retry_after
        return response


def no_token() -> Problem:
    return Problem(401, "no_token", _("This needs a token, in the header “Authorization: Bearer TOKEN”."))


def stale() -> Problem:
    return Problem(
        409, "stale", _("That decision is no longer open, so nothing changed. Get the game again.")
    )


def of_status(status: int) -> Problem:
    """For what goes wrong before or beside an operation."""
    known = {
        400: ("bad_request", _("The site cannot read this request’s host, address or headers.")),
        404: ("not_found", _("There is nothing at this address, or you may not see it.")),
        405: ("method_not_allowed", _("This address does not take that method.")),
        411: ("length_required", _("A request must state its length.")),
        413: ("too_large", _("A request can have up to 256 kB.")),
        503: ("unavailable", _("The site is not available just now. Try again shortly.")),
    }
    code, message = known.get(status, ("server_error", _("Something went wrong on the site.")))
    return Problem(status, code, message)
