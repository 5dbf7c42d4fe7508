"""Whole games for the bots' tests."""

from functools import cache

from games.bots import is_slow
from games.bots.power_grid import BOTS, LEVELS
from games.bots.simulation import play_game
from games.engines.power_grid import Settings, power_grid
from games.engines.power_grid.boards import BOARDS

QUICK_LEVELS = tuple(level for level in LEVELS if not is_slow(BOTS[level]))  # the expert has its own tests
EVERY_OPTION = {"bidding": "turn_order", "flux_generator": True, "open_money": True, "pooled_fuel": True}


def game(players, board="usa", edition="classic", seed=0, **options):
    """The engine refuses any illegal move, so a game that comes back was played legally to its end."""
    entries = players.split(",")
    if not BOARDS[board].offers_flux_generator:
        options.pop("flux_generator", None)
    settings = Settings(board=board, edition=edition, players=len(entries), options=options)
    return play_game(power_grid, settings, BOTS, entries, seed, 0)


@cache
def told(players, board="usa", edition="classic", seed=0):
    """Each position of a game, with the seat that moved and the log so far."""
    record = game(players, board, edition, seed, flux_generator=True).record
    state, log, found = power_grid.start(record.settings, record.setup), (), []
    for move in record.moves:
        found.append((state, move.seat, log))
        state, events = power_grid.apply(state, move)
        log += tuple(events)
    return found


def turns(*arguments, **more):
    return [(state, seat) for state, seat, _log in told(*arguments, **more)]
