"""Turn each row into a person, a note or a problem."""

import re
from dataclasses import dataclass, replace

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from games.leagues.roster.cells import SEVERAL, Row, mailbox
from games.leagues.roster.columns import Columns
from games.leagues.roster.headings import TITLE, TOTAL
from games.leagues.roster.names import name_in
from games.leagues.roster.problems import MAX_ROWS, too_many

LONGEST_NAME = 100
FAMILY_NAME_FIRST = re.compile("[\u3400-\u9fff\uac00-\ud7a3]+")  # Chinese and Korean
UNTICKED = {"false", "falsch", "faux"}


@dataclass(frozen=True)
class Person:
    row: int
    name: str
    email: str


def read_people(rows: list[Row], columns: Columns, notes: list[str]) -> tuple[list[Person], list[str]]:
    """The people, and a message for each faulty row."""
    people: dict[str, Person] = {}
    problems: list[str] = []
    for row in rows:
        if _is_filler(row, columns):
            continue
        if _is_remark(row, columns, at_top=not people):
            notes.append(
                _("Row %(row)d was left out as a title or remark: “%(text)s”.") % _quoting(row, row.text)
            )
        elif problem := _problem(row, columns):
            problems.append(problem)
        else:
            _add(_person(row, columns, notes), people, notes)
        if len(people) > MAX_ROWS:
            raise too_many(row.number)
    return list(people.values()), problems


def _address(row: Row, columns: Columns) -> int:
    """The first of the row's columns of addresses that is not empty, or "anonymous" or the like."""
    return next((at for at in (columns.address, *columns.spares) if "@" in row[at]), columns.address)


def _is_filler(row: Row, columns: Columns) -> bool:
    """The header, also where it is repeated, a rule, or a line of a form that is only numbered."""
    if columns.header and row.text.casefold() == columns.header.text.casefold():
        return True
    own = "".join(row[at] for at in (columns.address, *columns.names))
    words = [cell for cell in row.cells if any(map(str.isalpha, cell)) and cell.lower() not in UNTICKED]
    return not words and not own.strip("-=_:`* ")


def _is_remark(row: Row, columns: Columns, at_top: bool) -> bool:
    if columns.header and row.number < columns.header.number:
        return not mailbox(row[columns.address])
    if "@" in row.text:
        return False
    # Without a header, a lone cell at the top may as well be someone whose address is missing.
    is_title = at_top and not columns.header and row.text in row.cells and bool(TITLE.search(row.text))
    return is_title or row[0].startswith("# ") or bool(TOTAL.fullmatch(row.text))


def _problem(row: Row, columns: Columns) -> str | None:
    cell, header = row[_address(row, columns)], columns.header
    if header and row.number < header.number:
        return _("Row %(row)d has an address, “%(text)s”, above the header. Move or delete it.") % _quoting(
            row, cell
        )
    if not mailbox(cell):
        return _why_no_address(row, cell)
    if not header and len({found[0] for found in map(mailbox, row.cells) if found and found[0]}) > 1:
        message = _("Row %(row)d has several addresses. Give each person a row, and head one column “Email”.")
        return message % {"row": row.number}
    if header and len(header.cells) - 1 in columns.names and any(row.cells[len(header.cells) :]):
        message = _("Row %(row)d has more cells than the header. Put quotation marks around the name.")
        return message % {"row": row.number}
    return None


def _why_no_address(row: Row, cell: str) -> str:
    if elsewhere := next(filter(mailbox, row.cells), None):
        return _("Row %(row)d has “%(text)s” outside the column of addresses.") % _quoting(row, elsewhere)
    if not cell:
        return _("Row %(row)d has no email address: “%(text)s”. Add one or delete the row.") % _quoting(
            row, row.text
        )
    if cell.count("@") > 1:
        return _("Row %(row)d: “%(text)s” must be a single email address.") % _quoting(row, cell)
    return _("Row %(row)d: “%(text)s” is not an email address.") % _quoting(row, cell)


def _person(row: Row, columns: Columns, notes: list[str]) -> Person:
    found = mailbox(row[column := _address(row, columns)])
    assert found
    if column != columns.address:
        message = _("Row %(row)d: the address was taken from column %(column)s.")
        notes.append(message % {"row": row.number, "column": columns.label(column)})
    if SEVERAL in row[column]:
        notes.append(_("Row %(row)d has several addresses. The first was taken.") % {"row": row.number})
    parts = [name_in(row, at) for at in columns.names]
    name = (
        "".join(reversed(parts)) if FAMILY_NAME_FIRST.fullmatch("".join(parts)) else " ".join(parts).strip()
    )
    name = name or found[0]
    if len(name) > LONGEST_NAME:
        notes.append(_("Row %(row)d: the name is too long, and was cut short.") % {"row": row.number})
    return Person(row.number, name[:LONGEST_NAME].rstrip(), found[1])


def _add(person: Person, people: dict[str, Person], notes: list[str]) -> None:
    first = people.setdefault(person.email, person)
    if first is person:
        return
    if first.name and person.name and first.name.casefold() != person.name.casefold():
        message = _("Row %(row)d was left out: %(name)s has the same address as row %(first)d, %(email)s.")
    else:
        message = _("Row %(row)d was left out: it repeats %(email)s from row %(first)d.")
        people[person.email] = replace(first, name=first.name or person.name)
    notes.append(
        message % {"row": person.row, "first": first.row, "email": person.email, "name": person.name}
    )


def _quoting(row: Row, text: str) -> dict[str, object]:
    return {"row": row.number, "text": Truncator(text).chars(60)}
