from collections.abc import Sequence

from django.utils.translation import ngettext

from games.ui.lists import listed
from games.ui.protocol import Seat


def placed_last(seats: Sequence[Seat]) -> list[str]:
    """The sentence of a verdict that names those who left, if any did."""
    names = [seat.name for seat in seats if seat.has_left]
    wording = ngettext(
        "%(names)s left the game, and is placed last.",
        "%(names)s left the game, and are placed last.",
        len(names),
    )
    return [wording % {"names": listed(names)}] if names else []
