"""From the host's settings to the first position (D5)."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from games.engines.dunkelflaute import auction
from games.engines.dunkelflaute.notebook import FIRST_HOUSES, discs_for
from games.engines.dunkelflaute.state import TILES_ON_OFFER, Player, Setup, State
from games.engines.dunkelflaute.tiles import COPIES, TILES
from games.engines.protocol import BadSettings, Settings

REVISION = 1
SEATS = range(2, 5)
BOARDS = ("dunkelflaute",)
EDITIONS = ("base", "carbon")
FIRST_TILES = 2


def check(settings: Settings) -> None:
    if not 1 <= settings.revision <= REVISION:
        raise BadSettings("unknown_revision", revision=settings.revision, known=REVISION)
    for place, value, known in (("board", settings.board, BOARDS), ("edition", settings.edition, EDITIONS)):
        if value not in known:
            raise BadSettings("unknown", place=place, value=value, known=list(known))
    if settings.players not in SEATS:
        raise BadSettings("player_count", count=settings.players, least=SEATS[0], most=SEATS[-1])


def deal(settings: Settings, chance: Random, order: Sequence[int] | None) -> Setup:
    """Turns go round the table, so of an `order` only the first seat counts."""
    check(settings)
    pile = [*TILES] * COPIES
    chance.shuffle(pile)
    return Setup(order[0] if order else chance.randrange(settings.players), tuple(pile))


def start(settings: Settings, setup: Setup) -> State:
    check(settings)
    _check_setup(setup, settings.players)
    dealt = FIRST_TILES * settings.players
    players = tuple(
        Player(setup.pile[at : at + FIRST_TILES], FIRST_HOUSES, discs_for(0))
        for at in range(0, dealt, FIRST_TILES)
    )
    return auction.begin(State(settings.edition == "carbon", players, setup.pile[dealt:], setup.first))


def redeal(setup: Setup, state: State, chance: Random) -> Setup:
    seen = setup.pile[: len(setup.pile) - len(state.pile)]
    return Setup(setup.first, (*seen, *chance.sample(state.pile, len(state.pile))))


def _check_setup(setup: Setup, players: int) -> None:
    if setup.first not in range(players):
        raise BadSettings("unknown", place="setup.first", value=setup.first, known=list(range(players)))
    for tile, count in Counter(setup.pile).items():
        if tile not in TILES:
            place = f"setup.pile[{setup.pile.index(tile)}]"
            raise BadSettings("unknown", place=place, value=tile, known=list(TILES))
        if count > COPIES:
            raise BadSettings("too_often", place="setup.pile", value=tile, count=count, limit=COPIES)
    if len(setup.pile) < (needed := FIRST_TILES * players + TILES_ON_OFFER):
        raise BadSettings("too_short", place="setup.pile", count=len(setup.pile), needed=needed)
