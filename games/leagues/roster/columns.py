"""Find where the people start, and which columns have their names and addresses."""

import re
from collections import Counter
from dataclasses import dataclass

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from games.leagues.roster.cells import Row, letter, mailbox
from games.leagues.roster.headings import SPARE_EMAIL, Heading, heading
from games.leagues.roster.names import name_columns
from games.leagues.roster.problems import BadRoster

SAMPLE_ROWS = 200  # rows
MAIL = (Heading.EMAIL, Heading.SOME_EMAIL)


@dataclass(frozen=True)
class Choice:
    """What the organiser says about a file. Whatever is None is guessed. Columns count from 0."""

    header: int | None = None  # the row's number, or 0 if there is none
    address: int | None = None
    names: list[int] | None = None
    skips_faulty: bool = False


@dataclass(frozen=True)
class Columns:
    header: Row | None
    address: int
    names: list[int]  # one, or the given and the family name, or none
    spares: list[int]  # later columns that are headed as addresses, for a row with none in the first

    def label(self, column: int) -> str:
        """Such as "B (Email)"."""
        title = Truncator(self.header[column]).chars(40) if self.header else ""
        return f"{letter(column)} ({title})" if title else letter(column)

    def __str__(self) -> str:
        values = {"address": self.label(self.address), "names": " + ".join(map(self.label, self.names))}
        if self.names:
            return _("Addresses are from column %(address)s, and names from %(names)s.") % values
        return _("Addresses are from column %(address)s. No column was taken for the names.") % values


def find_columns(rows: list[Row], choice: Choice, notes: list[str]) -> Columns:
    header = _header(rows[:SAMPLE_ROWS]) if choice.header is None else _numbered(rows, choice.header)
    below = [row for row in rows if not header or row.number > header.number]
    people = [row for row in below if "@" in row.text][:SAMPLE_ROWS] or below[:SAMPLE_ROWS]
    headings = [heading(cell) for cell in header.cells] if header else []
    if header and not choice.header and len(set(headings) - {None}) == 1 and header.text not in header.cells:
        notes.append(_("Row %(row)d was taken for the header.") % {"row": header.number})
    found = _address_columns(people, header)
    address = found[0] if choice.address is None else choice.address
    names = name_columns(people, headings, address, notes) if choice.names is None else choice.names
    spares = [at for at in found[1:] if address == found[0] and header and heading(header[at]) in MAIL]
    columns = Columns(header, address, names, spares)
    others = [at for at in found if any(_differ(row[at], row[address]) for row in people)]
    if others and address == found[0]:
        message = _("Several columns have addresses. The first was taken, %(first)s, and not %(others)s.")
        notes.append(
            message % {"first": columns.label(address), "others": ", ".join(map(columns.label, others))}
        )
    return columns


def _numbered(rows: list[Row], number: int) -> Row | None:
    row = next((row for row in rows if row.number == number), None)
    if number and not row:
        raise BadRoster(_("Row %(row)d is empty, so it cannot be the header.") % {"row": number})
    return row


def _differ(one: str, other: str) -> bool:
    return len({found[1] for found in map(mailbox, (one, other)) if found}) > 1


def _header(rows: list[Row]) -> Row | None:
    """Of the rows above the first address, the one that is most like a header. Titles may have addresses."""
    addresses = {at for row in rows for at, cell in enumerate(row.cells) if "@" in cell}
    best, most, is_late = None, 0, False
    for row in rows:
        if "@" in row.text:
            if most > 1:
                break
            is_late = True
        elif (likeness := _likeness(row, addresses)) > most and (
            not is_late or Heading.EMAIL in map(heading, row.cells)
        ):
            best, most = row, likeness
    return best


def _likeness(row: Row, addresses: set[int]) -> int:
    """How much a row is like a header. A lone name, or one with "mail" in it, is more likely a person."""
    kinds = {heading(cell) for cell in row.cells} - {None}
    if not any(heading(row[at]) == Heading.SOME_EMAIL for at in addresses):
        kinds.discard(Heading.SOME_EMAIL)
    if row.text in row.cells and not kinds & {Heading.EMAIL, Heading.SOME_EMAIL}:
        return 0
    return len(kinds) + 2 * len(kinds - {Heading.SOME_EMAIL, Heading.SOME_NAME})


def _address_columns(people: list[Row], header: Row | None) -> list[int]:
    """From left to right, but first those headed as addresses: "Email 1", then "Email 2", then a backup."""
    titles = header or Row(0, [])
    headings = [heading(cell) for cell in titles.cells]
    counts = Counter(at for row in people for at, cell in enumerate(row.cells) if mailbox(cell))
    headed = [at for at, kind in enumerate(headings) if kind in MAIL and counts[at]]
    headed.sort(key=lambda at: (bool(SPARE_EMAIL.search(titles[at])), _number_in(titles[at])))
    if counts:
        most = max(counts.values())
        others = sorted(set(counts).difference(headed), key=lambda at: (counts[at] * 2 <= most, at))
        return headed + others
    attempts = Counter(at for row in people for at, cell in enumerate(row.cells) if "@" in cell)
    if Heading.EMAIL in headings or attempts:
        return [headings.index(Heading.EMAIL) if Heading.EMAIL in headings else attempts.most_common()[0][0]]
    if not people:
        raise BadRoster(_("The file lists nobody."))
    raise BadRoster(
        _("Row %(row)d has no email address, nor has any row below it.") % {"row": people[0].number}
    )


def _number_in(title: str) -> int:
    """Not the number of a form's question, which stands in front."""
    found = re.search(r"[^\W\d]{2}\D*(\d{1,2})\b", title)
    return int(found[1]) if found else 1
