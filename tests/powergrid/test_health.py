from datetime import timedelta

import pytest
from django.db import OperationalError
from django.utils import timezone

from games import tasks
from games.notifications.models import Notice
from powergrid import health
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
    assert failing() == ["database", "sweep", "mail"]


def test_an_unknown_part_gets_the_list(client):
    response = client.get("/healthz?only=disk")
    assert (response.status_code, "database, broker" in response.json()["error"]) == (400, True)
