"""The aids that can be opened at any time."""

from collections import Counter
from collections.abc import Sequence

from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from games.engines.dunkelflaute import View
from games.engines.dunkelflaute.slots import SLOTS
from games.engines.dunkelflaute.tiles import TILES
from games.ui.dunkelflaute import words
from games.ui.dunkelflaute.pieces import Card, SlotFace
from games.ui.protocol import Context, Seat, Sheet


def legend() -> Context:
    rows = [(SlotFace(kind, 0, 0), words.NEEDS[kind], words.reward(kind)) for kind in SLOTS]
    return {
        "energy_slots": [row for row in rows if not row[0].slot.makes_dice],
        "dice_slots": [row for row in rows if row[0].slot.makes_dice],
    }


def _slots(view: View, seats: Sequence[Seat], entered: QueryDict) -> Context:
    return legend()


def _tiles(view: View, seats: Sequence[Seat], entered: QueryDict) -> Context:
    left = Counter(view.unseen)
    return {"designs": [(Card(key), left[key]) for key in TILES]}


def _rules(view: View, seats: Sequence[Seat], entered: QueryDict) -> Context:
    return {}


SHEETS = {
    "slots": Sheet(_("Slots"), "games/dunkelflaute/sheets/slots.html", _slots),
    "tiles": Sheet(_("Tiles"), "games/dunkelflaute/sheets/tiles.html", _tiles),
    "rules": Sheet(_("Rules"), "games/dunkelflaute/sheets/rules.html", _rules),
}
