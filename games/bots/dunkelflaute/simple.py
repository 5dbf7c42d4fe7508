"""Two bots that look at nothing but the move at hand."""

from random import Random

from games.engines.dunkelflaute import Fill, Finish, Move, Remove, Roll, Spend, View, visits
from games.engines.dunkelflaute.forecast import LATE_ROLL
from games.engines.dunkelflaute.notebook import houses_after
from games.engines.dunkelflaute.slots import SLOTS, Slot
from games.engines.dunkelflaute.tiles import PARK_LIMIT, TILES, capacity


def random_move(view: View, chance: Random) -> Move:
    """Any legal move, except that it never empties a slot, and finishes only when none can be filled."""
    assert view.seat is not None
    match view.task:
        case "bid":
            return chance.choice(view.bids)
        case "remove":
            return Remove(view.seat, chance.randrange(PARK_LIMIT))
        case "spend":
            houses, dice = chance.sample(view.me.discs, 2)
            return Spend(view.seat, houses, dice)
        case "roll":
            return Roll(view.seat)
    if not (fillable := visits.fillable(view.visit)):
        return Finish(view.seat)
    place, slot = chance.choice(fillable)
    chosen = chance.choice(list(visits.fitting_dice(view.visit, slot)))
    return Fill(view.seat, *place, tuple(die.id for die in chosen))


def easy(view: View, chance: Random) -> Move:
    """Bids low, likes roomy tiles with easy slots, and fills the richest slot first."""
    assert view.seat is not None
    match view.task:
        case "bid":
            return min(view.bids, key=lambda bid: (bid.disc, -_appeal(view.offer[bid.tile]), chance.random()))
        case "remove":
            park = view.visit.park
            return Remove(view.seat, min(range(PARK_LIMIT), key=lambda at: _appeal(park[at])))
        case "spend":
            (low, high), visit = view.me.discs, view.visit
            few, many = (houses_after(visit.houses, disc, capacity(visit.park)) for disc in (low, high))
            wants_houses = many > few and view.me.score >= visit.houses - 2
            return Spend(view.seat, high, low) if wants_houses else Spend(view.seat, low, high)
        case "roll":
            return Roll(view.seat)
    if not (fillable := visits.fillable(view.visit)):
        return Finish(view.seat)
    place, slot = max(fillable, key=lambda each: _energy_a_die(each[1]))
    return Fill(view.seat, *place, tuple(die.id for die in next(visits.fitting_dice(view.visit, slot))))


def _appeal(key: str) -> int:
    tile = TILES[key]
    easy_slots = sum(SLOTS[kind].dice == 1 for kind in tile.slots)
    return tile.houses + (0 if tile.makes_dice else 1 + easy_slots)


def _energy_a_die(slot: Slot) -> float:
    return LATE_ROLL if slot.late_roll else slot.energy_of(slot.fitting[-1]) / slot.dice
