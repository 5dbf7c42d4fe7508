"""A game that too few are left for goes to whoever is left.

At tables of two that is every game of someone who has left, even one that they won, so that all their rivals
fare alike. Walkovers follow from who can play, so they end when the player or a substitute is back.
"""

from django.db.models import Prefetch, Q

from accounts.models import User
from games.leagues import results, ruling_log
from games.leagues.models import Entrant, Fixture, Ruling, Season, Seat

Status, Kind = Fixture.Status, Ruling.Kind


def are_enough(season: Season, players: int) -> bool:
    return players >= max(2, season.entry.engine.seats[0])


def review(season: Season, by: User | None = None) -> bool:
    """Returns whether it gave any. Needs the lock."""
    in_divisions = season.fixtures.exclude(division=None)
    can_play = Q(entrant__status=Entrant.Status.ENTERED, entrant__user__is_active=True)
    kept_by_leaver = Q(
        entrant__successor__isnull=False, entrant__results_stand=True, fixture__game__isnull=False
    )
    back = Seat.objects.filter(
        can_play | kept_by_leaver, fixture__season=season, fixture__status=Status.WALKOVER, place=None
    )
    for fixture in in_divisions.filter(pk__in=back.values("fixture")):
        _lift(fixture, by)
    gone = season.entrants.exclude(status=Entrant.Status.ENTERED, user__is_active=True)
    short = in_divisions.filter(pk__in=Seat.objects.filter(entrant__in=gone).values("fixture"))
    seats = Prefetch("seats", Seat.objects.select_related("entrant__user"))
    found = short.exclude(status__in=[Status.VOID, Status.WALKOVER]).prefetch_related(seats)
    due = [fixture for fixture in found if _is_due(fixture)]
    for fixture in due:
        give(fixture, by)
    return bool(due)


def give(fixture: Fixture, by: User | None = None) -> None:
    """A running game goes on but no longer counts, so that it can count again if the walkover ends."""
    before, winner = results.snapshot(fixture), None
    for seat in Seat.objects.filter(fixture=fixture).select_related("entrant__user"):
        seat.place = 1 if seat.entrant.can_play else None
        seat.save()
        winner = seat.entrant.user if seat.place else winner
    fixture.status = Status.WALKOVER
    fixture.save()
    kind, touched = (Kind.WALKOVER, [winner.pk]) if winner else (Kind.DESERTED, [])
    ruling_log.write(fixture.season, kind, touched, by=by, fixture=fixture, user=winner, before=before)


def _is_due(fixture: Fixture) -> bool:
    seats = list(fixture.seats.all())
    present = [seat for seat in seats if seat.entrant.can_play]
    if fixture.status in (Status.PLANNED, Status.DUE):
        return not are_enough(fixture.season, len(present))
    if len(seats) != 2 or len(present) != 1:
        return False
    [rival], [gone] = present, [seat for seat in seats if seat not in present]
    if gone.entrant.results_stand:
        return False
    if not fixture.is_counted:
        return True
    has_dropped_points = rival.place is not None and gone.place == 1
    # An organiser who adjudicates after the player has left has the last word.
    return has_dropped_points and not fixture.rulings.standing().filter(before__short=True).exists()


def _lift(fixture: Fixture, by: User | None) -> None:
    ruling = fixture.rulings.standing().filter(kind__in=Ruling.AUTOMATIC).latest("pk")
    results.put_back({fixture: ruling.before})
    touched = ruling_log.players_of(fixture)
    ruling_log.write(fixture.season, Kind.REVERSED, touched, by=by, fixture=fixture, reverses=ruling)
