"""The rows of an xlsx workbook."""

import io
import warnings
from collections.abc import Iterator
from typing import Any
from zipfile import ZipFile

from defusedxml.ElementTree import iterparse
from django.utils.translation import gettext as _
from openpyxl.packaging.relationship import get_dependents, get_rels_path
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.cell import coordinate_to_tuple
from openpyxl.utils.escape import unescape
from openpyxl.xml.constants import REL_NS, SHEET_MAIN_NS

from games.leagues.roster.cells import Row, filled_rows
from games.leagues.roster.problems import MAX_COLUMNS, BadRoster, wrong_kind

# A few kilobytes of zip can hold minutes of parsing, so the parts are measured first.
MAX_UNPACKED_BYTES = 20 * 1024 * 1024
MAX_ELEMENTS = 350_000  # a cell of text takes three or four
MAX_SHEET_ROWS = 50_000  # in all sheets, with those that are only formatted
MAX_CELLS = 5_000_000  # in all sheets, with the empty ones above and to the left of a filled one

STRICT_NAMES = {
    "http://purl.oclc.org/ooxml/spreadsheetml/main": SHEET_MAIN_NS,
    "http://purl.oclc.org/ooxml/officeDocument/relationships": REL_NS,
}

Cells = dict[int, dict[int, str]]  # by row and column, from 1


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
    """A workbook that is not read-only fills in every cell of a merged range. One that is has no links."""
    reader: Any = ExcelReader(_as_transitional(content), read_only=True, data_only=True, keep_links=False)
    with reader.archive as archive:
        reader.read()
        paths = {tab.name: link.target for tab, link in reader.parser.find_sheets()}
        visible = [sheet for sheet in reader.wb.worksheets if sheet.sheet_state == "visible"]
        for sheet, cells in zip(visible, _cells(visible), strict=True):
            yield sheet.title, filled_rows(_lines(cells, _mail_links(archive, paths[sheet.title])))


def _as_transitional(content: bytes) -> io.BytesIO:
    """Excel's "Strict Open XML" has other names for the same things, which openpyxl does not know."""
    with ZipFile(io.BytesIO(content)) as archive, ZipFile(file := io.BytesIO(), "w") as copy:
        _measure(archive)
        for name in set(archive.namelist()):
            part = archive.read(name)
            for strict, usual in STRICT_NAMES.items():
                part = part.replace(strict.encode(), usual.encode())
            copy.writestr(name, part)
    return file


def _measure(archive: ZipFile) -> None:
    if "xl/workbook.xml" not in archive.namelist():
        raise wrong_kind()
    if sum(part.file_size for part in archive.infolist()) <= MAX_UNPACKED_BYTES:
        xml = b"".join(map(archive.read, archive.infolist()))
        if xml.count(b"<") - xml.count(b"</") <= MAX_ELEMENTS and xml.count(b"<row") <= MAX_SHEET_ROWS:
            return
    raise _too_large()


def _too_large() -> BadRoster:
    return BadRoster(_("The workbook is too large to read. Copy the names and addresses into a new one."))


def _cells(sheets: list[Any]) -> Iterator[Cells]:
    seen = 0
    for sheet in sheets:
        sheet.reset_dimensions()  # some programs state a wrong size
        cells: Cells = {}
        for number, row in enumerate(sheet.iter_rows(values_only=True), 1):
            if (seen := seen + 1 + len(row)) > MAX_CELLS:
                raise _too_large()
            if values := {column: _text(value) for column, value in enumerate(row, 1) if value is not None}:
                cells[number] = values
        yield cells


def _text(value: object) -> str:
    """Excel writes a carriage return as `_x000D_`. An emoji in that form comes in two halves."""
    return unescape(str(value)).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _lines(rows: Cells, links: Iterator[tuple[tuple[int, int], str]]) -> Iterator[tuple[int, list[str]]]:
    for (number, column), target in links:
        values = rows.get(number, {})
        if column in values and not any("@" in value for value in values.values()):
            values[column] += f" <{target.partition('?')[0]}>"
    width = min(max(map(max, rows.values()), default=0), MAX_COLUMNS)
    for number, values in rows.items():
        beyond = [value for column, value in values.items() if column > width]
        yield number, [values.get(column, "") for column in range(1, width + 1)] + beyond


def _mail_links(archive: ZipFile, path: str) -> Iterator[tuple[tuple[int, int], str]]:
    links: str = get_rels_path(path)  # type: ignore[no-untyped-call]
    if links not in archive.namelist():
        return
    targets = {link.Id: link.Target for link in get_dependents(archive, links)}
    with archive.open(path) as source:
        for _event, element in iterparse(source):
            target = targets.get(element.get(f"{{{REL_NS}}}id"), "")
            if element.tag == f"{{{SHEET_MAIN_NS}}}hyperlink" and target.lower().startswith("mailto:"):
                yield coordinate_to_tuple(element.get("ref").partition(":")[0]), target
            element.clear()
