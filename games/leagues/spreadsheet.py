"""Standings as CSV. Its headings and numbers are the same in every language, for programs that read it."""

import csv
import io
import unicodedata
from collections.abc import Iterable

from games.leagues.standings import Table

HEADINGS = "division place player played wins seconds thirds share penalty points zone per_game".split()  # noqa: SIM905


def as_text(text: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    start = unicodedata.normalize("NFKC", text).lstrip()
    return f"'{text}" if start.startswith(("=", "+", "-", "@")) or text.startswith(("\t", "\r")) else text


def as_csv(tables: Iterable[Table]) -> str:
    file = io.StringIO()
    file.write("\N{ZERO WIDTH NO-BREAK SPACE}")  # without this mark, Excel misreads UTF-8
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)  # a semicolon must not split a name either
    writer.writerow(HEADINGS)
    for table in tables:
        writer.writerows(
            [
                as_text(str(table.division)),
                row.place or "",
                as_text(row.entrant.name),
                row.played,
                *row.podium,
                round(float(row.share), 4),
                row.penalty,
                int(row.points) if row.points.denominator == 1 else round(float(row.points), 2),
                row.zone if row.place else "withdrawn",
                round(float(row.average), 4),
            ]
            for row in table.rows
        )
    return file.getvalue()
