"""How long the engine takes to replay a whole game that people played."""

from collections.abc import Callable
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any

from django.core.management.base import CommandError

from games import catalog
from games.engines.power_grid import boards, network, storage
from games.engines.power_grid.map import load_map
from games.engines.record import read_record

RECORD = Path(__file__).resolve().parents[3] / "shared" / "records" / "human" / "germany-recharged-4.json"
TARGET_MS = 10
CACHES = (
    boards.rules_for,
    load_map,
    network.grid_for,
    storage.load,
    storage.storage,
    storage.fuelled_capacity,
)


def run(repeats: int = 200) -> dict[str, Any]:
    if not RECORD.is_file():
        raise CommandError(f"This benchmark replays {RECORD}, which is absent.")
    record = read_record(RECORD.read_bytes(), catalog.ENGINES)

    def replay() -> None:
        list(record.states())

    def replay_cold() -> None:
        for cache in CACHES:
            cache.cache_clear()
        replay()

    def read_and_replay() -> None:
        list(read_record(RECORD.read_bytes(), catalog.ENGINES).states())

    return {
        "record": RECORD.name,
        "moves": len(record.moves),
        "repeats": repeats,
        "target_ms": TARGET_MS,
        "replay": _time(replay, repeats),
        "cold_caches": _time(replay_cold, repeats),
        "with_reading": _time(read_and_replay, repeats),
    }


def _time(job: Callable[[], None], repeats: int) -> dict[str, float]:
    job()
    times = []
    for _ in range(repeats):
        start = perf_counter()
        job()
        times.append((perf_counter() - start) * 1000)
    return {"median_ms": round(median(times), 2), "best_ms": round(min(times), 2)}
