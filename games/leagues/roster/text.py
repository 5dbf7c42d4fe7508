"""The rows of a CSV file, whatever its separator."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from django.utils.translation import gettext as _

from games.leagues.roster.address_list import address_list
from games.leagues.roster.cells import Row, filled_rows, mailbox, tidy
from games.leagues.roster.headings import Heading, heading
from games.leagues.roster.problems import BadRoster

WHOLE_LINES = "\0"
SEPARATORS = (WHOLE_LINES, "\t", ";", ",", "|", "，", "；", ":")
DECLARED = re.compile(r'"?sep=([^"\r\n]?)"?[,;\t]*(?=[\r\n])', re.I)
SAMPLE_CHARACTERS = 20_000  # characters


def text_rows(text: str) -> list[Row]:
    if declared := DECLARED.match(text):
        text = text[declared.end() :]
        if declared[1]:
            return filled_rows(_lines(text, declared[1]))
    if listed := address_list(text):
        return filled_rows(listed)
    sample = text.lstrip()[:SAMPLE_CHARACTERS]
    separator = max(SEPARATORS, key=lambda separator: _fit(sample, separator))
    aligned = re.sub(" {2,}", "\t", sample)
    if _fit(aligned, "\t") > _fit(sample, separator):  # columns lined up with spaces
        text, separator = re.sub(" {2,}", "\t", text), "\t"
    rows = filled_rows(_lines(text, separator))
    if len(rows) == 1 and all(map(mailbox, filter(None, rows[0].cells))):  # a row of a spreadsheet, say
        return [Row(rows[0].number, [cell]) for cell in rows[0].cells if cell]
    return rows


def _reader(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=separator != " ")


def _fit(sample: str, separator: str) -> int:
    """How well a separator sets addresses and headings apart. docs/rosters.md says why no sniffer is used."""
    fit = 0
    for cells in islice(filter(any, _reader(sample, separator)), 50):
        cells = [tidy(cell) for cell in cells]
        mailboxes = [found for cell in cells if (found := mailbox(cell))]
        fit += max((1 if name else 2 for name, _address in mailboxes), default=0)
        if len(cells) > 1 and not mailboxes and Heading.EMAIL in map(heading, cells):
            fit += 1
    return fit


def _lines(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    number = 0
    try:
        for number, cells in enumerate(_reader(text, separator), 1):
            if any(_holds_rows(cell, separator) for cell in cells):
                raise _open_quote(number)
            yield number, cells
    except csv.Error:
        message = _("Row %(row)d is too long to read. Look for a quotation mark that is never closed.")
        raise BadRoster(message % {"row": number + 1}) from None


def _holds_rows(cell: str, separator: str) -> bool:
    return "@" in cell and any(
        mailbox(tidy(part)) for line in cell.strip().splitlines()[1:] for part in line.split(separator)
    )


def _open_quote(row: int) -> BadRoster:
    message = _("Row %(row)d runs on into another address. Look for a quotation mark that is never closed.")
    return BadRoster(message % {"row": row})
