"""A division's table, worked out from its stored results."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import permutations

from django.db.models import Count, Q, Sum

from games.leagues.models import Division, Entrant, Fixture, Season, Seat

UP, DOWN, FINAL = "up", "down", "final"


@dataclass
class Row:
    entrant: Entrant
    penalty: int = 0
    earned: Fraction = Fraction()
    places: Counter[int | None] = field(default_factory=Counter)
    shares: Fraction = Fraction()
    games: int = 0  # played or still to play
    place: int | None = None  # none for the withdrawn
    zone: str = ""

    @property
    def points(self) -> Fraction:
        return self.earned - self.penalty

    @property
    def played(self) -> int:
        return self.places.total()

    @property
    def podium(self) -> tuple[int, int, int]:
        return self.places[1], self.places[2], self.places[3]

    @property
    def share(self) -> Fraction:
        """The mean share of the winner's score."""
        return self.shares / (self.played or 1)

    @property
    def merit(self) -> tuple[Fraction | int, ...]:
        return self.points, *self.podium, self.share


@dataclass(frozen=True)
class Table:
    division: Division
    rows: list[Row]

    @property
    def contenders(self) -> list[Row]:
        return [row for row in self.rows if row.place]

    @property
    def zones(self) -> list[str]:
        return list(dict.fromkeys(row.zone for row in self.rows if row.zone))


def points_of(seat: Seat, table: Sequence[Seat], scale: Mapping[str, list[int]]) -> Fraction:
    """Those who share a place split its points and the next ones'."""
    if seat.place is None:
        return Fraction()
    sharing = sum(other.place == seat.place for other in table)
    return Fraction(sum(scale[str(len(table))][seat.place - 1 :][:sharing]), sharing)


def _share(seat: Seat, table: Sequence[Seat]) -> Fraction:
    if seat.place is None:
        return Fraction()
    best = max(other.score for other in table if other.place == 1)
    return min(Fraction(seat.score, best), Fraction(1)) if best else Fraction(1)


def _games(divisions: Iterable[Division]) -> Iterable[tuple[bool, list[Seat]]]:
    """The seats of each game that is not void, and whether its result counts yet."""
    seats = Seat.objects.filter(fixture__division__in=divisions).exclude(fixture__status=Fixture.Status.VOID)
    games: defaultdict[tuple[int, bool], list[Seat]] = defaultdict(list)
    for seat in seats.annotate(counts=Q(fixture__status__in=Fixture.COUNTED)):
        games[seat.fixture_id, bool(seat.counts)].append(seat)
    return [(counts, table) for (_fixture, counts), table in games.items()]


def tables(season: Season, divisions: Iterable[Division]) -> list[Table]:
    divisions = list(divisions)
    entrants = Entrant.objects.filter(
        division__in=divisions, status__in=[Entrant.Status.ENTERED, Entrant.Status.WITHDRAWN]
    )
    rows = {
        entrant.pk: Row(entrant, entrant.penalty)
        for entrant in entrants.select_related("user").annotate(penalty=Sum("rulings__penalty", default=0))
    }
    for counts, table in _games(divisions):
        for seat in table:
            if row := rows.get(seat.entrant_id):
                row.games += 1
                if counts:
                    row.places[seat.place] += 1
                    row.earned += points_of(seat, table, season.points)
                    row.shares += _share(seat, table)
    ranked = defaultdict(list)
    by_seed = sorted(rows.values(), key=lambda row: (row.entrant.seed, row.entrant.pk))
    for row in sorted(by_seed, key=lambda row: (not row.entrant.is_withdrawn, row.merit), reverse=True):
        ranked[row.entrant.division_id].append(row)
    sizes = _sizes(season)
    return [_placed(season, Table(division, ranked[division.pk]), sizes) for division in divisions]


def _sizes(season: Season) -> Counter[int]:
    entered = season.entrants.filter(status=Entrant.Status.ENTERED, division__isnull=False)
    return Counter(dict(entered.values_list("division__level").annotate(Count("pk")).order_by()))


def _placed(season: Season, table: Table, sizes: Counter[int]) -> Table:
    rows, level = [row for row in table.rows if not row.entrant.is_withdrawn], table.division.level
    for at, row in enumerate(rows):
        row.place = rows[at - 1].place if at and rows[at - 1].merit == row.merit else at + 1
    up, down = (min(season.movers, sizes[level] // 2, sizes[level + step] // 2) for step in (-1, 1))
    if not any(row.played for row in rows):
        return table  # zones would only show the seeding
    for zone, inside in (
        (FINAL, rows[: season.finalists if level == 1 else 0]),
        (UP, rows[:up]),
        (DOWN, rows[len(rows) - down :]),
    ):
        for row in inside:
            row.zone = zone
    return table


@dataclass
class Meetings:
    """One player's games against another."""

    ahead: int = 0
    behind: int = 0
    played: int = 0
    to_come: int = 0

    @property
    def dots(self) -> str:
        return "•" * min(self.to_come, 3)


def cross_table(table: Table) -> list[tuple[Row, list[Meetings | None]]]:
    met: defaultdict[tuple[int, int], Meetings] = defaultdict(Meetings)
    for counts, seats in _games([table.division]):
        for own, other in permutations(seats, 2):
            meetings = met[own.entrant_id, other.entrant_id]
            meetings.played += counts
            meetings.to_come += not counts
            last = len(seats) + 1  # abandoning is worse than any place
            meetings.ahead += counts and (own.place or last) < (other.place or last)
            meetings.behind += counts and (own.place or last) > (other.place or last)
    return [
        (row, [None if rival is row else met[row.entrant.pk, rival.entrant.pk] for rival in table.rows])
        for row in table.rows
    ]
