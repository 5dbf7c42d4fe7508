import signal
from contextlib import suppress
from typing import Any

from django.core.management.base import BaseCommand
from django.db import connection

from powergrid.processes import prepare
from powergrid.processes.scheduler import scheduler


class Command(BaseCommand):
    help = "Ask the workers every five seconds to do what is due. One is enough, and a second does no harm."

    def handle(self, *args: Any, **options: Any) -> None:
        prepare.beside_the_server()
        connection.close()
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        self.stdout.write("The beat is running.")
        self.stdout.flush()
        with suppress(KeyboardInterrupt):
            scheduler().start()
