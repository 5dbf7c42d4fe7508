"""A ruling is previewed by making it, looking at what has changed, and rolling it back.

That holds the season's lock, and on SQLite blocks every other write, so a ruling must be quick.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import NamedTuple

from django.db import transaction
from django.db.models import Max, Q
from django.utils.translation import gettext as _

from accounts.models import User
from games.leagues import closing, finals, running, standings
from games.leagues.models import Division, Fixture, Season, Seat
from games.leagues.qualifying import Field
from games.leagues.seasons import locked
from games.leagues.standings import Row, Table
from games.models import Game, Player
from games.notifications.models import Notice
from games.ui.lists import listed

TABLES_SHOWN = 10
ROWS_SHOWN = 40
GAMES_SHOWN = 20
NAMES_SHOWN = 100
Status = Fixture.Status


class State(NamedTuple):
    """A game of the season, at one moment."""

    status: str
    is_being_played: bool
    seats: list[tuple[int | None, str]]  # places and names

    @property
    def label(self) -> str:
        return str(Status(self.status).label)

    @property
    def players(self) -> str:
        if self.status not in Fixture.COUNTED:
            return ", ".join(name for _place, name in self.seats)
        ranked = sorted(self.seats, key=lambda seat: seat[0] or len(self.seats) + 1)
        return ", ".join(f"{place}. {name}" if place else f"({name})" for place, name in ranked)


class Change(NamedTuple):
    fixture: Fixture
    before: State | None  # none for a new game
    after: State


class Pair(NamedTuple):
    before: Table
    after: Table
    changed: set[str]  # the names in the rows that differ
    is_cut: bool


class Title(NamedTuple):
    """Who plays for it and who has won it, as far as that is decided."""

    finalists: list[str]
    champions: list[str]


@dataclass(frozen=True)
class Preview:
    deed: str
    mark: str  # stands for all that the ruling changes
    rulings: list[str]
    titles: tuple[Title, Title] | None  # before and after
    tables: list[Pair]
    more_tables: int
    games: list[Change]
    more_games: int
    lasting: list[str]  # what a reversal cannot take back
    mailed: list[str]
    unmailed: list[str]


def attempt(season_id: int, act: Callable[[], str], divisions: Sequence[Division], seen: str = "") -> Preview:
    """The ruling stands only if `seen` is the mark of this preview, so only if it does what was shown."""
    with locked(season_id, Season.Status.RUNNING) as season:
        running.collect(season)
        with transaction.atomic():
            preview = _watch(season, act, divisions)
            transaction.set_rollback(preview.mark != seen)
    return preview


def _watch(season: Season, act: Callable[[], str], divisions: Sequence[Division]) -> Preview:
    last_notice, last_ruling = (
        rows.aggregate(last=Max("pk", default=0))["last"] for rows in (Notice.objects, season.rulings)
    )
    old_tables, old_games, old_title = standings.tables(season, divisions), _games(season), _title(season)
    deed = act()
    season.refresh_from_db()
    pairs = [*map(_pair, old_tables, standings.tables(season, divisions))]
    pairs = [pair for pair in pairs if pair.changed] or pairs[:1]
    title = _title(season)
    fixtures = season.fixtures.select_related("division__season").in_bulk()
    games = [
        Change(fixtures[pk], old_games.get(pk), state)
        for pk, state in _games(season).items()
        if state != old_games.get(pk)
    ]
    made = season.rulings.for_the_log().filter(pk__gt=last_ruling, part_of=None).order_by("pk")
    rulings = [str(ruling) for ruling in made[:GAMES_SHOWN]]
    # Ids are left out: PostgreSQL does not give the same ones twice.
    shown = rulings, title, [[*map(_line, pair.after.rows)] for pair in pairs], [game[1:] for game in games]
    mailed, unmailed = _readers(season, last_notice, games)
    return Preview(
        deed=deed,
        mark=sha256(repr(shown).encode()).hexdigest(),
        rulings=rulings,
        titles=(old_title, title) if any((*old_title, *title)) else None,
        tables=[*map(_cut, pairs[:TABLES_SHOWN])],
        more_tables=len(pairs[TABLES_SHOWN:]),
        games=games[:GAMES_SHOWN],
        more_games=len(games[GAMES_SHOWN:]),
        lasting=_lasting(games),
        mailed=_some(mailed, NAMES_SHOWN),
        unmailed=_some(unmailed, NAMES_SHOWN),
    )


def _games(season: Season) -> dict[int, State]:
    seats = defaultdict(list)
    everyone = Seat.objects.filter(fixture__season=season)
    for fixture, place, name in everyone.values_list("fixture", "place", "entrant__user__username"):
        seats[fixture].append((place, name or _("Former player")))
    fixtures = season.fixtures.order_by("division__level", "number", "pk")
    return {
        pk: State(status, game_status == Game.Status.RUNNING and status not in Fixture.RULED, seats[pk])
        for pk, status, game_status in fixtures.values_list("pk", "status", "game__status")
    }


def _title(season: Season) -> Title:
    field = Field(season)
    if not field.knockouts:  # the table says it all
        return Title([], [])
    is_open = any(each.status in Fixture.OPEN for each in field.knockouts) or finals.next_stage(season)
    champions = [] if is_open else closing.champions(season)
    return Title([each.name for each in field.through()], [each.name for each in champions])


def _line(row: Row) -> tuple[object, ...]:
    return row.entrant.name, row.place, row.points, row.played, row.podium, row.per_game, tuple(row.marks)


def _pair(before: Table, after: Table) -> Pair:
    differing = {*map(_line, before.rows)} ^ {*map(_line, after.rows)}
    return Pair(before, after, {str(line[0]) for line in differing}, is_cut=False)


def _cut(pair: Pair) -> Pair:
    """Of a long table, the rows that change come first."""
    if len(pair.after.rows) <= ROWS_SHOWN:
        return pair
    old = {row.entrant.name: (row.points, row.played, bool(row.place)) for row in pair.before.rows}

    def urgency(row: Row) -> tuple[bool, bool]:
        name = row.entrant.name
        return old.get(name) == (row.points, row.played, bool(row.place)), name not in pair.changed

    names = {row.entrant.name for row in sorted(pair.after.rows, key=urgency)[:ROWS_SHOWN]}
    names |= old.keys() - {row.entrant.name for row in pair.after.rows}
    before, after = (
        Table(table.division, [row for row in table.rows if row.entrant.name in names]) for table in pair[:2]
    )
    return Pair(before, after, pair.changed, is_cut=True)


def _starts(game: Change) -> bool:
    return game.after.status == Status.DUE and not (game.before and game.before.status == Status.DUE)


def _ends(game: Change) -> bool:
    return bool(game.before and game.before.is_being_played and not game.after.is_being_played)


def _stays_ended(game: Change) -> bool:
    was_decided = game.before and game.before.status not in Fixture.OPEN
    return bool(was_decided and game.after.status == Status.UNDECIDED)


def _lasting(games: list[Change]) -> list[str]:
    wordings = (
        (_ends, _("Ends at once, and can never be resumed: %(games)s.")),
        (_starts, _("Starts at once: %(games)s. A reversal cannot take the start back.")),
        (_stays_ended, _("Has ended and cannot be resumed, so it waits for your decision: %(games)s.")),
    )
    return [
        wording % {"games": listed(_some(names, GAMES_SHOWN))}
        for applies, wording in wordings
        if (names := [str(game.fixture) for game in games if applies(game)])
    ]


def _readers(season: Season, last_notice: int, games: list[Change]) -> tuple[list[str], list[str]]:
    """Those who get a mail, and those who would but have no address or have turned such mail off."""
    paths = [season.get_absolute_url(), season.desk_url]
    about_it = Q(game__fixture__season=season) | Q(kind=Notice.Kind.LEAGUE, content__path__in=paths)
    kinds = defaultdict(set)
    for user, kind in Notice.objects.filter(about_it, pk__gt=last_notice).values_list("user", "kind"):
        kinds[user].add(kind)
    starting, ending = ([game.fixture for game in games if does(game)] for does in (_starts, _ends))
    seated = Seat.objects.filter(fixture__in=starting, entrant__status="entered")
    for user in seated.values_list("entrant__user", flat=True):
        kinds[user].add(Notice.Kind.START)
    playing = Player.objects.filter(game__fixture__in=ending, user__isnull=False)
    for user in playing.exclude(absence=Player.Absence.RESIGNED).values_list("user", flat=True):
        kinds[user].add(Notice.Kind.RESULT)
    users = [user for user in User.objects.in_bulk(list(kinds)).values() if user.is_active]
    reached = {user.username for user in users if user.email and kinds[user.pk] - set(user.muted)}
    return sorted(reached, key=str.casefold), sorted(
        {user.username for user in users} - reached, key=str.casefold
    )


def _some(names: list[str], most: int) -> list[str]:
    more = [_("%(count)d more") % {"count": len(names) - most}] if len(names) > most else []
    return names[:most] + more
