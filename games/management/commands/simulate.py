import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from games import catalog
from games.api import offline
from games.bots.calibration import Calibration, Tenth
from games.bots.simulation import Stuck, Tally
from games.engines.protocol import BadSettings, Settings
from games.engines.record import write_record

MAX_GAMES = 1_000_000


def _folded(text: str) -> str:
    return text.strip().lower()


def _entry(text: str) -> str:
    """Python's names keep their case."""
    return text.strip() if ":" in text else _folded(text)


def _option(text: str) -> tuple[str, str | bool]:
    name, _, value = _folded(text).partition("=")
    return name, {"": True, "true": True, "false": False}.get(value, value)


class Command(BaseCommand):
    help = "Play bots against each other, with seats rotated. Needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--game", type=_folded, choices=catalog.GAMES, default=catalog.DEFAULT)
        parser.add_argument("--board", type=_folded, help="default: the game's first")
        parser.add_argument("--edition", type=_folded, help="default: the board's first")
        parser.add_argument(
            "--players",
            default="normal,normal,normal,normal",
            help="kinds of bot, or your own as package.module:function, with commas between",
        )
        parser.add_argument("--option", type=_option, action="append", default=[], metavar="NAME[=VALUE]")
        parser.add_argument("--games", type=int, default=100)
        parser.add_argument("--seed", type=int, default=0)
        parser.add_argument("--records", type=Path, metavar="DIR", help="write each game's record here")
        parser.add_argument(
            "--chances", action="store_true", help="check the review's chances against the results"
        )
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        game = catalog.GAMES[options["game"]]
        entries = [_entry(kind) for kind in options["players"].split(",") if kind.strip()]
        settings = self.settings(game, entries, options)
        if options["chances"] and not game.study:
            raise CommandError("--chances needs a game that has a review.")
        tally, calibration = Tally(entries), Calibration()
        try:
            own = {name: offline.load(name) for name in entries if ":" in name}
            if folder := options["records"]:
                folder.mkdir(parents=True, exist_ok=True)
            for number in tqdm(range(options["games"]), unit="game", disable=not options["verbosity"]):
                outcome = offline.play(options["game"], settings, own, entries, options["seed"], number)
                tally.add(outcome)
                if options["chances"] and game.study:
                    calibration.add(game.study(outcome.record).chances())
                if folder:
                    name = f"{settings.board}-{settings.edition}-{options['seed']}-{number:05}.json"
                    (folder / name).write_bytes(write_record(outcome.record))
        except (Stuck, OSError, offline.BotFault) as error:
            raise CommandError(error) from None
        self.stdout.write((_as_json if options["json"] else _as_text)(tally, calibration.tenths()))

    def settings(self, game: catalog.Entry, entries: list[str], options: dict[str, Any]) -> Settings:
        if not 1 <= options["games"] <= MAX_GAMES:
            raise CommandError(f"--games must be from 1 to {MAX_GAMES}.")
        if unknown := [kind for kind in entries if kind not in game.bots and ":" not in kind]:
            raise CommandError(
                f"There is no bot {unknown[0]!r}. Choose from: {', '.join(game.bots)}. "
                "Or name your own as package.module:function."
            )
        if unknown := [name for name, _ in options["option"] if name not in game.engine.options]:
            known = (
                f"Choose from: {', '.join(game.engine.options)}."
                if game.engine.options
                else "This game has none."
            )
            raise CommandError(f"There is no option {unknown[0]!r}. {known}")
        board = options["board"] or game.engine.boards[0]
        settings = Settings(
            board=board,
            edition=options["edition"] or game.engine.editions_of(board)[0],
            players=len(entries),
            options=dict(options["option"]),
            revision=game.engine.revision,
        )
        try:
            game.engine.check(settings)
        except BadSettings as error:
            raise CommandError(game.ui.explain(error)) from None
        return settings


def _as_json(tally: Tally, tenths: list[Tenth]) -> str:
    return json.dumps(
        {
            "games": tally.games,
            "mean_rounds": tally.rounds / tally.games,
            "mean_winning_score": tally.winning_scores / tally.games,
            "rounds_interval": tally.rounds_interval(),
            "winning_score_interval": tally.score_interval(),
            "players": tally.entries,
            "wins": tally.wins,
            "intervals": [tally.interval(entry) for entry in range(len(tally.entries))],
        }
        | ({"chances": [tenth._asdict() for tenth in tenths]} if tenths else {})
    )


def _as_text(tally: Tally, tenths: list[Tenth]) -> str:
    rounds, score = tally.rounds / tally.games, tally.winning_scores / tally.games
    spans = [
        f"(95%: {low:.1f} to {high:.1f})" for low, high in (tally.rounds_interval(), tally.score_interval())
    ]
    lines = [
        f"{tally.games} games of {rounds:.1f} rounds on average {spans[0]}",
        f"The winner scored {score:.1f} on average {spans[1]}",
    ]
    for entry, (kind, wins) in enumerate(zip(tally.entries, tally.wins, strict=True)):
        low, high = tally.interval(entry)
        name = f"{kind} {entry + 1}"
        lines.append(f"{name:10} {wins:7g} wins {wins / tally.games:7.1%}  (95%: {low:.1%} to {high:.1%})")
    for tenth in tenths:
        low, high = tenth.interval
        lines.append(
            f"{tenth.estimates:6} chances from {tenth.start:3.0%}: {tenth.estimated:5.1%} on average, "
            f"and {tenth.won:5.1%} won  (95%: {low:.1%} to {high:.1%})"
        )
    return "\n".join(lines)
