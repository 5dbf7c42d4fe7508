"""How long a table may agree to pause."""

from datetime import timedelta

from games.clocks.clock import MAILS_FROM
from games.models import Game

BREAKS = (timedelta(minutes=5), timedelta(minutes=15))
FOR_SHORT_CLOCKS = (*BREAKS, timedelta(hours=1), timedelta(days=1))
FOR_LONG_CLOCKS = tuple(timedelta(days=count) for count in (1, 3, 7))


def lengths_for(game: Game) -> tuple[timedelta, ...]:
    """A season has dates to keep, so its games can only take a short break."""
    if not game.turn_time:
        return ()
    if game.turn_time < MAILS_FROM:
        return BREAKS if game.is_in_league else FOR_SHORT_CLOCKS
    return () if game.is_in_league else FOR_LONG_CLOCKS
