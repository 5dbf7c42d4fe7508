from datetime import timedelta
from typing import NamedTuple

from games.notifications.causes import Cause


class Outcome(NamedTuple):
    """What came of a call to a hook."""

    cause: Cause | None = None  # none if it was taken
    answer: str = ""
    wait: timedelta = timedelta()  # as the server asks
