"""A season of 1,000 on a real database: the draw, the start, its pages, and deciding all its games."""

from collections.abc import Callable
from datetime import timedelta
from time import process_time
from typing import Any

from accounts.models import User
from games.leagues import drawing, entering, previews, rulings, running
from games.leagues.models import Season
from games.leagues.models.season import today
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

    def decide_all() -> None:
        """Its preview, which does the same work under the same lock."""
        Season.objects.filter(pk=season.pk).update(closes_on=today() - timedelta(days=1), overdue_told=True)
        grounds = rulings.Grounds(users[0], "Time is up")
        preview = previews.attempt(
            season.pk,
            lambda: str(rulings.settle_all(season, grounds, by_position=True)),
            list(season.divisions.all()),
        )
        assert preview.deed == str(PLAYERS)

    steps: dict[str, Callable[[], object]] = {
        "draw": lambda: drawing.draw(season),
        "preview": lambda: show(season.desk_url.replace("desk", "schedule")),
        "confirm": lambda: drawing.confirm(season, now(season).draws),
        "the other games": start_games,
        "standings": lambda: show(season.get_absolute_url()),
        "idle sweep": running.sweep,
        "decide all": decide_all,
    }
    seconds = {}
    for name, step in steps.items():
        start = process_time()
        step()
        seconds[name] = round(process_time() - start, 3)
    return seconds
