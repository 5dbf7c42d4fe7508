"""Play a finished game through once, for the numbers on its result page."""

from collections.abc import Iterator
from typing import Any

import msgspec
from django.db.models import Max

from games.engines.protocol import Event
from games.history import records
from games.history.models import Summary
from games.history.positions import one_at_a_time
from games.models import Game


def summary_of(game: Game) -> Summary:
    stored = Summary.objects.filter(game=game)
    if summary := stored.first():
        return summary
    with one_at_a_time:
        return stored.first() or Summary.objects.get_or_create(game=game, defaults=_work_out(game))[0]


def _work_out(game: Game) -> dict[str, Any]:
    told = game.moves.values_list("events", flat=True).iterator()
    events = (event for stored in told for event in msgspec.convert(stored, list[Event]))
    last_moves = game.moves.order_by().values_list("player__seat").annotate(Max("number"))
    return {
        "figures": game.entry.ui.figures(_ends_of_rounds(game), events),
        "last_turns": [(seat, number - 1) for seat, number in last_moves],
    }


def _ends_of_rounds(game: Game) -> Iterator[Any]:
    """Open views of the first position of each round but the first, and of the last of all."""
    engine, ended = game.entry.engine, 0
    for state in records.positions(game):
        progress = engine.progress(state)
        if (number := progress.round - (not progress.over)) > ended:
            ended = number
            yield engine.open_view(state)
