from accounts.models import User
from powergrid.web.request import Request


class UserRequest(Request):
    """The type of a request behind `login_required`."""

    user: User
