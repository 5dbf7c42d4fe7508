"""Find where the people start, and which columns have their names and addresses."""

from collections import Counter
from dataclasses import dataclass

from django.utils.text import slugify
from django.utils.translation import gettext as _

from games.leagues.roster.cells import Row, mailbox
from games.leagues.roster.headings import Heading, heading
from games.leagues.roster.problems import BadRoster

SAMPLE_ROWS = 200  # rows
NAME_COLUMNS = (  # the first of these that a header has
    (Heading.FULL_NAME,),
    (Heading.FIRST_NAME, Heading.LAST_NAME),
    (Heading.FIRST_NAME, Heading.NAME),
    (Heading.NAME, Heading.LAST_NAME),
    (Heading.NAME,),
    (Heading.PLAYER,),
    (Heading.SOME_NAME,),
    (Heading.FIRST_NAME,),
    (Heading.LAST_NAME,),
    (Heading.NICKNAME,),
)


@dataclass(frozen=True)
class Columns:
    header: Row | None
    address: int
    names: list[int]  # one, or the given and the family name, or none
    rivals: list[int]  # other columns of addresses, with as good a claim


def find_columns(rows: list[Row], notes: list[str]) -> Columns:
    header = _header(rows[:SAMPLE_ROWS])
    below = [row for row in rows if not header or row.number > header.number]
    people = [row for row in below if "@" in row.text][:SAMPLE_ROWS] or below[:SAMPLE_ROWS]
    headings = [heading(cell) for cell in header.cells] if header else []
    if header and len(set(headings) - {None}) == 1 and header.text not in header.cells:
        notes.append(_("Row %(row)d was taken for the header.") % {"row": header.number})
    address, *rivals = _address_columns(people, headings)
    return Columns(header, address, _name_columns(people, headings, address, notes), rivals)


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


def _address_columns(people: list[Row], headings: list[Heading | None]) -> list[int]:
    counts = Counter(at for row in people for at, cell in enumerate(row.cells) if mailbox(cell))
    for kind in (Heading.EMAIL, Heading.SOME_EMAIL):
        if found := [at for at, title in enumerate(headings) if title == kind and counts[at]]:
            return found
    if counts:
        return [at for at, _count in counts.most_common()]
    attempts = Counter(at for row in people for at, cell in enumerate(row.cells) if "@" in cell)
    if Heading.EMAIL in headings or attempts:
        return [headings.index(Heading.EMAIL) if Heading.EMAIL in headings else attempts.most_common()[0][0]]
    if not people:
        raise BadRoster(_("The file lists nobody."))
    raise BadRoster(
        _("Row %(row)d has no email address, nor has any row below it.") % {"row": people[0].number}
    )


def _name_columns(
    people: list[Row], headings: list[Heading | None], address: int, notes: list[str]
) -> list[int]:
    for kinds in NAME_COLUMNS:
        found = [headings.index(kind) for kind in kinds if kind in headings]
        if (
            len(found) == len(kinds)
            and address not in found
            and any(row[at] for row in people for at in found)
        ):
            return found
    width = max((len(row.cells) for row in people), default=0)
    texts = [at for at in range(width) if at != address and _holds_names([row[at] for row in people])]
    if not texts or all((named := mailbox(row[address])) and named[0] for row in people):
        return []
    echoed = [at for at in texts if _is_echoed(people, at, address)]
    if headings and not echoed:
        notes.append(_("No column is headed “Name”, so no names were read."))
        return []
    first = (echoed or texts)[0]
    is_split = first + 1 in texts and all(_is_one_word(people, at) for at in (first, first + 1))
    names = [first, first + 1] if is_split and (len(texts) == 2 or first + 1 in echoed) else [first]
    if len(texts) > 1:
        message = _("No column is headed “Name”, so names were read from: %(columns)s. Check them.")
        from openpyxl.utils import get_column_letter  # openpyxl takes 20 MB, so only if needed

        notes.append(message % {"columns": ", ".join(get_column_letter(at + 1) for at in names)})
    return names


def _holds_names(cells: list[str]) -> bool:
    filled = list(filter(None, cells))
    wordy = [
        cell
        for cell in filled
        if "@" not in cell and sum(map(str.isalpha, cell)) > sum(map(str.isdigit, cell))
    ]
    return len(wordy) * 2 > len(filled) and (len(filled) < 4 or len(set(filled)) > 2)


def _is_echoed(people: list[Row], column: int, address: int) -> bool:
    """Whether the column's words turn up in the addresses, as names do and towns don't."""
    echoes = sum(
        any(
            len(word) > 2 and word in row[address].lower().partition("@")[0]
            for word in slugify(row[column]).split("-")
        )
        for row in people
    )
    return echoes * 3 >= len(people)


def _is_one_word(people: list[Row], column: int) -> bool:
    return sum(bool(row[column]) and " " not in row[column] for row in people) * 3 >= len(people) * 2
