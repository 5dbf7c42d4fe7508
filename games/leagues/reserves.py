"""Whoever drops out of a semifinal or a final leaves their seat to the next best."""

from contextlib import suppress

from django.utils.translation import gettext as _

from accounts.models import User
from games.actions import seats
from games.leagues.models import Entrant, Fixture, Season, Seat
from games.leagues.qualifying import Field
from games.notifications import outbox
from games.refused import Refused


def fill_seats(season: Season) -> None:
    """A seat also goes back, once whoever left it can play again. Needs the lock.

    Only a cup changes the players of a running game. In a league's final, a bot plays on.
    """
    statuses = Fixture.LIVE if season.is_cup else [Fixture.Status.DUE]
    unfinished = Seat.objects.filter(
        fixture__season=season, fixture__division=None, fixture__status__in=statuses
    )
    for seat in unfinished.filter(dropouts__isnull=False).distinct().select_related("fixture"):
        with suppress(Refused):  # the game has just ended
            _give_back(season, seat)
    for seat in unfinished.select_related("entrant__user", "fixture").order_by("number", "fixture__number"):
        if not seat.entrant.can_play and (reserves := Field(season).reserves_for(seat.fixture)):
            with suppress(Refused):
                left = seat.entrant
                _hand_over(season, seat, reserves[0])
                seat.dropouts.create(entrant=left)


def _give_back(season: Season, seat: Seat) -> None:
    for dropout in seat.dropouts.select_related("entrant__user"):
        if dropout.entrant.can_play and dropout.entrant not in Field(season).seated_beside(seat.fixture):
            _hand_over(season, seat, dropout.entrant)
            seat.dropouts.filter(pk__gte=dropout.pk).delete()
            return


def _hand_over(season: Season, seat: Seat, entrant: Entrant) -> None:
    fixture, left = seat.fixture, seat.entrant
    if fixture.game:
        seats.replace(fixture.game.players.get(seat=seat.number), entrant.user)
    seat.entrant = entrant
    seat.save(update_fields=["entrant"])

    def word(user: User) -> outbox.News:
        line = _("%(substitute)s plays in place of %(name)s") % {
            "substitute": entrant.name,
            "name": left.name,
        }
        title = f"{season.league}: {fixture.title}"
        return outbox.News(title, str(season), season.get_absolute_url(), _("Open the league"), [line])

    told = [each.user_id for each in (entrant, left) if each.user_id and each.can_play]
    outbox.queue_news(User.objects.filter(pk__in=told), word)
