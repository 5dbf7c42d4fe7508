"""Celery's beat. Its schedule needs no file, since what is due is in the database."""

from typing import Any

from celery.beat import Scheduler, Service

from powergrid.celery import app


class SteadyScheduler(Scheduler):
    """After the system's clock is set back, Celery's own would wait until the clock had caught up."""

    def tick(self, *args: Any, **kwargs: Any) -> Any:
        now = self.app.now()
        if ahead := [entry for entry in self.schedule.values() if (entry.last_run_at or now) > now]:
            for entry in ahead:
                entry.last_run_at = now
            self.populate_heap()
        return super().tick(*args, **kwargs)


def scheduler() -> Service:
    return Service(app, max_interval=1, scheduler_cls=SteadyScheduler)
