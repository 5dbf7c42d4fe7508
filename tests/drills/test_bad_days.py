"""Two web processes, a worker, two beats, PostgreSQL, Redis and SMTP meet one fault after another."""

import json
import re
import signal
from contextlib import ExitStack
from types import SimpleNamespace

import psycopg
import pytest

from games.sending.delivery import CLAIM, SLOWEST_RETRY
from tests.drills.crowd import Crowd, moves_in_person, set_up_games, waiting
from tests.drills.visitors import Visitor, sessions_for
from tests.servers import WAIT_SECONDS, Postgres, Redis, until
from tests.services import MailServer
from tests.sites import Cluster, Process
from tests.tables import make_user
from tests.web import fetch

pytestmark = pytest.mark.slow
GAMES = 12


@pytest.fixture
def world(tmp_path):
    with ExitStack() as stack:
        postgres, redis, smtp = map(stack.enter_context, (Postgres(), Redis(), MailServer()))
        addresses = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url, "EMAIL_URL": smtp.url}
        site = stack.enter_context(Cluster(tmp_path, beats=2, POWERGRID_TURN_MAIL_DELAY="0", **addresses))
        yield SimpleNamespace(site=site, postgres=postgres, redis=redis, smtp=smtp, folder=tmp_path)


def sql(world, statement, *values):
    with psycopg.connect(world.postgres.url) as database:
        cursor = database.execute(statement, values)
        return cursor.fetchall() if cursor.description else None


def ailing(web):
    found = json.loads(fetch(web, "", "/healthz").text)
    return [name for name, finding in found.items() if name != "ok" and not finding["ok"]]


def recovers(world):
    """A new sweep shows that a beat, Redis, the worker and the database all work together again."""
    [[now]] = sql(world, "SELECT now()")
    until(lambda: sql(world, "SELECT 1 FROM games_heartbeat WHERE at > %s", now), "a sweep")
    until(lambda: not any(map(ailing, world.site.webs)), "health")


def staff_session():
    return sessions_for([make_user("boss", is_staff=True)])["boss"]


def kill_a_web_process_in_mid_move(world, crowd):
    """A trigger holds a person's move still, with its row written but not committed."""
    web = crowd.webs[0]
    with psycopg.connect(world.postgres.url, autocommit=True) as holder:
        holder.execute("""
            SELECT pg_advisory_lock(1);
            CREATE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql
                AS 'BEGIN PERFORM pg_advisory_xact_lock_shared(1); RETURN NULL; END';
            CREATE TRIGGER hold AFTER INSERT ON games_move
                FOR EACH ROW WHEN (NEW.by = 'person') EXECUTE FUNCTION hold()
        """)
        until(lambda: sql(world, "SELECT 1 FROM pg_stat_activity WHERE wait_event = 'advisory'"), "a move")
        web.stop(signal.SIGKILL)
    web.launch()
    crowd.plays_on()
    assert crowd.failures
    web.wait()


def upset_redis(world, crowd):
    redis = world.redis
    for upset, mend in ((redis.stop, redis.start), (redis.freeze, redis.thaw)):
        upset()
        crowd.plays_on_unharmed()
        assert "broker" in ailing(crowd.webs[0])
        mend()
        recovers(world)
    redis.flush()
    crowd.plays_on_unharmed()
    recovers(world)


def restart_postgres(world, crowd):
    failures = crowd.failures
    world.postgres.stop()
    assert "database" in ailing(crowd.webs[1])
    until(lambda: crowd.failures > failures, "a refused request")
    world.postgres.start()
    crowd.plays_on()
    recovers(world)


def back_up_in_play(world):
    file = world.folder / "in-play.jsonl.gz"
    world.site.webs[0].run("backup", file)
    return file


def every_waiting_turn_is_mailed(world):
    until(lambda: all(world.site.call(waiting).values()), "the bots")
    turns = world.site.call(waiting)
    world.smtp.start()

    def unsent():
        """Pauses are over, and so is the claim of a sender that lost its database in mid-mail."""
        passing = "due_at = due_at - %s, claimed_until = claimed_until - %s"
        return sql(world, f"UPDATE notifications_notice SET {passing} RETURNING 1", SLOWEST_RETRY, CLAIM)

    def unmailed():
        unsent()
        return [
            path
            for path, (name, since) in turns.items()
            if not any(
                mail.received > since and path in mail.get_body(["plain"]).get_content()
                for mail in world.smtp.to(name, "Your turn")
            )
        ]

    until(lambda: not unmailed(), "the mail")
    until(lambda: not unsent(), "an empty outbox")


def kill_the_worker_in_mid_mail(world):
    smtp, [worker] = world.smtp, world.site.workers
    smtp.hangs = True
    world.site.call(set_up_games, 1, GAMES)
    lost = until(lambda: smtp.hung, "a mail on its way")[0]
    worker.stop(signal.SIGKILL)
    smtp.hangs = False
    assert sql(world, "UPDATE notifications_notice SET claimed_until = claimed_until - %s RETURNING 1", CLAIM)
    worker.start()
    until(lambda: smtp.to(lost["To"].partition("@")[0], lost["Subject"]), "the same mail again")


def kill_the_scheduler(world):
    web, staff = world.site.webs[0], world.site.call(staff_session)
    for beat in world.site.beats:
        assert beat.stop() == 0

    def is_missed():
        sql(world, "UPDATE games_heartbeat SET at = at - interval '1 minute'")
        return ailing(web) == ["sweep"] and "The scheduler has stopped" in fetch(web, staff, "/admin/").text

    until(is_missed, "the alarm")


def test_nothing_is_lost(world):
    site = world.site
    games = site.call(set_up_games, GAMES)
    idle_path, (idle_session, _) = games.popitem()
    with Crowd(site.webs, games) as crowd:
        crowd.plays_on_unharmed()
        kill_a_web_process_in_mid_move(world, crowd)
        with Visitor(crowd.webs[1], idle_session).listen(idle_path) as socket:
            upset_redis(world, crowd)
            said = fetch(crowd.webs[0], idle_session, f"{idle_path}chat/", {"text": "Still there?"})
            assert said.status == 302 and re.fullmatch(r"changed \d+", socket.recv(WAIT_SECONDS))
        restart_postgres(world, crowd)
        world.smtp.stop()
        backup = back_up_in_play(world)
        crowd.plays_on_unharmed()
        until(lambda: sql(world, "SELECT 1 FROM notifications_notice WHERE attempts > 0"), "failed mail")
    assert site.call(moves_in_person) == sorted(crowd.acknowledged)
    every_waiting_turn_is_mailed(world)
    kill_the_worker_in_mid_mail(world)
    kill_the_scheduler(world)
    assert site.webs[1].run("audit") == f"Games replayed: {GAMES + 1}. At fault: 0.\n"
    assert site.workers[0].stop() == 0

    copy = Process(world.folder / "copy", [], "")
    copy.run("restore", backup)
    assert copy.run("audit") == f"Games replayed: {GAMES}. At fault: 0.\n"
    assert not any(idle_session in process.log for process in site.all)
