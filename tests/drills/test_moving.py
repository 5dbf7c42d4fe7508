"""Backups of running sites, and starts with wrong addresses."""

import pytest

from tests.drills.crowd import Crowd, moves_in_person, set_up_games
from tests.servers import Postgres, Redis, free_port
from tests.sites import Process, Site

pytestmark = pytest.mark.slow


def test_a_running_site_moves_from_sqlite_to_postgresql_and_is_later_put_back(tmp_path):
    file = tmp_path / "site.jsonl.gz"
    with Site(tmp_path / "old") as old, Crowd([old], games := old.call(set_up_games, 4)) as crowd:
        crowd.plays_on_unharmed()
        before = list(crowd.acknowledged)
        old.run("backup", file)
        crowd.plays_on_unharmed(1)
        assert crowd.failures == 0

    with Postgres() as postgres:
        new = Site(tmp_path / "new", DATABASE_URL=postgres.url)
        assert "Restored" in new.run("restore", file)
        with new:
            moved = new.call(moves_in_person)
            assert all(move in moved for move in before)
            with Crowd([new], games) as crowd:  # still signed in, since the key has moved too
                crowd.plays_on_unharmed()
            assert new.call(moves_in_person) == sorted(moved + crowd.acknowledged)

            assert "restart" not in new.run("restore", file, "--replace")
            assert new.call(moves_in_person) == moved
            with Crowd([new], games) as crowd:
                crowd.plays_on_unharmed()
            assert new.run("audit") == "Games replayed: 4. At fault: 0.\n"


def test_a_server_that_refuses_stops_the_start_and_names_the_setting(tmp_path):
    def refusal(command, **environment):
        done = Process(tmp_path, [], "", **environment).attempt(*command.split())
        assert done.returncode == 1
        assert "Traceback" not in done.stderr
        assert "hunter2" not in done.stderr
        return done.stderr

    nobody = f"postgresql://club:hunter2@127.0.0.1:{free_port()}/club"
    assert "Connection refused" in (said := refusal("serve --port 0", DATABASE_URL=nobody))
    assert "DATABASE_URL" in said
    with Redis("--requirepass", "another") as redis:
        assert "Check REDIS_URL" in refusal("worker", REDIS_URL=redis.url.replace("//", "//:hunter2@"))
    assert "Set REDIS_URL first" in refusal("beat")
