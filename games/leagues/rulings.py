"""What an organiser can decide in a running season. Each ruling is logged, and mailed to those it touches."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from accounts.models import User
from games.actions import seats
from games.leagues import finals, news, running
from games.leagues.models import Entrant, Fixture, Ruling, Season, Seat
from games.leagues.seasons import locked
from games.models import Game, Incident, Player
from games.refused import Refused

Kind = Ruling.Kind


@dataclass(frozen=True)
class Grounds:
    by: User
    reason: str


def substitute(entrant: Entrant, user: User, grounds: Grounds, *, keeps_points: bool) -> None:
    """The substitute gets the running games and those to come, and if asked the results so far."""
    with _running(entrant.season_id) as season:
        entrant = _playing(season, entrant)
        if season.entrants.filter(user=user).exists():
            raise Refused(_("%(name)s is in this season already.") % {"name": user})
        left = entrant.user
        for player in _running_seats(entrant):
            seats.replace(player, user)
        if keeps_points:
            entrant.user, entrant.roster_name = user, ""
        else:
            heir = season.entrants.create(user=user, division=entrant.division, seed=entrant.seed)
            entrant.seats.filter(fixture__status__in=[Fixture.Status.PLANNED, *Fixture.LIVE]).update(
                entrant=heir
            )
            entrant.status = Entrant.Status.WITHDRAWN
        entrant.save()
        _log(
            season,
            Kind.SUBSTITUTED,
            grounds,
            [left.pk if left else None, user.pk],
            user=left,
            substitute=user,
        )


def withdraw(entrant: Entrant, grounds: Grounds) -> None:
    """Bots finish their running games, and later tables are one smaller. Their rivals' results stand."""
    with _running(entrant.season_id) as season:
        entrant = _playing(season, entrant)
        for player in _running_seats(entrant):
            seats.replace(player, None)
        entrant.status = Entrant.Status.WITHDRAWN
        entrant.save()
        _log(season, Kind.WITHDRAWN, grounds, [entrant.user_id], user=entrant.user)


def penalise(entrant: Entrant, points: int, grounds: Grounds) -> None:
    """A negative number gives points back."""
    with _running(entrant.season_id) as season:
        entrant = _playing(season, entrant)
        kind = Kind.PENALTY if points > 0 else Kind.PARDON
        _log(season, kind, grounds, [entrant.user_id], entrant=entrant, user=entrant.user, penalty=points)


def adjudicate(fixture: Fixture, places: dict[int, int | None], grounds: Grounds) -> None:
    """Places by seat; None scores nothing. This also overrules a result."""
    with _running(fixture.season_id) as season:
        fixture = season.fixtures.get(pk=fixture.pk)
        if set(places) != set(fixture.seats.values_list("number", flat=True)):
            raise Refused(_("The players of this game have changed. Look at it again."))
        running.set_result(fixture, running.ranked(places))
        _settle(fixture, Fixture.Status.ADJUDICATED, grounds)


def void(fixture: Fixture, grounds: Grounds) -> None:
    with _running(fixture.season_id) as season:
        fixture = season.fixtures.get(pk=fixture.pk)
        if fixture.status != Fixture.Status.VOID:
            _settle(fixture, Fixture.Status.VOID, grounds)


def settle_all(season: Season, grounds: Grounds, *, by_position: bool) -> int:
    """Decide every game that is before the organiser. One that never began is always void."""
    with _running(season.pk) as season:
        fixtures = running.to_decide(season)
        for fixture in fixtures:
            counts = by_position and fixture.game is not None
            if counts:
                running.set_result(fixture, running.current_places(fixture))
            _settle(fixture, Fixture.Status.ADJUDICATED if counts else Fixture.Status.VOID, grounds)
    return len(fixtures)


def start_next_round(season: Season) -> None:
    with _running(season.pk) as season:
        if not running.start_next_round(season):
            raise Refused(_("Every round has started."))


def start_final(season: Season) -> None:
    with _running(season.pk) as season:
        if not finals.final_may_start(season):
            raise Refused(_("The final needs every result of the top division, and is played once."))
        finals.plan_final(season)


@contextmanager
def _running(season_id: int) -> Iterator[Season]:
    with locked(season_id, Season.Status.RUNNING) as season:
        running.collect(season)  # so that a game that has just ended counts for whoever played it
        yield season
        running.advance(season)
    running.start_due()


def _playing(season: Season, entrant: Entrant) -> Entrant:
    entrant = season.entrants.get(pk=entrant.pk)
    if entrant.status != Entrant.Status.ENTERED:
        raise Refused(_("%(name)s is not playing in this season.") % {"name": entrant})
    return entrant


def _running_seats(entrant: Entrant) -> list[Player]:
    own = Seat.objects.filter(entrant=entrant, fixture__game__status=Game.Status.RUNNING)
    return [
        Player.objects.get(game=game, seat=seat) for game, seat in own.values_list("fixture__game", "number")
    ]


def _settle(fixture: Fixture, status: Fixture.Status, grounds: Grounds) -> None:
    if fixture.game:
        with suppress(Refused):  # it has ended
            seats.cancel(fixture.game, Incident.Kind.RULED)
    fixture.status = status
    fixture.save()
    kind = Kind.VOIDED if status == Fixture.Status.VOID else Kind.ADJUDICATED
    _log(
        fixture.season, kind, grounds, fixture.seats.values_list("entrant__user", flat=True), fixture=fixture
    )


def _log(season: Season, kind: Kind, grounds: Grounds, touched: Iterable[int | None], **about: Any) -> None:
    news.ruled(season.rulings.create(kind=kind, by=grounds.by, reason=grounds.reason, **about), touched)
