"""A league's three seasons and a cup, run by a worker and a beat on PostgreSQL, Redis and SMTP."""

import os
from contextlib import ExitStack

import pytest

from games.leagues import tasks
from games.tasks import send_mail
from tests.drills import days_ahead
from tests.leagues import years
from tests.servers import Postgres, Redis, until
from tests.services import MailServer

pytestmark = pytest.mark.slow


def nudge():
    """Asks the worker sooner than the beat would, and twice, so that sweeps overlap."""
    for _twice in range(2):
        tasks.sweep.delay()


def is_idle():
    send_mail.delay()
    return years.is_idle()


def catches_up(worker):
    worker.call(nudge)
    until(lambda: worker.call(is_idle), "the worker")


def test_the_worker_runs_three_seasons_and_a_cup_with_no_organiser(tmp_path):
    days = tmp_path / "days"
    days.touch()
    with ExitStack() as stack:
        postgres, redis, smtp = map(stack.enter_context, (Postgres(), Redis(), MailServer()))
        environment = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url, "EMAIL_URL": smtp.url}
        worker, _beat = (
            stack.enter_context(days_ahead.Process(tmp_path, name, DAYS_AHEAD=str(days), **environment))
            for name in ("worker", "beat")
        )
        worker.call(days_ahead.set_the_clock)
        worker.call(years.set_up)
        for day in range(1, years.MOST_DAYS):
            catches_up(worker)
            if worker.call(years.is_over):
                break
            worker.call(years.play_a_day)
            catches_up(worker)
            os.truncate(days, day)
        worker.call(years.check)
    assert len(smtp.to("olga", "The season closes")) == 4 and not smtp.to("olga", "have moved")
    assert len(smtp.to("p00", "Winter has started without you")) == 1
