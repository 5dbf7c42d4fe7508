"""A season of 1,000 on a real database: the draw, its preview, the start, and its pages."""

from collections.abc import Callable
from time import process_time
from typing import Any

from accounts.models import User
from games.leagues import drawing, entering, running
from games.models import Game
from tests.benchmarks._scratch import scratch_site
from tests.leagues.seasons import make_season, now
from tests.pages import client_for

PLAYERS = 1000


def run() -> dict[str, Any]:
    with scratch_site():
        users = User.objects.bulk_create(User(username=f"p{n}", folded_name=f"p{n}") for n in range(PLAYERS))
        return {f"{count} divisions": _season(users, count) for count in (1, 125)}


def _season(users: list[User], divisions: int) -> dict[str, float]:
    season, client = make_season(users[0], f"of-{divisions}", division_count=divisions), client_for(users[0])
    entering.enter(season, users)

    def start_games() -> None:
        while season.fixtures.filter(status="due").exists():
            running.sweep()
        assert Game.objects.filter(fixture__season=season).count() == PLAYERS

    def show(path: str) -> None:
        assert client.get(path).status_code == 200

    steps: dict[str, Callable[[], object]] = {
        "draw": lambda: drawing.draw(season),
        "preview": lambda: show(season.desk_url.replace("desk", "schedule")),
        "confirm": lambda: drawing.confirm(season, now(season).draws),
        "the other games": start_games,
        "standings": lambda: show(season.get_absolute_url()),
        "idle sweep": running.sweep,
    }
    seconds = {}
    for name, step in steps.items():
        start = process_time()
        step()
        seconds[name] = round(process_time() - start, 3)
    return seconds
