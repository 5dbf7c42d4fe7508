"""Celery's worker and beat as threads of the web server, so that one process is the whole site."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from celery.worker import state

from powergrid.celery import app
from powergrid.processes.scheduler import scheduler

WORKER_THREADS = 4  # a slow mail server and a slow push service must not hold up the bots
# A page gives up the interpreter at each query. A thinking bot must not then keep it for the usual 5 ms.
THREAD_SWITCH_SECONDS = 0.0002
SHUTDOWN_WAIT_SECONDS = 25  # for running tasks to finish
WORKER_OPTIONS: dict[str, Any] = {
    "pool": "powergrid.processes.pool:SplitPool",
    "without_heartbeat": True,
    "without_mingle": True,
    "without_gossip": True,
}


@contextmanager
def worker_and_beat() -> Iterator[None]:
    worker: Any = app.WorkController(**WORKER_OPTIONS, concurrency=WORKER_THREADS)
    beat = scheduler()
    threads = [
        threading.Thread(target=worker.start, name="worker", daemon=True),
        threading.Thread(target=beat.start, name="beat", daemon=True),
    ]
    sys.setswitchinterval(THREAD_SWITCH_SECONDS)
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        beat.stop()
        # Celery's own way to ask for a warm shutdown; the value is the exit code.
        state.should_stop = 0  # type: ignore[assignment]
        for thread in threads:
            thread.join(SHUTDOWN_WAIT_SECONDS)
