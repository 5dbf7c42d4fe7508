"""Tiles, parks and the notebook, as the templates draw them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.engines.dunkelflaute import View
from games.engines.dunkelflaute.notebook import BUDGETS, FIRST_HOUSES, PRICES
from games.engines.dunkelflaute.slots import SLOTS, Slot
from games.engines.dunkelflaute.state import Filled, Player, Visit
from games.engines.dunkelflaute.tiles import TILES, Park, capacity
from games.ui.dunkelflaute import words
from games.ui.lists import listed
from games.ui.protocol import Seat

# Each has a colour. The tiles that give dice are one more family.
FAMILIES = {
    "water": "hydro-dam tidal-barrage wave-farm run-of-river-plant tidal-stream-turbine mountain-cascade",
    "wind": "offshore-wind-farm onshore-wind-farm kite-turbine floating-wind-farm",
    "sun": "solar-farm rooftop-solar solar-tower",
    "fire": "coal-plant gas-turbine diesel-generators combined-cycle-plant",
    "growth": "biogas-digester wood-chip-plant waste-incinerator",
    "core": "nuclear-plant geothermal-plant",
}
FAMILY_OF = {tile: family for family, tiles in FAMILIES.items() for tile in tiles.split()}


@dataclass(frozen=True)
class SlotFace:
    kind: str
    tile: int
    number: int
    filled: Filled | None = None

    @property
    def slot(self) -> Slot:
        return SLOTS[self.kind]

    @property
    def marks(self) -> list[str]:
        """What stands in each empty box."""
        slot = self.slot
        return {
            "any": [""],
            "even": ["2·4·6"],
            "same": ["A"] * slot.dice,
            "run": ["n", "+1", "+2"][: slot.dice],
            "sum": [str(slot.n)] if slot.dice == 1 else [""] * slot.dice,
            "at_most": [f"1–{slot.n}"],
            "at_least": [f"{slot.n}–6"],
        }[slot.need]

    @property
    def total(self) -> int | None:
        return self.slot.n if self.slot.need == "sum" and self.slot.dice > 1 else None

    @property
    def energy(self) -> str:
        slot, filled = self.slot, self.filled
        if slot.late_roll:
            return str(filled.late_roll) if filled and filled.late_roll else "1–6"
        if slot.face_energy:
            return str(filled.faces[0]) if filled else f"1–{slot.n}"
        return str(slot.energy)

    @property
    def new_dice(self) -> tuple[int, ...]:
        """A 0 is a die to be rolled."""
        return self.slot.gives + (0,) * self.slot.rolls

    @property
    def label(self) -> str:
        if not self.filled:
            return words.slot(self.kind)
        values = {"slot": words.slot(self.kind), "dice": listed(self.filled.faces)}
        return _("%(slot)s (filled with %(dice)s)") % values


@dataclass(frozen=True)
class Card:
    key: str
    at: int = 0
    housed: int = 0
    visit: Visit | None = None

    @property
    def name(self) -> str:
        return words.tile(self.key)

    @property
    def family(self) -> str:
        return FAMILY_OF.get(self.key, "storage")

    @property
    def spaces(self) -> list[bool]:
        return [space < self.housed for space in range(TILES[self.key].houses)]

    @property
    def room(self) -> str:
        return words.spaces(TILES[self.key].houses)

    @property
    def slots(self) -> list[SlotFace]:
        return [
            SlotFace(kind, self.at, number, self.visit.on((self.at, number)) if self.visit else None)
            for number, kind in enumerate(TILES[self.key].slots)
        ]

    @property
    def label(self) -> str:
        return ". ".join([self.name, self.room, *(slot.label for slot in self.slots)])


def cards(park: Park, houses: int, visit: Visit | None = None) -> list[Card]:
    """Houses are a count (D6); they are drawn on the oldest tiles."""
    return [Card(key, at, houses - capacity(park[:at]), visit) for at, key in enumerate(park)]


@dataclass(frozen=True)
class ParkRow:
    seat: Seat
    player: Player
    shown: Visit | None  # whose dice lie on the tiles
    is_first: bool
    status: str

    @property
    def in_overtime(self) -> bool:
        return bool(self.seat.place and self.shown != self.player.last)

    @property
    def houses(self) -> int:
        return (self.shown or self.player).houses

    @property
    def capacity(self) -> int:
        return capacity((self.shown or self.player).park)

    @property
    def cards(self) -> list[Card]:
        return cards((self.shown or self.player).park, self.houses, self.shown)


def park_rows(view: View, seats: Sequence[Seat]) -> list[ParkRow]:
    """From the reader's seat on. Between productions, the dice of the last review stay on the tiles."""
    rows = [
        ParkRow(
            seat,
            player,
            visit or (None if view.phase == "production" else player.last),
            seat.number == view.first and view.phase in ("auction", "production"),
            _status(view, seat.number),
        )
        for seat, player, visit in zip(seats, view.players, view.visits, strict=True)
    ]
    return rows[view.seat or 0 :] + rows[: view.seat or 0]


def _status(view: View, seat: int) -> str:
    if view.phase == "auction":
        return _("to bid") if seat in view.to_move else ""
    if seat in view.to_move:
        return _("playing")
    return pgettext("a player", "finished") if view.phase == "production" else ""


def offer(view: View, seats: Sequence[Seat]) -> list[tuple[Card, Seat | None, int]]:
    """Each tile, with who has bid what on it."""
    return [
        (Card(tile, at), seats[claim.seat] if claim else None, claim.disc if claim else 0)
        for at, (tile, claim) in enumerate(zip(view.offer, view.claims, strict=True))
    ]


def notebook(rows: Collection[ParkRow] = ()) -> dict[str, list[tuple[object, ...]]]:
    """Both tracks, with the seats that stand on each field."""
    return {
        "houses": [
            (house, PRICES.get(house), [row.seat for row in rows if row.houses == house])
            for house in (FIRST_HOUSES, *PRICES)
        ],
        "budgets": [
            (_span(scores), discs, [row.seat for row in rows if row.player.score in scores])
            for scores, discs in BUDGETS.items()
        ],
    }


def _span(scores: range) -> str:
    return f"{scores[0]}–{scores[-1]}" if len(scores) > 1 else str(scores[0])
