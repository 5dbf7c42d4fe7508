import json
from argparse import ArgumentParser
from collections import deque
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from games.bots.power_grid.tuning import as_file, tune
from games.bots.power_grid.weights import SOUND, TUNED, TUNED_FILE

MAX_GAMES = 1_000_000


class Command(BaseCommand):
    help = "Tune the weights of the hard bot by play, and write them to its data file. Needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--games", type=int, default=6500)
        parser.add_argument("--seed", type=int, default=0)
        parser.add_argument("--resume", action="store_true", help="start from hard's weights, not normal's")
        parser.add_argument(
            "--output", type=Path, default=TUNED_FILE, help="default: the file that hard reads"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        games, seed, output = options["games"], options["seed"], options["output"]
        if not 1 <= games <= MAX_GAMES:
            raise CommandError(f"--games must be from 1 to {MAX_GAMES}.")
        if output.is_dir() or not output.parent.is_dir():
            raise CommandError(f"--output must name a file in a folder that exists, not {output}.")
        runs = json.loads(TUNED_FILE.read_text(encoding="utf-8"))["runs"] if options["resume"] else []
        guesses = tune(TUNED if options["resume"] else SOUND, games, seed)
        (values,) = deque(tqdm(guesses, total=games, unit="game", disable=not options["verbosity"]), maxlen=1)
        try:
            output.write_text(as_file(values, [*runs, {"games": games, "seed": seed}]), encoding="utf-8")
        except OSError as error:
            raise CommandError(error) from None
        self.stdout.write(f"Wrote {len(values)} weights to {output}.")
