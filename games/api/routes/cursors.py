"""A place in a list that only grows at its end: a row's time, and a number that breaks ties."""

import re
from datetime import UTC, datetime, timedelta
from typing import Annotated

from pydantic import AfterValidator

from games.api.routes.access import Folded

EPOCH, TICK = datetime(1970, 1, 1, tzinfo=UTC), timedelta(microseconds=1)
FORM = re.compile(r"[0-9]{1,17}-[0-9]{1,18}")


def _check(cursor: str) -> str:
    """Not as a pattern in the schema, since the form may change."""
    if cursor and not FORM.fullmatch(cursor):
        raise ValueError("it should be a `cursor` from an earlier answer")
    return cursor


Cursor = Annotated[str, Folded, AfterValidator(_check)]  # empty for the beginning


def write(moment: datetime, number: int) -> str:
    return f"{(moment - EPOCH) // TICK}-{number}"


def read(cursor: str) -> tuple[datetime, int]:
    ticks, number = map(int, cursor.split("-"))
    return EPOCH + ticks * TICK, number
