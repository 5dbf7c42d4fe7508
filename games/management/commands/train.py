from argparse import ArgumentParser
from collections import deque
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from games.bots.power_grid.expert.network import WEIGHTS_FILE
from games.bots.power_grid.expert.practice import practise
from games.bots.power_grid.expert.training import PASSES, Lesson, fit

MAX_GAMES = 50_000  # each takes about 150 kB of memory


class Command(BaseCommand):
    help = "Train the expert bot's networks on bots' games, and write their weights. Needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--games", type=int, default=6500)
        parser.add_argument("--seed", type=int, default=0)
        parser.add_argument(
            "--output", type=Path, default=WEIGHTS_FILE, help="default: the file that the expert reads"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        games, seed, output = options["games"], options["seed"], options["output"]
        if not 1 <= games <= MAX_GAMES:
            raise CommandError(f"--games must be from 1 to {MAX_GAMES}.")
        if seed < 0:
            raise CommandError("--seed must be 0 or more.")
        if output.is_dir() or not output.parent.is_dir():
            raise CommandError(f"--output must name a file in a folder that exists, not {output}.")
        quiet = not options["verbosity"]
        lessons = [
            Lesson.of(practise(seed, number)) for number in tqdm(range(games), unit="game", disable=quiet)
        ]
        (networks,) = deque(tqdm(fit(lessons, seed), total=PASSES, unit="pass", disable=quiet), maxlen=1)
        try:
            networks.save(output)
        except OSError as error:
            raise CommandError(error) from None
        self.stdout.write(f"Wrote the weights to {output}.")
