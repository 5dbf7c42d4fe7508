"""The rows of an xlsx workbook."""

import io
import warnings
from collections.abc import Iterator
from typing import Any
from zipfile import ZipFile

from django.utils.translation import gettext as _
from openpyxl.packaging.relationship import get_dependents, get_rels_path
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.cell import coordinate_to_tuple
from openpyxl.worksheet._reader import WorkSheetParser

from games.leagues.roster.cells import Row, filled_rows
from games.leagues.roster.problems import MAX_COLUMNS, BadRoster, wrong_kind

# A few kilobytes of zip can hold minutes of parsing, so the parts are measured first.
MAX_UNPACKED = 20 * 1024 * 1024
MAX_ELEMENTS = 350_000  # a cell of text takes three or four
MAX_SHEET_ROWS = 50_000  # in all sheets, with those that are only formatted


def workbook_rows(content: bytes, notes: list[str]) -> list[Row]:
    """The first visible sheet that has addresses."""
    try:
        with warnings.catch_warnings(action="ignore"):
            sheets = dict(_sheets(content))
    except BadRoster:
        raise
    except Exception as error:  # zipfile and openpyxl raise all kinds for a damaged file
        raise BadRoster(_("The workbook is damaged. Save it again as xlsx or CSV.")) from error
    titles = [title for title, rows in sheets.items() if any("@" in row.text for row in rows)]
    for title in titles[1:]:
        message = _("Only the sheet “%(read)s” was read. The sheet “%(other)s” also has addresses.")
        notes.append(message % {"read": titles[0], "other": title})
    return sheets[titles[0]] if titles else next(filter(None, sheets.values()), [])


def _sheets(content: bytes) -> Iterator[tuple[str, list[Row]]]:
    """`load_workbook` either drops links or fills in every cell of a range, so this uses its parts."""
    reader: Any = ExcelReader(io.BytesIO(content), keep_links=False)
    with reader.archive as archive:
        _measure(archive)
        reader.read_manifest()
        reader.read_strings()
        reader.read_workbook()
        titles = {
            link.target: tab.name for tab, link in reader.parser.find_sheets() if tab.state == "visible"
        }
        for path, title in titles.items():
            yield title, filled_rows(_lines(archive, path, reader.shared_strings))


def _measure(archive: ZipFile) -> None:
    if "xl/workbook.xml" not in archive.namelist():
        raise wrong_kind()
    if sum(part.file_size for part in archive.infolist()) <= MAX_UNPACKED:
        xml = b"".join(map(archive.read, archive.infolist()))
        if xml.count(b"<") - xml.count(b"</") <= MAX_ELEMENTS and xml.count(b"<row") <= MAX_SHEET_ROWS:
            return
    raise BadRoster(_("The workbook is too large to read. Copy the names and addresses into a new one."))


def _lines(archive: ZipFile, path: str, strings: list[str]) -> Iterator[tuple[int, list[str]]]:
    with archive.open(path) as source:
        parser = WorkSheetParser(source, strings, data_only=True)
        rows = {
            number: values
            for number, cells in parser.parse()
            if (values := {cell["column"]: str(cell["value"]) for cell in cells if cell["value"] is not None})
        }
    for (number, column), target in _mail_links(path, parser, archive):
        values = rows.get(number, {})
        if column in values and not any("@" in value for value in values.values()):
            values[column] += f" <{target.partition('?')[0]}>"
    width = min(max(map(max, rows.values()), default=0), MAX_COLUMNS)
    for number, values in rows.items():
        beyond = [value for column, value in values.items() if column > width]
        yield number, [values.get(column, "") for column in range(1, width + 1)] + beyond


def _mail_links(path: str, parser: Any, archive: ZipFile) -> Iterator[tuple[tuple[int, int], str]]:
    links: str = get_rels_path(path)  # type: ignore[no-untyped-call]
    if links in archive.namelist():
        targets = {link.Id: link.Target for link in get_dependents(archive, links)}
        for link in parser.hyperlinks.hyperlink:
            if (target := targets.get(link.id, "")).lower().startswith("mailto:"):
                yield coordinate_to_tuple(link.ref.partition(":")[0]), target
