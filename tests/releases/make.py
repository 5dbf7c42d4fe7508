"""Write this release's sample backup: `python -m tests.releases.make NAME`. Never replace an earlier one."""

import sys
import tempfile
from datetime import timedelta
from pathlib import Path

from tests.sites import Process


def fill():
    from accounts.models import User
    from games import catalog
    from games.actions import outages, talking
    from games.leagues import running
    from tests.leagues import seasons
    from tests.tables import NAMES, make_user, open_table, play_on, seat, skip_to, start_game

    users = [make_user(name) for name in NAMES[:3]]
    for kind in catalog.GAMES:
        skip_to(start_game(users[:2], kind=kind, rated=True))
        game = start_game(users, kind=kind, turn_time=timedelta(days=2), rated=True)
        game = skip_to(game, lambda view: view.round == 3)
        talking.say(seat(game, 0), "Grüße, @bob! Удачи, 加油")
        play_on(game, until=lambda now, then=game.move_count: now.move_count > then + 1)
        skip_to(start_game(users[:1], ["easy", "easy"], kind=kind), lambda view: view.round == 2)
    open_table(users[0])
    season = seasons.start(seasons.make_season(users[0], table_sizes=[3], games_each=2), users)
    skip_to(season.fixtures.first().game)
    running.sweep()
    outages.beat()
    User.objects.update(password="!")


if __name__ == "__main__":
    from tests.releases import make

    with tempfile.TemporaryDirectory() as folder:
        site = Process(Path(folder), [], "", POWERGRID_SECRET_KEY="kept out of the backup")
        site.run("migrate")
        site.call(make.fill)
        print(site.run("backup", Path(__file__).with_name(f"{sys.argv[1]}.jsonl.gz").resolve()), end="")
        site.close()
