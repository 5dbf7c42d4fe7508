"""The rows of an xlsx workbook."""

import io
import warnings
from collections.abc import Iterator
from typing import Any
from zipfile import ZipFile

from django.utils.translation import gettext as _
from openpyxl import load_workbook
from openpyxl.packaging.relationship import get_dependents, get_rels_path
from openpyxl.utils.cell import coordinate_to_tuple
from openpyxl.worksheet._reader import WorkSheetParser

from games.leagues.roster.cells import Row, filled_rows
from games.leagues.roster.problems import MAX_COLUMNS, BadRoster

# A few kilobytes of zip can hold minutes of parsing, so the parts are measured first.
MAX_UNPACKED = 20 * 1024 * 1024
MAX_TAGS = 600_000  # 5,000 rows of 30 columns have about 500,000
MAX_OTHER_TAGS = 50_000  # styles and the like, which are slower to read


def workbook_rows(content: bytes, notes: list[str]) -> list[Row]:
    """The first visible sheet that has addresses."""
    try:
        with ZipFile(io.BytesIO(content)) as archive, warnings.catch_warnings(action="ignore"):
            _measure(archive)
            book = load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
            visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            sheets = {sheet.title: filled_rows(_lines(sheet, archive)) for sheet in visible}
    except BadRoster:
        raise
    except Exception as error:  # zipfile and openpyxl raise all kinds for a damaged file
        raise BadRoster(_("The workbook is damaged. Save it again as xlsx or CSV.")) from error
    titles = [title for title, rows in sheets.items() if any("@" in row.text for row in rows)]
    for title in titles[1:]:
        message = _("Only the sheet “%(read)s” was read. The sheet “%(other)s” also has addresses.")
        notes.append(message % {"read": titles[0], "other": title})
    return sheets[titles[0]] if titles else next(filter(None, sheets.values()), [])


def _measure(archive: ZipFile) -> None:
    names = archive.namelist()
    if "xl/workbook.xml" not in names:
        raise BadRoster(_("This kind of file cannot be read. Save the roster as xlsx or CSV."))
    if sum(part.file_size for part in archive.infolist()) <= MAX_UNPACKED:
        tags = {name: archive.read(name).count(b"<") for name in names if name.endswith((".xml", ".rels"))}
        other = tags.get("xl/styles.xml", 0) + tags["xl/workbook.xml"]
        if sum(tags.values()) <= 2 * MAX_TAGS and other <= MAX_OTHER_TAGS:  # a tag opens and closes
            return
    raise BadRoster(_("The workbook is too large to read. Copy the names and addresses into a new one."))


def _lines(sheet: Any, archive: ZipFile) -> Iterator[tuple[int, list[str]]]:
    """openpyxl's public readers either drop links or fill in every cell of a range, so this uses its parser."""
    with archive.open(sheet._worksheet_path) as source:
        parser = WorkSheetParser(source, sheet._shared_strings, data_only=True)
        rows = {
            number: values
            for number, cells in parser.parse()
            if (values := {cell["column"]: str(cell["value"]) for cell in cells if cell["value"] is not None})
        }
    for (number, column), target in _mail_links(sheet._worksheet_path, parser, archive):
        values = rows.get(number, {})
        if column in values and not any("@" in value for value in values.values()):
            values[column] += f" <{target.partition('?')[0]}>"
    width = min(max(map(max, rows.values()), default=0), MAX_COLUMNS)
    for number, values in rows.items():
        beyond = [value for column, value in values.items() if column > width]
        yield number, [values.get(column, "") for column in range(1, width + 1)] + beyond


def _mail_links(path: str, parser: Any, archive: ZipFile) -> Iterator[tuple[tuple[int, int], str]]:
    if get_rels_path(path) in archive.namelist():
        targets = {link.Id: link.Target for link in get_dependents(archive, get_rels_path(path))}
        for link in parser.hyperlinks.hyperlink:
            if (target := targets.get(link.id, "")).lower().startswith("mailto:"):
                yield coordinate_to_tuple(link.ref.partition(":")[0]), target
