"""Words for refusals that any game can raise: bad settings and bad record files."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.engines.protocol import EngineError

REASONS = {
    "bad_encoding": gettext_noop("The file is not text in UTF-8 or UTF-16."),
    "bad_json": gettext_noop("The file is not valid JSON at line %(line)s, column %(column)s: %(detail)s."),
    "bad_name": gettext_noop("%(place)s: a name is one line of up to %(limit)s characters."),
    "edition_not_offered": gettext_noop("This board is played in the Recharged edition only."),
    "flux_not_offered": gettext_noop("This board is played without the Flux Generator."),
    "never_dealt": gettext_noop("%(place)s has %(value)s, which is never dealt on this board."),
    "bad_region_code": gettext_noop("A region code for this board is %(digits)s digits, each 0 or 1."),
    "bad_value": gettext_noop("%(place)s: %(detail)s."),
    "empty": gettext_noop("%(place)s: the list is empty."),
    "huge_number": gettext_noop("The file holds a number with thousands of digits."),
    "incomplete": gettext_noop("The file is not a whole record: %(detail)s."),
    "later_format": gettext_noop(
        "format: the record has format %(format)s, from a later release. This one reads format %(known)s."
    ),
    "no_regions": gettext_noop("No region is chosen."),
    "not_a_record": gettext_noop("The file is JSON, but not a record: it must be one object in braces."),
    "order_incomplete": gettext_noop("setup.order must name each of the %(players)s seats."),
    "player_count": gettext_noop("players: the game takes %(least)s to %(most)s players, not %(count)s."),
    "region_count": gettext_noop("%(players)s players play on %(needed)s regions, not %(chosen)s."),
    "regions_apart": gettext_noop(
        "These regions are not connected: some of their cities cannot reach the others."
    ),
    "regions_chosen_and_picked": gettext_noop(
        "Either you choose the regions, or the players pick them in a draft. Clear one of the two."
    ),
    "repeated": gettext_noop("%(place)s: %(value)s is there twice."),
    "repeated_key": gettext_noop("The key “%(key)s” is there twice in one object."),
    "too_deep": gettext_noop("The file is nested more than %(limit)s levels deep."),
    "too_large": gettext_noop("The file is larger than the limit of %(limit)s MB."),
    "too_many_moves": gettext_noop("moves: there are %(count)s, and the limit is %(limit)s."),
    "too_often": gettext_noop("%(place)s: %(value)s is there %(count)s times, and the limit is %(limit)s."),
    "too_short": gettext_noop(
        "%(place)s: the list must have at least %(needed)s entries, and it has %(count)s."
    ),
    "unknown": gettext_noop("%(place)s: there is no “%(value)s”. Known are: %(known)s."),
    "unknown_format": gettext_noop(
        "format: there is no format %(format)s. This release reads format %(known)s."
    ),
    "unknown_revision": gettext_noop(
        "revision: this release knows the rules up to revision %(known)s, and not revision %(revision)s."
    ),
}


def explain(error: EngineError) -> str:
    return fill(_(REASONS[error.code]), error.values)


def fill(sentence: str, values: Mapping[str, Any]) -> str:
    return sentence % {name: _shown(value) for name, value in values.items()}


def _shown(value: object) -> str:
    """Values may come from a stranger's file: keep them short, and keep control codes from a terminal."""
    if isinstance(value, list):
        return ", ".join(map(_shown, value))
    return _short_and_printable(str(value)[:1000])


@lru_cache(maxsize=1024)  # a map in the building turn explains each city that is closed
def _short_and_printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else "?" for letter in Truncator(text).chars(120, "…"))
