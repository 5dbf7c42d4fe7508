"""Guess which columns have the names."""

import re
from itertools import product

from django.utils.text import slugify
from django.utils.translation import gettext as _

from games.leagues.roster.cells import Row, letter, mailbox
from games.leagues.roster.headings import Heading

WHOLE_NAMES = (
    (Heading.FULL_NAME,),
    (Heading.FIRST_NAME, Heading.LAST_NAME),
    (Heading.FIRST_NAME, Heading.NAME),
    (Heading.NAME, Heading.LAST_NAME),
    (Heading.NAME,),
)
STOPGAPS = (Heading.PLAYER, Heading.SOME_NAME, Heading.FIRST_NAME, Heading.LAST_NAME, Heading.NICKNAME)
# What a form writes for someone who has not signed in.
ANONYMOUS = re.compile(
    r"(?:utilisateur |utilisatrice )?(?:anonym(?:ous|e[rs]?)?|аноним\w*|匿名\w*|익명\w*)"
    r"(?: (?:user|response|benutzer|пользователь|사용자))?",
    re.I,
)


def name_in(row: Row, column: int) -> str:
    return "" if ANONYMOUS.fullmatch(row[column]) else row[column]


def name_columns(
    people: list[Row], headings: list[Heading | None], address: int, notes: list[str]
) -> list[int]:
    """One, or the given and the family name, or none."""
    return _by_heading(people, headings, address) or _by_content(people, bool(headings), address, notes)


def _by_heading(people: list[Row], headings: list[Heading | None], address: int) -> list[int]:
    """Of the columns that are headed as names, those that give the most people a name of their own."""
    usable = [
        at
        for at, kind in enumerate(headings)
        if kind and at != address and any(name_in(row, at) and "@" not in row[at] for row in people)
    ]
    kinds = {at: Heading.FULL_NAME if _is_whole(people, headings, at) else headings[at] for at in usable}

    def headed(kind: Heading) -> list[int]:
        return [at for at in usable if kinds[at] == kind]

    def names(columns: tuple[int, ...]) -> list[str]:
        return [name for row in people if (name := "".join(name_in(row, at) for at in columns))]

    whole = [columns for parts in WHOLE_NAMES for columns in product(*(headed(kind)[:2] for kind in parts))]
    found = sorted(whole, key=lambda columns: -len(names(columns)))
    for kind in STOPGAPS:
        found += [(at,) for at in sorted(headed(kind), key=lambda at: _is_one_word(people, at))]
    are_several = len({row[address].lower() for row in people}) > 1
    found.sort(key=lambda columns: are_several and len(each := names(columns)) > 1 and len(set(each)) == 1)
    return list(found[0]) if found else []


def _is_whole(people: list[Row], headings: list[Heading | None], column: int) -> bool:
    """Whether a column headed "Name" repeats the given or the family name, and so is not the other part."""
    parts = [at for at, kind in enumerate(headings) if kind in (Heading.FIRST_NAME, Heading.LAST_NAME)]
    repeats = (any(row[at] in row[column].split() for at in parts) and " " in row[column] for row in people)
    return headings[column] == Heading.NAME and sum(repeats) * 2 > len(people)


def _by_content(people: list[Row], has_header: bool, address: int, notes: list[str]) -> list[int]:
    width = max((len(row.cells) for row in people), default=0)
    texts = [
        at for at in range(width) if at != address and _holds_names([name_in(row, at) for row in people])
    ]
    if not texts or all((named := mailbox(row[address])) and named[0] for row in people):
        return []
    echoed = [at for at in texts if _is_echoed(people, at, address)]
    if has_header and not echoed:
        notes.append(_("No column is headed “Name”, so no names were read."))
        return []
    first = (echoed or texts)[0]
    is_split = first + 1 in texts and all(_is_one_word(people, at) for at in (first, first + 1))
    names = [first, first + 1] if is_split and (len(texts) == 2 or first + 1 in echoed) else [first]
    if len(texts) > 1:
        message = _("No column is headed “Name”, so names were read from: %(columns)s. Check them.")
        notes.append(message % {"columns": ", ".join(map(letter, names))})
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
