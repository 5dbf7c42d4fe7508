from typing import Any

from django.core.management.base import BaseCommand

from games.actions import clean_up
from powergrid.processes import prepare


class Command(BaseCommand):
    help = "Remove now what the site removes every hour: see docs/hosting.md. No finished game is removed."

    def handle(self, *args: Any, **options: Any) -> None:
        prepare.migrate()
        for kind, count in clean_up.run().items():
            self.stdout.write(f"Removed {kind.replace('_', ' ')}: {count}")
