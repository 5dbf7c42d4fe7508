"""The ways to set a city's name, measured in the site's font."""

import math
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from fontTools.ttLib import TTFont

from games.ui.power_grid.layout import LINE_HEIGHT

FONTS = Path(__file__).parents[2] / "static" / "vendor" / "fira-sans-condensed"
FONT_FILES = ("latin-ext-500.woff2", "latin-500.woff2")
FONT_SIZE = 13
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


def measure(*lines: str) -> Wording:
    width = max(sum(advances()[letter] for letter in line) for line in lines)
    return Wording(lines, math.ceil(width), LINE_HEIGHT * len(lines))


def wordings(name: str) -> list[Wording]:
    """The name in one line and, if it is long, in the narrowest two."""
    whole = measure(name)
    breaks = [match.end() for match in re.finditer(r"(?<!\.)[ -]", name)]
    if whole.width <= WIDEST_UNBROKEN or not breaks:
        return [whole]
    broken = (measure(name[:end].rstrip(), name[end:]) for end in breaks)
    return [whole, min(broken, key=lambda wording: wording.width)]
