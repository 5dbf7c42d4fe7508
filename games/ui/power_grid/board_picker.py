"""The boards as cards to choose from."""

from collections.abc import Collection
from dataclasses import dataclass

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.engines.power_grid.boards import BOARDS, latest_rules
from games.engines.power_grid.rules import Rules
from games.ui.power_grid import drawing
from games.ui.power_grid.city_names import alphabetical
from games.ui.protocol import Context

ORIGINALS = 2  # the boards of the base game, which come first
SHELVES = {
    "all": _("All"),
    "first": _("Good first boards"),
    "twist": _("New twists"),
    "unplayed": _("Not yet played"),
}


@dataclass(frozen=True)
class BoardCard:
    rules: Rules
    is_played: bool

    @property
    def name(self) -> str:
        return gettext(self.rules.name)

    @property
    def tagline(self) -> str:
        return gettext(line) if (line := self.rules.tagline or self.rules.summary) else ""

    @property
    def notes(self) -> str:
        """Not shown, but searched."""
        return " ".join(gettext(line) for line in (self.rules.summary, *self.rules.notes()) if line)

    @property
    def ground(self) -> drawing.Ground:
        return drawing.ground(self.rules.map, self.rules.map.region_ids)

    @property
    def shelves(self) -> list[str]:
        """A board has a twist if some turn on it needs a rule of its own."""
        return ["twist" if self.rules.special_phases else "first", *(() if self.is_played else ["unplayed"])]


def rules_on(board: str, edition: str = "") -> Rules:
    """In this edition if the board offers it, or else in its first."""
    offered = BOARDS[board].editions
    return latest_rules(board, edition if edition in offered else offered[0])


def context(played: Collection[str], edition: str = "") -> Context:
    cards = [BoardCard(rules_on(board, edition), board in played) for board in BOARDS]
    others = {card.name: card for card in cards[ORIGINALS:]}
    return {
        "board_cards": [*cards[:ORIGINALS], *map(others.__getitem__, alphabetical(others))],
        "shelves": {key: name for key, name in SHELVES.items() if played or key != "unplayed"},
    }
