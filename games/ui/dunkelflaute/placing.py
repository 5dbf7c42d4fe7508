"""The form for placing dice. Ticked dice are a draft; a slot's button plays a partial move at once."""

from dataclasses import dataclass

from django.http import QueryDict
from django.utils.translation import gettext as _

from games.engines.dunkelflaute import Empty, Fill, Finish, IllegalMove, View, visits
from games.engines.dunkelflaute.notebook import discs_for
from games.engines.dunkelflaute.placing import best_placing
from games.engines.dunkelflaute.state import Die
from games.ui.dunkelflaute.pieces import Card, SlotFace, cards
from games.ui.lists import listed
from games.ui.turn import Doubt, Play, Turn


@dataclass(frozen=True)
class Target:
    face: SlotFace
    state: str  # "fits" the ticked dice, "open" to some in the hand, "taken", "locked" or "shut"

    @property
    def name(self) -> str:
        return f"slot-{self.face.tile}-{self.face.number}"


class PlaceTurn(Turn):
    key = "place"

    def __init__(self, view: View, entered: QueryDict | None) -> None:
        super().__init__(entered or QueryDict())
        assert view.seat is not None
        self.view, self.seat, self.visit = view, view.seat, view.visit
        self.ticked = [die for die in self.visit.hand if entered and str(die.id) in entered.getlist("dice")]
        self.move = Finish(self.seat)
        self.shortcuts = {"assist": Play()}
        self.tiles: list[tuple[Card, list[Target]]] = [
            (card, [Target(face, self._state(face)) for face in card.slots])
            for card in cards(self.visit.park, self.visit.houses, self.visit)
        ]
        self.late_rolls = len(self.visit.late_rolls)
        self.score = min(self.visit.energy, self.visit.houses)
        self.is_full = view.phase != "overtime" and self.score == self.visit.houses
        self.discs = "" if view.phase == "overtime" else listed(discs_for(self.score))
        useful = (
            slot
            for _place, slot in visits.fillable(self.visit)
            if not (slot.makes_dice and self.visit.filled)
        )
        self.can_place = not self.is_full and any(useful)
        self.button = _("Finish with %(energy)s energy") % {"energy": self.energy}
        self.does_nothing = self.can_place or not (self.visit.energy or self.late_rolls)
        if self.can_place:
            self.doubt = Doubt(_("Finish now? Some of your dice still fit a slot."), _("Yes, finish"))

    @property
    def energy(self) -> str:
        certain = self.visit.energy
        return (
            f"{certain + self.late_rolls}–{certain + 6 * self.late_rolls}"
            if self.late_rolls
            else str(certain)
        )

    def confirmed(self, button: str) -> Play | None:
        if button == "assist":
            if partial := best_placing(self.view):
                return Play(partial, next_partial=best_placing)
            self.warnings.append(_("Your dice cannot be placed any better."))
            return None
        for _card, targets in self.tiles:
            for target in targets:
                if target.name == button:
                    return self._partial(target.face)
        return super().confirmed(button)

    def _partial(self, face: SlotFace) -> Play | None:
        if face.filled:
            return Play(Empty(self.seat, face.tile, face.number))
        if not (ways := self._ways(face)):
            raise IllegalMove("dice_do_not_fit", slot=face.kind)
        if face.slot.rolls and len({tuple(sorted(die.face for die in dice)) for dice in ways}) > 1:
            self.warnings.append(_("This slot cannot be emptied again, so choose its dice first."))
            return None
        return Play(Fill(self.seat, face.tile, face.number, tuple(die.id for die in ways[0])))

    def _ways(self, face: SlotFace) -> list[tuple[Die, ...]]:
        """The ticked dice, completed from the hand where the slot takes more. The most energy first."""
        ways = (dice for dice in visits.fitting_dice(self.visit, face.slot) if {*self.ticked} <= {*dice})
        return sorted(ways, key=lambda dice: -face.slot.energy_of((dice[0].face,)))

    def _state(self, face: SlotFace) -> str:
        if face.filled:
            return "taken" if visits.may_empty(self.visit, (face.tile, face.number)) else "locked"
        if not self._ways(face):
            return "shut"
        return "fits" if self.ticked else "open"
