"""Legal games of any length."""

from random import Random

from games.catalog import GAMES
from games.engines.power_grid import Build, Pass, Settings, power_grid
from games.engines.record import Record


def long_record(idle_moves, players=4):
    """After round 1, nobody buys a plant or builds for so many moves. Then they play to the end."""
    chance, bot = Random(0), GAMES[power_grid.key].bots["easy"]
    settings = Settings(board="usa", players=players)
    setup = power_grid.deal(settings, chance)
    state, moves = power_grid.start(settings, setup), []
    while state.to_move:
        seat = state.to_move[0]
        idle = {"auction": Pass(seat), "building": Build(seat, ())}
        is_idle = state.round > 1 and len(moves) < idle_moves and state.phase in idle
        moves.append(idle[state.phase] if is_idle else bot(power_grid.view(state, seat), chance))
        state, _events = power_grid.apply(state, moves[-1])
    return Record(power_grid, settings, [f"Player {seat + 1}" for seat in range(players)], setup, moves)
