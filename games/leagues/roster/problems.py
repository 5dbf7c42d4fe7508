"""A roster's limits, and how it is refused."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

MAX_BYTES = 2 * 1024 * 1024
MAX_ROWS = 5_000  # people
MAX_LINES = 4 * MAX_ROWS  # rows that are not blank, with titles and repeats
MAX_COLUMNS = 200
MAX_MESSAGES = 20


class BadRoster(Exception):
    def __init__(self, *problems: str) -> None:
        self.problems = capped(list(problems))
        super().__init__("\n".join(self.problems))


def capped(messages: list[str]) -> list[str]:
    more = len(messages) - MAX_MESSAGES
    if more <= 0:
        return messages
    rest = ngettext("There is %(count)d more message.", "There are %(count)d more messages.", more)
    return [*messages[:MAX_MESSAGES], rest % {"count": more}]


def too_many(row: int) -> BadRoster:
    message = ngettext(
        "Row %(row)d: a roster holds at most %(limit)d person. Split the file.",
        "Row %(row)d: a roster holds at most %(limit)d people. Split the file.",
        MAX_ROWS,
    )
    return BadRoster(message % {"row": row, "limit": MAX_ROWS})


def wrong_kind() -> BadRoster:
    return BadRoster(_("This kind of file cannot be read. Save the roster as xlsx or CSV."))
