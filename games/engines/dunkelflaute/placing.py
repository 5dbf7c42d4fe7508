"""From any half-made placement to the best one, a move at a time."""

from functools import lru_cache

from games.engines.dunkelflaute import visits
from games.engines.dunkelflaute.hands import hand_of
from games.engines.dunkelflaute.moves import Empty, Fill
from games.engines.dunkelflaute.slots import SLOTS
from games.engines.dunkelflaute.solver import NO_LIMIT, Solver
from games.engines.dunkelflaute.state import Visit
from games.engines.dunkelflaute.tiles import Park, places
from games.engines.dunkelflaute.view import View


@lru_cache(maxsize=8)
def solver_for(park: Park, limit: int) -> Solver:
    return Solver((kind for _, kind in places(park)), limit)


def best_placing(view: View) -> Fill | Empty | None:
    """None once nothing is left to improve."""
    assert view.seat is not None
    visit = view.visit
    bare = _cleared(visit)
    wanted = _fills(view.seat, bare, NO_LIMIT if view.phase == "overtime" else visit.houses)
    made = [
        Fill(view.seat, *f.place, tuple(die.id for die in f.dice))
        for f in visit.filled
        if f not in bare.filled
    ]
    if made == wanted[: len(made)]:
        return next(iter(wanted[len(made) :]), None)
    return Empty(view.seat, made[-1].tile, made[-1].slot)


def _cleared(visit: Visit) -> Visit:
    """With only what a roll has locked. Latest first, since it may hold dice that an earlier slot gave."""
    for filled in reversed(visit.filled):
        if visits.may_empty(visit, filled.place):
            visit = visits.empty(visit, filled.place)
    return visit


def _fills(seat: int, visit: Visit, limit: int) -> list[Fill]:
    makers = tuple(sorted(kind for _, kind in visits.open_places(visit) if SLOTS[kind].makes_dice))
    fills = []
    for kind, faces in solver_for(visit.park, limit).plan(hand_of(die.face for die in visit.hand), makers):
        place = next(place for place, other in visits.open_places(visit) if other == kind)
        fitting = visits.fitting_dice(visit, SLOTS[kind])
        dice = next(dice for dice in fitting if tuple(sorted(die.face for die in dice)) == faces)
        fills.append(Fill(seat, *place, tuple(die.id for die in dice)))
        if not SLOTS[kind].rolls:
            visit = visits.fill(visit, fills[-1])
    return fills
