import json
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from games.history import audit
from games.models import WITH_PLAYERS, Game
from powergrid.processes import prepare
from powergrid.storage.database import snapshot


class Command(BaseCommand):
    help = "Replay stored games, and report any whose state differs or that is stuck. Changes no game."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("codes", nargs="*", metavar="CODE", help="as in a game's address; all by default")
        parser.add_argument("--json", action="store_true", help="print the findings as one line of JSON")

    def handle(self, *args: Any, codes: list[str], **options: Any) -> None:
        prepare.migrate()
        ids, faults = _chosen({code.strip().lower() for code in codes}), {}
        for game_id in tqdm(ids, unit="game", disable=None, leave=False):
            with snapshot():  # the game may be moving on meanwhile
                game = Game.objects.prefetch_related(WITH_PLAYERS).filter(pk=game_id).first()
                if game and (fault := audit.fault_of(game)):
                    faults[game.code] = fault
        if options["json"]:
            self.stdout.write(json.dumps({"games": len(ids), "faults": faults}))
        else:
            for code, fault in faults.items():
                self.stdout.write(f"Game {code}: {fault}.")
            self.stdout.write(f"Games replayed: {len(ids)}. At fault: {len(faults)}.")
        if faults:
            raise SystemExit(1)


def _chosen(codes: set[str]) -> list[int]:
    games = Game.objects.filter(started_at__isnull=False).order_by("pk")
    if codes:
        games = games.filter(code__in=codes)
        if unknown := codes - set(games.values_list("code", flat=True)):
            raise CommandError(f"No game that has started has the code {', '.join(sorted(unknown))}.")
    return list(games.values_list("pk", flat=True))
