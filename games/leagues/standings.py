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
    missed: int = 0  # played by someone whose place this substitute took, without the results
    per_game: bool = False  # whether the table goes by points per game
    place: int | None = None  # none for whoever has left
    zone: str = ""
    is_finalist: bool = False  # even in the zone that goes down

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
    def marks(self) -> list[str]:
        return [FINAL, self.zone] if self.is_finalist and self.zone == DOWN else self.zone.split()

    @property
    def divisor(self) -> int:
        """A late substitute starts from nothing, so one lucky game does not top the table."""
        return self.played + self.missed or 1

    @property
    def average(self) -> Fraction:
        return self.points / self.divisor

    @property
    def merit(self) -> tuple[Fraction, ...]:
        divisor = self.divisor if self.per_game else 1
        return *(Fraction(total, divisor) for total in (self.points, *self.podium)), self.share


@dataclass(frozen=True)
class Table:
    division: Division
    rows: list[Row]

    @property
    def contenders(self) -> list[Row]:
        return [row for row in self.rows if row.place]

    @property
    def per_game(self) -> bool:
        return any(row.per_game for row in self.rows)

    @property
    def zones(self) -> list[str]:
        return list(dict.fromkeys(zone for row in self.rows for zone in row.marks))


def points_of(seat: Seat, table: Sequence[Seat], scale: Mapping[str, list[int]]) -> Fraction:
    """Those who share a place split its points and the next ones'."""
    if seat.place is None:
        return Fraction()
    sharing = sum(other.place == seat.place for other in table)
    return Fraction(sum(scale[str(len(table))][seat.place - 1 :][:sharing]), sharing)


def share_of(seat: Seat, table: Sequence[Seat]) -> Fraction:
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
    penalty = Sum("rulings__penalty", filter=Q(rulings__reversal=None), default=0)
    rows = {
        entrant.pk: Row(entrant, entrant.penalty)
        for entrant in entrants.select_related("user").annotate(penalty=penalty)
    }
    for counts, table in _games(divisions):
        for seat in table:
            if row := rows.get(seat.entrant_id):
                row.games += 1
                if counts:
                    row.places[seat.place] += 1
                    row.earned += points_of(seat, table, season.points)
                    row.shares += share_of(seat, table)
    members = defaultdict(list)
    for row in sorted(rows.values(), key=lambda row: (row.entrant.seed, row.entrant.pk)):
        members[row.entrant.division_id].append(row)
        if heir := rows.get(row.entrant.successor_id or 0):
            heir.missed += row.played
    found = [_ranked(season, division, members[division.pk]) for division in divisions]
    sizes, finalists = _sizes(season), _finalists(season)
    for each in found:
        _mark_zones(season, each, sizes, finalists)
    return found


def _is_in(season: Season, entrant: Entrant) -> bool:
    """An account that is deleted after the season has closed keeps its place."""
    return not entrant.is_withdrawn if season.is_closed else entrant.can_play


def _ranked(season: Season, division: Division, rows: list[Row]) -> Table:
    inside = [row for row in rows if _is_in(season, row.entrant)]
    left = [row for row in rows if not _is_in(season, row.entrant)]
    games: Counter[int] = Counter()
    for row in rows:
        games[row.entrant.successor_id or row.entrant.pk] += row.games
    per_game = season.per_game and len({games[row.entrant.pk] for row in inside}) > 1
    for row in rows:
        row.per_game = per_game
    for part in (inside, left):
        part.sort(key=lambda row: row.merit, reverse=True)  # equals stay in the order of their seeds
    for at, row in enumerate(inside):
        row.place = inside[at - 1].place if at and inside[at - 1].merit == row.merit else at + 1
    return Table(division, inside + left)


def _sizes(season: Season) -> Counter[int]:
    entered = season.entrants.filter(status=Entrant.Status.ENTERED, user__is_active=True).exclude(
        division=None
    )
    return Counter(dict(entered.values_list("division__level").annotate(Count("pk")).order_by()))


def _finalists(season: Season) -> set[int]:
    """Those who have been given a seat beyond the table."""
    seats = Seat.objects.filter(fixture__in=season.fixtures.knockouts())
    return set(seats.values_list("entrant", flat=True))


def _mark_zones(season: Season, table: Table, sizes: Counter[int], finalists: set[int]) -> None:
    rows, level = table.contenders, table.division.level
    if season.is_closed:
        for row in rows:
            row.zone, row.is_finalist = row.entrant.zone, row.entrant.pk in finalists
        return
    has_results = any(row.played for row in rows)  # or else zones would only show the seeding
    if not finalists and has_results and level == 1:
        finalists = {row.entrant.pk for row in rows[: season.qualifiers]}
    up, down = (min(season.movers, sizes[level] // 2, sizes[level + step] // 2) for step in (-1, 1))
    for at, row in enumerate(rows):
        row.is_finalist = row.entrant.pk in finalists
        if has_results and (at < up or at >= len(rows) - down):
            row.zone = UP if at < up else DOWN
        elif row.is_finalist:
            row.zone = FINAL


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
    playing = {row.entrant.pk for row in table.contenders}
    for counts, seats in _games([table.division]):
        for own, other in permutations(seats, 2):
            meetings = met[own.entrant_id, other.entrant_id]
            meetings.played += counts
            meetings.to_come += not counts and {own.entrant_id, other.entrant_id} <= playing
            last = len(seats) + 1  # abandoning is worse than any place
            meetings.ahead += counts and (own.place or last) < (other.place or last)
            meetings.behind += counts and (own.place or last) > (other.place or last)
    return [
        (row, [None if rival is row else met[row.entrant.pk, rival.entrant.pk] for rival in table.rows])
        for row in table.rows
    ]
