"""What a ruling has made of a game, for the game's own pages."""

from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.leagues.models import Fixture, Ruling, Seat
from games.models import Game
from games.ui.lists import listed

KINDS = {
    Fixture.Status.ADJUDICATED: [Ruling.Kind.ADJUDICATED],
    Fixture.Status.VOID: [Ruling.Kind.VOIDED],
    Fixture.Status.WALKOVER: Ruling.AUTOMATIC,
}


@dataclass
class Verdict:
    fixture: Fixture

    @property
    def label(self) -> str:
        return self.fixture.get_status_display()

    @cached_property
    def ruling(self) -> Ruling | None:
        kinds = KINDS[Fixture.Status(self.fixture.status)]
        return self.fixture.rulings.standing().for_the_log().filter(kind__in=kinds).first()

    @cached_property
    def seats(self) -> list[Seat]:
        seats = list(self.fixture.seats.select_related("entrant__user")) if self.fixture.is_counted else []
        return sorted(seats, key=lambda seat: seat.place or len(seats) + 1)

    @property
    def outcome(self) -> str:
        if not (winners := [seat for seat in self.seats if seat.place == 1]):
            return _("The game counts for nobody")
        wording = ngettext("%(names)s wins by a ruling", "%(names)s share the win by a ruling", len(winners))
        return wording % {"names": listed(winners)}


def on(game: Game) -> Verdict | None:
    """None if the game's own result holds."""
    fixture: Fixture | None = getattr(game, "fixture", None)
    return Verdict(fixture) if fixture and fixture.status in KINDS else None
