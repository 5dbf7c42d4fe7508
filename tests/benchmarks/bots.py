"""How much processor time each level takes for a move."""

from collections import defaultdict
from random import Random
from statistics import mean, quantiles
from time import process_time
from typing import Any

from games.bots import Bot
from games.bots.power_grid import BOTS, LEVELS
from games.bots.simulation import play_game
from games.engines.power_grid import Move, Settings, View, power_grid
from games.engines.power_grid.boards import BOARDS

TARGET_MS = 50
SEED = 1
TABLES = (2, 4, 6)


def run(boards: tuple[str, ...] = power_grid.boards) -> dict[str, Any]:
    """One game for each board, edition and size of table, with the levels taking the seats in turn."""
    times: dict[str, list[float]] = defaultdict(list)
    bots = {level: _timed(BOTS[level], times[level]) for level in LEVELS}
    games = [
        Settings(
            board=board,
            edition=edition,
            players=players,
            options={"flux_generator": BOARDS[board].offers_flux_generator},
        )
        for board in boards
        for edition in BOARDS[board].editions
        for players in TABLES
    ]
    for number, settings in enumerate(games):
        play_game(power_grid, settings, bots, (LEVELS[::-1] * 2)[: settings.players], SEED, number)
    return {"games": len(games), "target_ms": TARGET_MS} | {level: _figures(times[level]) for level in LEVELS}


def _timed(bot: Bot, times: list[float]) -> Bot:
    def timed(view: View, chance: Random) -> Move:
        start = process_time()
        move = bot(view, chance)
        times.append((process_time() - start) * 1000)
        return move

    return timed


def _figures(times: list[float]) -> dict[str, float]:
    return {
        "moves": len(times),
        "mean_ms": round(mean(times), 2),
        "p99_ms": round(quantiles(times, n=100)[-1], 2),
        "longest_ms": round(max(times), 2),
    }
