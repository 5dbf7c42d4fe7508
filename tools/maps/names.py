"""The ways to set a city's name, measured in the site's font."""

import math
from functools import cache
from pathlib import Path
from typing import NamedTuple

from fontTools.ttLib import TTFont

from games.ui.power_grid.city_names import ways_to_write
from games.ui.power_grid.layout import FONT_SIZE, LINE_HEIGHT

FONTS = Path(__file__).parents[2] / "static" / "vendor" / "fira-sans-condensed"
FONT_FILES = ("cyrillic-500.woff2", "latin-ext-500.woff2", "latin-500.woff2")
WIDEST_UNBROKEN = 62  # a name about as wide as its capsule gains nothing from a second line


class Wording(NamedTuple):
    lines: tuple[str, ...]
    width: int
    height: int


@cache
def advances() -> dict[str, float]:
    found = {}
    for file in FONT_FILES:
        font = TTFont(FONTS / file)
        for code, glyph in font.getBestCmap().items():
            found[chr(code)] = font["hmtx"][glyph][0] * FONT_SIZE / font["head"].unitsPerEm
    return found


def advance(letter: str) -> float:
    """A letter that the font lacks comes from the device's, and is given a whole em."""
    return advances().get(letter, FONT_SIZE)


def measure(*lines: str) -> Wording:
    width = max(sum(advance(letter) for letter in line) for line in lines)
    return Wording(lines, math.ceil(width), LINE_HEIGHT * len(lines))


def wordings(name: str, language: str | None) -> list[Wording]:
    """The name in one line and, if it is long, in the narrowest two."""
    whole, *broken = (measure(*lines) for lines in ways_to_write(name, language))
    if whole.width <= WIDEST_UNBROKEN or not broken:
        return [whole]
    return [whole, min(broken, key=lambda wording: wording.width)]
