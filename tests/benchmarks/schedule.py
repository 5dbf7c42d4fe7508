"""How long it takes to schedule a season, and how even the result is."""

from time import process_time
from typing import Any

from games.leagues.schedule import check, schedule

SEASONS = [  # divisions, entrants in each, games each, table size
    (1, 8, 4, 4),
    (1, 13, 4, 4),
    (1, 23, 4, 4),
    (1, 100, 20, 6),
    (125, 8, 4, 4),
    (50, 20, 6, 4),
    (1, 1000, 4, 4),
    (1, 1000, 20, 6),
    (1, 5000, 4, 4),
    (1, 5000, 20, 6),
]


def run() -> dict[str, Any]:
    return {
        "{} x {} entrants, {} games at tables of {}".format(*season): _time(*season) for season in SEASONS
    }


def _time(divisions: int, entrants: int, games_each: int, size: int) -> dict[str, Any]:
    start = process_time()
    schedules = [schedule(entrants, games_each, {size}, seed) for seed in range(divisions)]
    seconds = process_time() - start
    balances = [check((table for tables in rounds for table in tables), entrants) for rounds in schedules]
    return {
        "processor_seconds": round(seconds, 3),
        "rounds": max(map(len, schedules)),
        "most_meetings": max(balance.most_meetings for balance in balances),
        "allowed_meetings": balances[0].allowed_meetings,
        "fair": all(balance.is_fair for balance in balances),
    }
