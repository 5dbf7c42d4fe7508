"""What a single cell says."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import unquote

from django.core.exceptions import ValidationError
from django.core.validators import EmailValidator
from django.utils.translation import gettext as _

from games.leagues.roster.problems import MAX_COLUMNS, MAX_LINES, BadRoster, too_many

LONGEST_CELL = 1_000  # no name or address is this long, so the rest is not looked at
LONGEST_ADDRESS = 254
# Control characters, soft hyphens, zero-width spaces and direction marks. Joiners belong to some scripts.
INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
)
BARE = re.compile(
    r"""['"<(\[]?(?:mailto:)?([^\s<>()\[\],;:"@]+@[^\s<>()\[\],;:"'|@]*\w)['">)\]]?[.,;]?""", re.I
)
SEVERAL = " ::: "  # between a contact's addresses, in Google's exports
FORCED_TEXT = re.compile(r'="(.*)"')  # how exports stop Excel from converting a value

_validate = EmailValidator(allowlist=[])


@dataclass(frozen=True)
class Row:
    number: int  # as a spreadsheet shows it
    cells: list[str]

    def __getitem__(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.cells))


def filled_rows(lines: Iterable[tuple[int, list[str]]]) -> list[Row]:
    rows: list[Row] = []
    for number, cells in lines:
        if any(cells[MAX_COLUMNS:]):
            message = _("Row %(row)d has too many columns. The limit is %(limit)d.")
            raise BadRoster(message % {"row": number, "limit": MAX_COLUMNS})
        if any(cells) and any(cells := [cell and tidy(cell) for cell in cells[:MAX_COLUMNS]]):
            rows.append(Row(number, cells))
        if len(rows) > MAX_LINES:
            raise too_many(number)
    return rows


def letter(column: int) -> str:
    """As a spreadsheet heads it: A for 0, AA for 26."""
    return (letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def tidy(cell: str) -> str:
    cell = " ".join(INVISIBLE.sub("", cell.strip()[:LONGEST_CELL]).replace("＠", "@").split())
    forced = FORCED_TEXT.fullmatch(cell)
    return unicodedata.normalize("NFC", forced[1] if forced else cell)


def mailbox(cell: str) -> tuple[str, str] | None:
    """The name and address in `ann@example.org`, `Ann <ann@example.org>` or a mailto: link."""
    if "@" not in cell and "%40" not in cell:
        return None
    name, bracket, last = cell.partition(SEVERAL)[0].rpartition("<")
    if not bracket:
        name, _space, last = last.rpartition(" ")
        # Without brackets, `ann lee@example.org` is a slip and not Ann's address.
        if name and not (last.startswith(("(", "[")) or name.lower() == "mailto:"):
            return None
    last = unicodedata.normalize("NFKC", last).strip()
    if "mailto:" in last.lower():
        last = unquote(last.partition("?")[0])
    found = BARE.fullmatch(last.replace(" >", ">"))
    name = name.strip(" \"'")
    if not found or not _is_address(address := found[1].lower()):
        return None
    if name.lower() in (address, "mailto:"):
        return "", address
    return None if "@" in name else (name, address)


def _is_address(text: str) -> bool:
    try:
        _validate(text)
    except ValidationError:
        return False
    return len(text) <= LONGEST_ADDRESS and text.isprintable() and "\ufffd" not in text
