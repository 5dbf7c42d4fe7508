"""Read the names and addresses in an organiser's spreadsheet."""

from dataclasses import dataclass

import chardet
from django.utils.translation import gettext as _

from games.leagues.roster.cells import Row
from games.leagues.roster.columns import Choice, Columns, find_columns
from games.leagues.roster.decoding import decode
from games.leagues.roster.people import Person, read_people
from games.leagues.roster.problems import MAX_BYTES, MAX_ROWS, BadRoster, capped, wrong_kind
from games.leagues.roster.text import text_rows
from games.leagues.roster.vcard import card_rows, is_vcard

__all__ = [
    "MAX_BYTES",
    "MAX_ROWS",
    "BadRoster",
    "Choice",
    "Person",
    "Roster",
    "Sheet",
    "read_roster",
    "read_sheet",
]

OLD_EXCEL = b"\xd0\xcf\x11\xe0"  # also the wrapping of a workbook with a password
MARKUP = (b"{\\rtf", b"<?xml", b"<html", b"<!DOCTYPE")


@dataclass(frozen=True)
class Roster:
    people: list[Person]
    notes: list[str]
    columns: Columns
    faults: list[str]  # of single rows; other columns may mend them


@dataclass(frozen=True)
class Sheet:
    """A file's cells, before anything is made of them."""

    rows: list[Row]
    notes: list[str]

    def read(self, choice: Choice) -> Roster:
        notes = list(self.notes)
        columns = find_columns(self.rows, choice, notes)
        people, faults = read_people(self.rows, columns, notes)
        if not (people or faults):
            raise BadRoster(_("The file lists nobody."))
        if choice.skips_faulty and people and faults:
            notes.insert(0, _("Faulty rows left out: %(count)d.") % {"count": len(faults)})
            notes, faults = notes + faults, []
        return Roster(people, capped(notes), columns, faults)


def read_roster(content: bytes, choice: Choice | None = None) -> Roster:
    """The people in a CSV, xlsx or vCard file, each once. Raises `BadRoster` rather than lose one."""
    roster = read_sheet(content).read(choice or Choice())
    if roster.faults:
        raise BadRoster(*roster.faults)
    return roster


def read_sheet(content: bytes) -> Sheet:
    if len(content) > MAX_BYTES:
        raise BadRoster(_("The file is larger than %(limit)d MB.") % {"limit": MAX_BYTES // 1024**2})
    if content.startswith(OLD_EXCEL):
        raise BadRoster(
            _("This is an xls file, or has a password. Save it as xlsx or CSV, without a password.")
        )
    notes: list[str] = []
    kind = chardet.detect(content[:64])["mime_type"] or ""
    if kind == "application/zip" or kind.startswith("application/vnd."):
        from games.leagues.roster.workbook import workbook_rows  # openpyxl takes 20 MB, so only if needed

        rows = workbook_rows(content, notes)
    elif kind in ("text/plain", "application/octet-stream") and not content.startswith(MARKUP):
        text = decode(content, notes)
        rows = card_rows(text) if is_vcard(text) else text_rows(text)
    else:
        raise wrong_kind()
    return Sheet(rows, notes)
