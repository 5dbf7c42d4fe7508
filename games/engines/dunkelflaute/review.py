"""The review, the end, and both ways of breaking a tie (D22 to D32)."""

from collections.abc import Sequence

from msgspec.structs import replace

from games.engines.dunkelflaute import auction
from games.engines.dunkelflaute.moves import Finish
from games.engines.dunkelflaute.notebook import ALL_HOUSES, CUBES, discs_for
from games.engines.dunkelflaute.slots import Faces
from games.engines.dunkelflaute.state import TILES_ON_OFFER, Player, State, Visit, put
from games.engines.dunkelflaute.visits import check_roll
from games.engines.protocol import Event, IllegalMove


def late_rolls(state: State) -> int:
    """How many dice the next `Finish` rolls: none, unless it is the last."""
    return sum(len(visit.late_rolls) for visit in state.visits if visit) if len(state.to_move) == 1 else 0


def cubes_in_the_draw(state: State, rolled: Faces) -> list[int]:
    """A seat for each cube that the next `Finish` draws from, if these are its rolls."""
    if not state.carbon or len(state.to_move) > 1:
        return []
    state = _scored(_with_late_rolls(state, rolled))
    tied = _leaders(state)
    if len(tied) == 1 or not ending(state):
        return []
    return [seat for seat in tied for _ in range(state.players[seat].cubes)] or tied


def ending(state: State) -> str:
    """Why the round just reviewed is the last, if it is."""
    if any(player.houses == ALL_HOUSES for player in state.players):
        return "houses"
    if any(player.cubes == CUBES for player in state.players):
        return "cubes"
    return "pile" if len(state.pile) < TILES_ON_OFFER else ""


def finish(state: State, move: Finish) -> tuple[State, list[Event]]:
    check_roll(move.rolled, late_rolls(state))
    cubes = cubes_in_the_draw(state, move.rolled)
    if cubes and move.drawn not in cubes:
        raise IllegalMove("impossible_draw", seats=sorted(set(cubes)))
    if not cubes and move.drawn is not None:
        raise IllegalMove("no_draw")
    done = replace(state.visit(move.seat), finished=True)
    state = replace(state, visits=put(state.visits, move.seat, done))
    events = [Event("finished", state.round, move.seat)]
    if not state.to_move:
        state = replace(_with_late_rolls(state, move.rolled), drawn=move.drawn)
        state = (_review_overtime if state.phase == "overtime" else _review)(state, events)
    return state, events


def _with_late_rolls(state: State, rolled: Faces) -> State:
    """The rolls go to the seats in order, and within a park to the slots in order."""
    faces = iter(rolled)

    def rolled_for(visit: Visit) -> Visit:
        late = {place: next(faces) for place in visit.late_rolls}
        return replace(visit, filled=tuple(replace(f, late_roll=late.get(f.place, 0)) for f in visit.filled))

    return replace(state, visits=tuple(visit and rolled_for(visit) for visit in state.visits))


def _scored(state: State) -> State:
    def scored(player: Player, visit: Visit) -> Player:
        score = min(visit.energy, visit.houses)
        cubes = player.cubes + (state.carbon and score == visit.houses)
        return Player(visit.park, visit.houses, discs_for(score), score, cubes, visit)

    players = tuple(scored(player, state.visit(seat)) for seat, player in enumerate(state.players))
    return replace(state, players=players, visits=())


def _review(before: State, events: list[Event]) -> State:
    state = _scored(before)
    for seat, player in enumerate(state.players):
        visit = before.visit(seat)
        if visit.removed:
            events.append(Event("removed", state.round, seat, {"tile": visit.removed, "lost": visit.lost}))
        house_disc = sum(before.players[seat].discs) - len(visit.rolled)
        spent = {"disc": house_disc, "bought": visit.bought, "rolled": list(visit.rolled)}
        events.append(Event("spent", state.round, seat, spent))
        made = {"energy": visit.energy, "houses": visit.houses, "score": player.score}
        events.append(Event("produced", state.round, seat, made))
        if player.cubes > before.players[seat].cubes:
            events.append(Event("cube", state.round, seat, {"cubes": player.cubes}))
    if not (why := ending(state)):
        return auction.begin(replace(state, first=(state.first + 1) % len(state.players)))
    events.append(Event("ended", state.round, values={"why": why}))
    return _decide(state, events)


def _decide(state: State, events: list[Event]) -> State:
    tied = _leaders(state)
    if len(tied) == 1:
        return _won_by(state, tied)
    if state.drawn is not None:
        events.append(Event("drawn", state.round, state.drawn))
        return _won_by(state, [state.drawn])
    events.append(Event("overtime", state.round, values={"seats": tied}))
    visits = tuple(Visit(p.park, p.houses) if seat in tied else None for seat, p in enumerate(state.players))
    return replace(state, phase="overtime", visits=visits)


def _review_overtime(state: State, events: list[Event]) -> State:
    made = {seat: visit.energy for seat, visit in enumerate(state.visits) if visit}
    events.extend(Event("played_off", state.round, seat, {"energy": made[seat]}) for seat in made)
    return _won_by(state, [seat for seat in made if made[seat] == max(made.values())])


def _leaders(state: State) -> list[int]:
    best = max(player.score for player in state.players)
    return [seat for seat, player in enumerate(state.players) if player.score == best]


def _won_by(state: State, winners: Sequence[int]) -> State:
    keys = [(seat in winners, player.score) for seat, player in enumerate(state.players)]
    return replace(state, phase="over", places=tuple(1 + sum(other > key for other in keys) for key in keys))
