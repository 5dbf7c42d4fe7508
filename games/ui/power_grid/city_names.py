"""The cities' names in each language, read from `names/<language>.toml`. See docs/maps.md."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

from django.utils.translation import get_language

NAMES = Path(__file__).parent / "names"
MAY_BREAK = "|"
ANY_NUMBER = "#"


@cache
def languages() -> list[str]:
    return sorted(file.stem for file in NAMES.glob("*.toml"))


@cache
def load_names(language: str | None) -> Mapping[str, str]:
    """By the usual name, as the translator wrote them."""
    if language not in languages():
        return {}
    return tomllib.loads((NAMES / f"{language}.toml").read_text(encoding="utf-8-sig"))


def city_name(usual: str, language: str | None = None) -> str:
    """What a city is called in a language: by default the reader's."""
    return _written(usual, language or get_language()).replace(MAY_BREAK, "")


def _written(usual: str, language: str | None) -> str:
    names = load_names(language)
    stem, _, number = usual.rpartition(" ")
    if usual not in names and number.isdecimal() and (pattern := names.get(f"{stem} {ANY_NUMBER}")):
        return pattern.replace(ANY_NUMBER, number)
    return names.get(usual, usual)


def ways_to_write(usual: str, language: str | None) -> list[tuple[str, ...]]:
    """The name in one line, and then in two at each place where it may break."""
    written = _written(usual, language)
    ways: list[tuple[str, ...]] = [(written,)]
    for gap in re.finditer(r"(?<=[^.])[ |-](?=.)", written):
        first, second = written[: gap.end()].rstrip(), written[gap.end() :]
        hyphen = "-" if gap[0] == MAY_BREAK and not is_square(second[0]) else ""
        ways.append((first + hyphen, second))
    return [tuple(line.replace(MAY_BREAK, "") for line in lines) for lines in ways]


def is_square(letter: str) -> bool:
    """Whether it is 1 em wide, as Chinese and Korean characters are."""
    return unicodedata.east_asian_width(letter) in "WF"


def alphabetical(names: Iterable[str]) -> list[str]:
    return sorted(names, key=_place_in_alphabet)


def _place_in_alphabet(name: str) -> bytes:
    name = re.sub(r"\d+", lambda number: number[0].zfill(4), name)  # 9 before 10
    letters = (letter for letter in unicodedata.normalize("NFD", name) if not unicodedata.combining(letter))
    # This encoding keeps the alphabets in order, and the common Chinese characters in that of their pinyin.
    return unicodedata.normalize("NFC", "".join(letters)).casefold().encode("gb18030")
