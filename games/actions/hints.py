"""Ask the best bot what it would do. The player waits for the answer, so it thinks on a page's thread."""

import threading
from functools import partial
from random import Random

from django.utils.translation import gettext as _

from games.bots import ask
from games.engines.hint import Hint
from games.reading.log import events_seen
from games.reading.reader import Reader
from games.refused import Refused

HINTS_AT_ONCE = 2  # in a process, whose other threads stay free for pages
_places = threading.BoundedSemaphore(HINTS_AT_ONCE)


def hint_for(reader: Reader) -> Hint:
    game = reader.game
    assert game.entry.hint
    if not _places.acquire(blocking=False):
        raise Refused(_("Too many players want a hint just now. Ask again in a moment."))
    try:
        chance = Random(game.move_count)  # seeded: asking again changes nothing
        hint: Hint = ask(game.entry.hint, reader.view, chance, partial(events_seen, game, reader.seat))
    finally:
        _places.release()
    return hint
