"""From the engine's view to the API's, field by field, and every legal move."""

from collections.abc import Iterable, Iterator
from itertools import permutations
from typing import Any, cast

from games.api.dunkelflaute import shapes
from games.api.wire import Wire
from games.engines.dunkelflaute import (
    Empty,
    Fill,
    Finish,
    Move,
    Remove,
    Roll,
    Spend,
    View,
    dunkelflaute,
    visits,
)
from games.engines.dunkelflaute.notebook import houses_after
from games.engines.dunkelflaute.slots import SLOTS, Slot
from games.engines.dunkelflaute.state import Die, Visit
from games.engines.dunkelflaute.tiles import PARK_LIMIT, TILES, capacity
from games.engines.protocol import Event, Json

DETAILS = ("tile", "disc", "rolled", "energy", "houses", "score", "cubes")


class DunkelflauteWire(Wire[View, Move]):
    def view(self, view: View) -> shapes.DunkelflauteView:
        return {
            "round": view.round,
            "rounds_left": view.rounds_left,
            "phase": view.phase,
            "task": view.task,
            "first": view.first,
            "players": [
                {
                    "seat": seat,
                    "park": list(player.park),
                    "houses": player.houses,
                    "discs": list(player.discs),
                    "score": player.score,
                    "cubes": player.cubes,
                    "production": _production(view.visits[seat]),
                    "last_production": _production(player.last),
                }
                for seat, player in enumerate(view.players)
            ],
            "offer": [
                {"tile": tile, "seat": claim.seat if claim else None, "disc": claim.disc if claim else None}
                for tile, claim in zip(view.offer, view.claims, strict=True)
                if view.phase == "auction"
            ],
            "unseen": list(view.unseen),
            "tiles": [
                {
                    "id": key,
                    "name": tile.name,
                    "houses": tile.houses,
                    "slots": [_slot(SLOTS[kind]) for kind in tile.slots],
                }
                for key, tile in TILES.items()
            ],
        }

    def details(self, event: Event) -> Json:
        return {name: event.values[name] for name in DETAILS if name in event.values}

    def choices(self, view: View) -> list[shapes.DunkelflauteChoice]:
        seat = view.seat
        assert seat is not None
        match view.task:
            case "bid":
                return [_choice(bid, bid.disc) for bid in view.bids]
            case "remove":
                return [
                    _choice(Remove(seat, tile), houses=visits.remove(view.visit, tile).houses)
                    for tile in range(PARK_LIMIT)
                ]
            case "spend":
                houses, room = view.visit.houses, capacity(view.visit.park)
                return [
                    _choice(Spend(seat, disc, dice), houses=houses_after(houses, disc, room))
                    for disc, dice in permutations(view.me.discs)
                ]
            case "roll":
                return [_choice(Roll(seat))]
        return list(_placings(seat, view.visit))


def _choice(move: Move, price: int = 0, **outcome: int) -> shapes.DunkelflauteChoice:
    choice: dict[str, Any] = {"move": dunkelflaute.dump(move), "price": price, **outcome}
    return cast(shapes.DunkelflauteChoice, choice)


def _placings(seat: int, visit: Visit) -> Iterator[shapes.DunkelflauteChoice]:
    """Dice that show the same faces make one choice."""
    yield _choice(Finish(seat))
    for place, slot in visits.fillable(visit):
        by_faces = {
            tuple(sorted(die.face for die in dice)): dice for dice in visits.fitting_dice(visit, slot)
        }
        for faces, dice in by_faces.items():
            yield _choice(Fill(seat, *place, tuple(die.id for die in dice)), energy=slot.energy_of(faces))
    for filled in visit.filled:
        if visits.may_empty(visit, filled.place):
            yield _choice(Empty(seat, *filled.place))


def _dice(dice: Iterable[Die]) -> list[shapes.Die]:
    return [{"id": die.id, "face": die.face} for die in dice]


def _production(visit: Visit | None) -> shapes.Production | None:
    if visit is None:
        return None
    return {
        "park": list(visit.park),
        "houses": visit.houses,
        "rolled": list(visit.rolled),
        "hand": _dice(visit.hand),
        "filled": [{"tile": f.place[0], "slot": f.place[1], "dice": _dice(f.dice)} for f in visit.filled],
        "energy": visit.energy,
        "finished": visit.finished,
    }


def _slot(slot: Slot) -> shapes.TileSlot:
    return {
        "dice": slot.dice,
        "need": slot.need,
        "number": slot.n or None,
        "energy": slot.energy,
        "face_energy": slot.face_energy,
        "late_roll": slot.late_roll,
        "gives": list(slot.gives),
        "rolls": slot.rolls,
    }
