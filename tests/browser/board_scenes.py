"""A turn of each kind on any board. These run in the site's own process, through `Site.call`."""

import msgspec

from games.catalog import GAMES
from games.engines.power_grid import Build, Buy, Pass, Power, power_grid
from games.models import Game
from tests.bots.games import game
from tests.browser.scenes import described, newcomers
from tests.tables import game_at

SEATS = 3


def _does_something(move):
    match move:
        case Buy():
            return move.fuel.total
        case Build():
            return move.cities
        case Power():
            return move.plants
    return not isinstance(move, Pass)


def _is_forced(state, seat):
    return GAMES[power_grid.key].orders.only_move(power_grid.view(state, seat), reveal_cash=False)


def turns(board, edition):
    """From the middle of a game among bots: each kind of turn as a game of its own, with the bot's move."""
    record = game(",".join(["normal"] * SEATS), board, edition, pick_regions=True).record
    state, found = power_grid.start(record.settings, record.setup), {}
    for move in record.moves:
        if _does_something(move) and not _is_forced(state, move.seat):
            found.setdefault(msgspec.to_builtins(move)["type"], []).append((state, move))
        state, _ = power_grid.apply(state, move)
    users, staged = newcomers(SEATS), {}
    for kind, positions in found.items():
        state, move = positions[len(positions) // 2]
        path = game_at(state, users).get_absolute_url()
        staged[kind] = {"path": path, "seat": move.seat, "move": msgspec.to_builtins(move)}
    return {**described(users), "turns": staged}


def first_move(path):
    return Game.objects.get(code=path.split("/")[2]).moves.first().data
