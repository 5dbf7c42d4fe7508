"""The names and addresses in a vCard file, which is all that Apple's address book exports."""

import quopri
import re

from games.leagues.roster.cells import SEVERAL, Row, filled_rows

BEGIN = re.compile(r"^BEGIN:VCARD\b", re.I | re.M)
# A long line goes on after a space, or in version 2.1 after an equals sign.
FOLD = re.compile(r"\n[ \t]|=\n(?==)")
PROPERTY = re.compile(r"^(?:\w+\.)?(FN|N|EMAIL)(;[^:\n]*)?:(.*)", re.I | re.M)


def is_vcard(text: str) -> bool:
    return bool(BEGIN.match(text.lstrip()))


def card_rows(text: str) -> list[Row]:
    """A header, and a row for each card."""
    cards = BEGIN.split(FOLD.sub("", "\n".join(text.lstrip().splitlines())))[1:]
    return filled_rows(enumerate([["Name", "Email"], *map(_cells, cards)], 1))


def _cells(card: str) -> list[str]:
    values: dict[str, list[str]] = {"FN": [], "N": [], "EMAIL": []}
    for name, parameters, value in PROPERTY.findall(card):
        is_quoted = "QUOTED-PRINTABLE" in parameters.upper()
        values[name.upper()].append(
            quopri.decodestring(value.encode()).decode(errors="replace") if is_quoted else value
        )
    given_first = [" ".join(name.split(";")[1::-1]) for name in values["N"]]
    name = next(filter(str.strip, values["FN"] + given_first), "")
    return [re.sub(r"\\([,;\\])", r"\1", name), SEVERAL.join(filter(str.strip, values["EMAIL"]))]
