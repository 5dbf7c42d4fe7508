"""What a board has to tell its players, in forms that pages show without knowing the board.

Every text is marked for translation, and untranslated.
"""

from collections.abc import Mapping
from typing import NamedTuple


class Note(NamedTuple):
    wording: str
    values: Mapping[str, object] = {}
    is_warning: bool = False


class Gauge(NamedTuple):
    """A row of spaces beside the markets, some of which hold a token."""

    name: str
    token: str  # the name of its icon
    labels: tuple[str, ...]  # one for each space
    filled: range
    reading: Note  # a few words
    about: Note  # a sentence
    marked: int | None = None  # the space that matters most
    demand: int | None = None  # the tokens that it loses in each round of this Step


class SpecialHouseWords(NamedTuple):
    """How pages speak of a board's special house."""

    choose: str  # the label of the list in which the player picks its city
    price: str  # beside its price
    built: str  # in the log; has `name`, `cities`, `price` and the special house's `city`
    hint: str  # has `cities` and `city`
    held: str  # beside a player who has one
    unasked: str  # a warning, where the rules make a house special that the player only ticked


class SaleWords(NamedTuple):
    """How pages speak of what a board lets players sell with their run (`Power.sell`)."""

    goods: str  # a heading, and a term of a sum
    hold_back: str  # the label of that choice
    holding_back: str  # in a list of orders
