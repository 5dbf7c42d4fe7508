"""Backups of running sites, and starts with wrong addresses."""

import sqlite3
from contextlib import closing

import psycopg
import pytest

from tests.drills.crowd import Crowd, moves_in_person, set_up_games
from tests.servers import Postgres, Redis, free_port, until
from tests.sites import Process, Site
from tests.web import fetch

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


def test_a_backup_begun_during_a_restore_on_postgresql_is_whole(tmp_path):
    with Postgres() as postgres:
        site = Site(tmp_path, DATABASE_URL=postgres.url)
        site.run("demo")
        saved = site.run("backup", tmp_path / "before.gz")
        with (
            psycopg.connect(postgres.url) as holder,
            psycopg.connect(postgres.url, autocommit=True) as watcher,
        ):
            holder.execute("LOCK TABLE games_game IN ACCESS SHARE MODE")  # keeps the restore under way

            def waiting():
                return watcher.execute("SELECT count(*) FROM pg_locks WHERE NOT granted").fetchone()[0]

            restore = site.spawn("./run", "restore", tmp_path / "before.gz", "--replace")
            until(lambda: waiting() == 1, "the restore to wait")
            backup = site.spawn("./run", "backup", tmp_path / "during.gz")
            until(lambda: waiting() == 2, "the backup to wait")
        assert (restore.wait(), backup.wait()) == (0, 0)
    assert saved.replace("before.gz", "during.gz") in site.log


def test_a_running_sqlite_site_is_put_back_without_an_error_page(tmp_path):
    with Site(tmp_path) as site:
        site.call(set_up_games, 4)
        site.run("backup", file := tmp_path / "site.gz")
        seen = set()

        def visit():
            seen.add(status := fetch(site, "", "/games/").status)
            return status

        with closing(sqlite3.connect(site.data / "powergrid.sqlite3")) as holder:
            holder.execute("BEGIN IMMEDIATE")  # keeps the restore under way until a visitor has met it
            restore = site.spawn("./run", "restore", file, "--replace")
            until(lambda: visit() == 503, "the restore to begin")
        while restore.poll() is None:
            visit()
        assert (restore.returncode, visit(), seen) == (0, 200, {200, 503})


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
