"""How much processor time each level takes for a move."""

from collections import defaultdict
from random import Random
from statistics import mean, quantiles
from time import process_time
from typing import Any

from games.bots import Bot, Log, Thinker, ask
from games.bots.power_grid import BOTS, LEVELS
from games.bots.simulation import play_game
from games.engines.power_grid import Move, Settings, View, power_grid
from games.engines.power_grid.boards import BOARDS

TARGET_MS = 50
EXPERT_TARGET_MS = 200
SEED = 1
TABLES = (6, 2, 4)


def run(boards: tuple[str, ...] = power_grid.boards) -> dict[str, Any]:
    """One game on each board. Editions, sizes of table and the levels' seats go round in turn."""
    times: dict[str, list[float]] = defaultdict(list)
    bots = {level: _timed(BOTS[level], times[level]) for level in LEVELS}
    games = [
        Settings(
            board=board,
            edition=BOARDS[board].editions[at % len(BOARDS[board].editions)],
            players=TABLES[at % len(TABLES)],
            options={"flux_generator": BOARDS[board].offers_flux_generator},
        )
        for at, board in enumerate(boards)
    ]
    for number, settings in enumerate(games):
        play_game(power_grid, settings, bots, (LEVELS[::-1] * 2)[: settings.players], SEED, number)
    targets = {"target_ms": TARGET_MS, "expert_target_ms": EXPERT_TARGET_MS}
    return {"games": len(games)} | targets | {level: _figures(times[level]) for level in LEVELS}


def _timed(bot: Bot, times: list[float]) -> Bot:
    chance = Random(SEED)

    def timed(view: View, log: Log) -> Move:
        start = process_time()
        move = ask(bot, view, chance, log)
        times.append((process_time() - start) * 1000)
        return move

    return Thinker(timed)


def _figures(times: list[float]) -> dict[str, float]:
    return {
        "moves": len(times),
        "mean_ms": round(mean(times), 2),
        "p99_ms": round(quantiles(times, n=100)[-1], 2),
        "longest_ms": round(max(times), 2),
    }
