"""Read the names and addresses in an organiser's spreadsheet."""

from dataclasses import dataclass

import chardet
from django.utils.translation import gettext as _

from games.leagues.roster.columns import find_columns
from games.leagues.roster.decoding import decode
from games.leagues.roster.people import Person, read_people
from games.leagues.roster.problems import MAX_BYTES, MAX_ROWS, BadRoster, capped, wrong_kind
from games.leagues.roster.text import text_rows

__all__ = ["MAX_BYTES", "MAX_ROWS", "BadRoster", "Person", "Roster", "read_roster"]

OLD_EXCEL = b"\xd0\xcf\x11\xe0"  # also the wrapping of a workbook with a password
MARKUP = (b"{\\rtf", b"<?xml", b"<html", b"<!DOCTYPE")


@dataclass(frozen=True)
class Roster:
    people: list[Person]
    notes: list[str]


def read_roster(content: bytes) -> Roster:
    """The people in a CSV or xlsx file, each once. Raises `BadRoster` rather than lose one."""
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
        rows = text_rows(decode(content, notes))
    else:
        raise wrong_kind()
    people = read_people(rows, find_columns(rows, notes), notes)
    return Roster(people, capped(notes))
