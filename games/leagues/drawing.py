"""A season's schedule, from its first draw to its confirmation."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import islice

from django.utils import timezone
from django.utils.translation import gettext as _

from games.leagues import entering, launching, news, running, seeding
from games.leagues.models import Division, Entrant, Fixture, Season, Seat
from games.leagues.models.season import SMALLEST_DIVISION, today
from games.leagues.schedule import schedule
from games.leagues.seasons import fit_divisions, locked
from games.refused import Refused

DRAFT = Season.Status.DRAFT


def players(season: Season) -> list[Entrant]:
    return [entrant for entrant in season.entrants.select_related("user") if entrant.can_play]


def draw(season: Season) -> None:
    """Seed the divisions, and schedule each."""
    with locked(season.pk, DRAFT) as season:
        seeded = seeding.in_order(season, players(season))
        if len(seeded) < (needed := SMALLEST_DIVISION * season.division_count):
            reason = _(
                "Each division needs %(each)d players, which makes %(needed)d. Entered so far: %(count)d."
            )
            raise Refused(reason % {"each": SMALLEST_DIVISION, "needed": needed, "count": len(seeded)})
        fit_divisions(season)
        season.entrants.update(division=None)
        sizes = seeding.division_sizes([level for _entrant, level in seeded], season.division_count)
        queue = enumerate(entrant for entrant, _level in seeded)
        for division, size in zip(season.divisions.all(), sizes, strict=True):
            for seed, entrant in islice(queue, size):
                entrant.division, entrant.seed = division, seed
        Entrant.objects.bulk_update(
            [entrant for entrant, _level in seeded], ["division", "seed"], batch_size=200
        )
        _schedule(season, season.divisions.all())


def shuffle(season: Season) -> None:
    """Other tables for the same divisions."""
    with locked(season.pk, DRAFT) as season:
        _check_current(season)
        _schedule(season, season.divisions.all())


def move(entrant: Entrant, division: Division) -> None:
    with locked(entrant.season_id, DRAFT) as season:
        _check_current(season)
        entrant.refresh_from_db()
        if not (left := entrant.division) or left == division:
            return
        if left.entrants.count() <= SMALLEST_DIVISION:
            raise Refused(_("A division needs %(count)d players or more.") % {"count": SMALLEST_DIVISION})
        entrant.division = division
        entrant.save(update_fields=["division"])
        _schedule(season, [left, division])


def swap(one: Entrant, other: Entrant) -> None:
    """Each takes the other's division and games, so the schedule stays as fair as it was."""
    if one == other:
        raise Refused(_("That would change nothing."))
    with locked(one.season_id, DRAFT) as season:
        _check_current(season)
        pair = season.entrants.in_bulk([one.pk, other.pk])
        seats = {pk: list(entrant.seats.values_list("pk", flat=True)) for pk, entrant in pair.items()}
        for own, taken in ((one.pk, other.pk), (other.pk, one.pk)):
            season.entrants.filter(pk=own).update(division=pair[taken].division_id)
            Seat.objects.filter(pk__in=seats[taken]).update(entrant=own)
        _count_draw(season)


def discard(season: Season) -> bool:
    """For when the settings change. Returns whether there was a schedule."""
    _count_draw(season)
    return bool(season.fixtures.all().delete()[0])


def is_current(season: Season) -> bool:
    """Whether the schedule seats just those who are entered now, each in their division."""
    seated = list(Seat.objects.filter(fixture__season=season).values_list("entrant", "fixture__division"))
    whole = 0 < len(seated) == season.seats_drawn  # whoever leaves takes their seats along
    return whole and set(seated) == {(entrant.pk, entrant.division_id) for entrant in players(season)}


def confirm(season: Season, draws: int) -> None:
    """Start the season with the schedule that the organiser saw. A second time, it is refused."""
    with locked(season.pk, DRAFT) as season:
        _check_current(season)
        if season.draws != draws:
            raise Refused(_("The schedule has changed since you saw it. Look at it again."))
        start(season)
    launching.start_due()


def start(season: Season) -> None:
    """Needs the lock, and a schedule that is current."""
    if season.closes_on < today():
        raise Refused(_("The closing date has passed. Set a later one first."))
    if season.league.seasons.filter(status=Season.Status.RUNNING).exists():
        raise Refused(_("Close the running season first."))
    season.status, season.started_at = Season.Status.RUNNING, timezone.now()
    season.save()
    entering.leave_out_the_rest(season)
    news.started(season)
    running.advance(season)


def _check_current(season: Season) -> None:
    if not is_current(season):
        raise Refused(_("The players or the settings have changed. Draw the schedule again."))


def _count_draw(season: Season) -> None:
    season.draws += 1
    season.seats_drawn = Seat.objects.filter(fixture__season=season).count()
    season.save(update_fields=["draws", "seats_drawn"])


def _schedule(season: Season, divisions: Iterable[Division]) -> None:
    divisions = list(divisions)
    season.fixtures.filter(division__in=divisions).delete()
    members = defaultdict(list)
    for entrant in players(season):
        members[entrant.division_id].append(entrant)
    plans = {
        size: schedule(size, season.games_each, season.table_sizes, season.draws)
        for size in {len(members[division.pk]) for division in divisions}
    }
    fixtures, seats = [], []
    for division in divisions:
        entrants = members[division.pk]
        tables = [(at, table) for at, each in enumerate(plans[len(entrants)], 1) for table in each]
        for number, (in_round, table) in enumerate(tables, 1):
            fixtures.append(Fixture(season=season, division=division, round=in_round, number=number))
            seats += [
                Seat(fixture=fixtures[-1], entrant=entrants[who], number=at) for at, who in enumerate(table)
            ]
    Fixture.objects.bulk_create(fixtures)
    Seat.objects.bulk_create(seats)
    _count_draw(season)
