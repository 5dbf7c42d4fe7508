from typing import Any

from django.core.management.base import BaseCommand

from games.history import prices, ratings
from powergrid.processes import prepare


class Command(BaseCommand):
    help = "Work out all ratings, and the plants' usual prices, again from the finished games."

    def handle(self, *args: Any, **options: Any) -> None:
        prepare.migrate()
        count = ratings.rebuild()
        prices.rebuild()
        self.stdout.write(f"Rated games: {count}")
