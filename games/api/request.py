from accounts.models import Token, User
from powergrid.web.request import Request


class ApiRequest(Request):
    """The type of a request that `door.py` has let in."""

    token: Token | None


class TokenRequest(ApiRequest):
    """The same, for an operation that needs a token."""

    user: User
