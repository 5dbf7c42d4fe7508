"""How games of Dunkelflaute between random players go, and what a move costs each level."""

from collections import Counter, defaultdict
from typing import Any

from games.bots.dunkelflaute import BOTS, LEVELS
from games.bots.simulation import play_game
from games.engines.dunkelflaute import Settings, dunkelflaute
from tests.benchmarks.bots import SEED, _figures, _timed


def run(games: int = 4000, timed_games: int = 6) -> dict[str, Any]:
    rows = {
        f"{players} {edition}": random_games(players, edition, games)
        for edition in dunkelflaute.editions
        for players in dunkelflaute.seats
    }
    return {"games": games, "random": rows, "moves": move_times(timed_games)}


def random_games(players: int, edition: str, games: int) -> dict[str, float]:
    """Means, and shares in percent."""
    settings = Settings(board=dunkelflaute.boards[0], edition=edition, players=players)
    sums: Counter[str] = Counter(dict.fromkeys(("rounds", "houses", "cubes", "pile"), 0))
    for number in range(games):
        outcome = play_game(dunkelflaute, settings, BOTS, ["random"] * players, edition, number)
        end = dunkelflaute.open_view(outcome.end)
        scores = [player.score for player in end.players]
        sums.update({"rounds": end.round, end.ending: 100, "top_score": max(scores)})
        sums.update(tie=100 * (scores.count(max(scores)) > 1), shared_win=100 * (end.places.count(1) > 1))
    return {name: round(total / games, 2) for name, total in sums.items()}


def move_times(games: int) -> dict[str, Any]:
    """Each level plays at tables of its own, so that none finds another's forecasts ready."""
    times: dict[str, list[float]] = defaultdict(list)
    for level in LEVELS:
        bots = {level: _timed(BOTS[level], times[level])}
        for number in range(games):
            settings = dunkelflaute.usual_settings(2 + number % 3)
            play_game(dunkelflaute, settings, bots, [level] * settings.players, f"{SEED}{level}", number)
    return {level: _figures(times[level]) for level in LEVELS}
