from datetime import timedelta

import pytest
from django.db import OperationalError, connection
from django.utils import timezone

from games import tasks
from games.notifications.models import Notice
from powergrid import health
from powergrid.celery import app
from powergrid.processes.scheduler import SteadyScheduler
from tests.pages import visit
from tests.servers import free_port
from tests.tables import make_user


@pytest.fixture
def failing(client, db, later):
    """The parts that /healthz finds at fault, on a site whose sweep has just run."""
    tasks.sweep()

    def ask(**query):
        response = client.get("/healthz", query)
        found = response.json()
        assert response.status_code == (200 if found.pop("ok") else 503)
        return [name for name, finding in found.items() if not finding["ok"]]

    return ask


def letter(**fields):
    Notice.objects.create(kind="letter", **{"due_at": timezone.now(), **fields})


def test_a_dead_scheduler_fails_the_check_and_the_admin_page_says_so(failing, later, client):
    staff = make_user("boss", is_staff=True)
    assert (failing(), visit(staff, "/admin/").text("#health .error")) == ([], "")
    later(minutes=3)
    assert failing() == ["sweep"]
    assert client.get("/healthz").json()["sweep"]["age_seconds"] == 180
    assert visit(staff, "/admin/").text("#health .error") == (
        "The scheduler has stopped, and clocks stand still. Time since its last sweep: 3 minutes."
    )
    assert failing(only="database") == []
    tasks.sweep()
    assert failing() == []


def test_a_thinking_queue_without_a_worker_fails_the_check(failing, later, monkeypatch):
    monkeypatch.setattr(tasks.answer_roll_call, "delay", lambda: None)
    queues = [
        app.amqp.router.route({}, task.name)["queue"].name
        for task in (tasks.call_roll, tasks.answer_roll_call)
    ]
    assert queues == ["celery", "thinking"]
    for minutes, faults in ((0, []), (2, []), (1, ["thinking"])):
        later(minutes=minutes)
        tasks.sweep()
        tasks.call_roll()
        assert failing() == faults
    tasks.answer_roll_call()
    assert failing() == []


def test_mail_is_late_when_overdue_or_failing_but_not_when_held_or_refused(failing):
    long_ago, soon = timezone.now() - timedelta(minutes=11), timezone.now() + timedelta(minutes=1)
    letter()
    letter(created_at=long_ago, due_at=soon)
    letter(created_at=long_ago, due_at=soon, attempts=3, bounced=True)
    assert failing() == []
    for fields in ({"due_at": long_ago}, {"created_at": long_ago, "due_at": soon, "attempts": 3}):
        Notice.objects.all().delete()
        letter(**fields)
        assert failing() == ["mail"]


def test_an_absent_redis_is_reported_without_its_address(failing, settings, client):
    settings.REDIS_URL = f"redis://:hunter2@127.0.0.1:{free_port()}/0"
    assert failing() == ["broker"]
    assert b"hunter2" not in client.get("/healthz").content


def test_without_the_database_the_broker_is_still_reported(failing, monkeypatch):
    def refuse():
        raise OperationalError

    monkeypatch.setattr(health, "database", refuse)
    assert failing() == ["database", "sweep", "thinking", "mail"]


def test_an_unknown_part_gets_the_list(client):
    response = client.get("/healthz?only=disk")
    assert (response.status_code, "database, broker" in response.json()["error"]) == (400, True)


def test_a_clock_set_back_fails_the_check_until_the_next_sweep(failing, later):
    later(hours=-1)
    assert failing() == ["sweep"]
    tasks.sweep()
    assert failing() == []
    later(minutes=3)
    assert failing() == ["sweep"]


def test_the_beat_goes_on_after_the_clock_is_set_back(monkeypatch):
    now, sent = [app.now()], set()
    monkeypatch.setattr(app, "now", lambda: now[0])
    monkeypatch.setattr(SteadyScheduler, "producer", None)
    monkeypatch.setattr(SteadyScheduler, "apply_entry", lambda self, entry, **_: sent.add(entry.name))
    beat = SteadyScheduler(app)
    beat.tick()
    now[0] -= timedelta(hours=1)
    for _ in range(20):
        now[0] += timedelta(seconds=1)
        beat.tick()
    assert sent == {"games", "hooks", "leagues", "mail"}


def test_a_database_that_stores_nothing_is_blamed_and_not_the_scheduler(failing, later, client):
    def refuse_writes(execute, sql, *rest):
        if sql.startswith(("INSERT", "UPDATE")):
            raise OperationalError("database or disk is full")
        return execute(sql, *rest)

    later(minutes=3)
    with connection.execute_wrapper(refuse_writes):
        assert "disk may be full" in client.get("/healthz").json()["sweep"]["message"]


def test_a_full_disk_fails_the_check_at_once(failing, monkeypatch):
    monkeypatch.setattr(health, "LEAST_FREE_BYTES", 2**62)
    assert failing() == (["database"] if connection.vendor == "sqlite" else [])


def test_a_failing_probe_is_no_error_in_the_log(failing, later, caplog):
    later(minutes=3)
    assert (failing(), caplog.text) == (["sweep"], "")
