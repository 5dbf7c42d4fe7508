"""Builders for positions."""

from msgspec.structs import replace

from games.engines.dunkelflaute import Fill, Finish, IllegalMove, dunkelflaute
from games.engines.dunkelflaute.placing import best_placing
from games.engines.dunkelflaute.state import Die, Player, State, Visit

OFFER = ("coal-plant", "solar-farm", "hydro-dam", "flywheel")
PARK = ("gas-turbine", "wave-farm")


def player(*park, houses=2, discs=(1, 2, 3), **fields):
    return Player(park or PARK, houses, discs, **fields)


def auction(*players, first=0, carbon=False):
    return State(carbon, players, OFFER * 2, first, 1, "auction", OFFER, (None,) * 4, first)


def spending(*players, pile=8, carbon=False):
    visits = tuple(Visit(each.park, each.houses) for each in players)
    return State(carbon, players, (OFFER * 2)[:pile], 0, 1, "production", OFFER, (None,) * 4, 0, visits)


def rolled(state, *rolls):
    """With these dice in the hands of the first seats, and a useless 5 for the others."""
    rolls = [*rolls, *[(5,)] * len(state.players)]
    return replace(
        state,
        visits=tuple(
            visit and replace(visit, rolled=faces, hand=tuple(Die(*die) for die in enumerate(faces)))
            for visit, faces in zip(state.visits, rolls, strict=False)
        ),
    )


def placing(park, faces, houses=12):
    return rolled(spending(player(*park, houses=houses), player()), faces)


def play(state, *moves):
    for move in moves:
        state, _ = dunkelflaute.apply(state, move)
    return state


def fill(state, tile, slot, *faces, rolls=(), seat=0):
    """Fill a slot with dice of these faces."""
    hand, ids = list(state.visit(seat).hand), []
    for face in faces:
        hand.remove(die := next(die for die in hand if die.face == face))
        ids.append(die.id)
    return play(state, Fill(seat, tile, slot, tuple(ids), rolls))


def hand(state, seat=0):
    return sorted(die.face for die in state.visit(seat).hand)


def placed_best(state, seat=0, chance=None):
    while partial := best_placing(dunkelflaute.view(state, seat)):
        state = play(state, dunkelflaute.settle(state, partial, chance))
    return state


def reviewed(state, **last):
    *others, final = state.to_move
    return play(state, *map(Finish, others), Finish(final, **last))


def error_code(state, move):
    try:
        dunkelflaute.apply(state, move)
    except IllegalMove as error:
        return error.code
    return None
