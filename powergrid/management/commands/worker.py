from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from powergrid.celery import app
from powergrid.processes import prepare
from powergrid.processes.embedded import WORKER_OPTIONS, WORKER_THREADS


class Command(BaseCommand):
    help = "Move bots, ring clocks and send notices, for a site with REDIS_URL. Run as many as you need."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--threads", type=int, default=WORKER_THREADS, help=f"3 to 64; {WORKER_THREADS} by default"
        )
        parser.add_argument(
            "--queue",
            choices=settings.QUEUES,
            help="serve only this one; thinking has the expert bot and reviews, main all else",
        )

    def handle(self, *args: Any, threads: int, queue: str | None, **options: Any) -> None:
        if not 3 <= threads <= 64:
            raise CommandError("--threads must be from 3 to 64: mail and push may each hold one up.")
        prepare.beside_the_server()
        if not settings.SITE_URL_GIVEN:
            self.stderr.write(f"POWERGRID_URL is not set, so links in mail will lead to {settings.SITE_URL}.")
        self.stdout.write("The worker is running.")
        self.stdout.flush()
        worker: Any = app.Worker(
            **WORKER_OPTIONS,
            concurrency=threads,
            queues=[settings.QUEUES[queue]] if queue else None,
            quiet=True,
            loglevel=settings.LOG_LEVEL,
            redirect_stdouts=False,
        )
        worker.start()
        if worker.exitcode:
            raise CommandError("The worker has failed.")
