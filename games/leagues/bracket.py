"""A cup as its bracket shows it: the stages that are seated, and those to come as they stand now."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.leagues import fixture_list, qualifying
from games.leagues.models import Dropout, Entrant, Fixture, Season
from games.leagues.qualifying import Field
from games.leagues.standings import Row

BELOW_THE_CUT = 4  # rows of the heats after the last who advances
RESERVES_SHOWN = 3


@dataclass(frozen=True)
class Slot:
    """A seat at a table. Where nobody has it yet, `label` says who will."""

    entrant: Entrant | None = None
    seed: int | None = None  # in the heats, from 1
    label: str = ""
    line: fixture_list.Line | None = None
    advances: bool = False
    replaces: Entrant | None = None


@dataclass(frozen=True)
class Table:
    title: str
    slots: list[Slot]
    fixture: Fixture | None = None


@dataclass(frozen=True)
class Bracket:
    heats: list[tuple[Row, bool]]  # with whether they advance
    not_shown: int
    heats_done: int
    heats_count: int
    semifinals: list[Table]
    final: Table
    is_seated: bool
    reserves: list[Entrant]


def bracket(season: Season) -> Bracket:
    cup = Field(season)
    seated = _seated(cup)
    semifinals = [table for table in seated if table.fixture and table.fixture.is_semifinal]
    semifinals = semifinals if seated else _coming_semifinals(cup)
    final = next((table for table in seated if table.fixture and table.fixture.is_final), None)
    final = final or _coming_final(cup, semifinals)
    through = {slot.entrant for table in semifinals or [final] for slot in table.slots}
    rows = cup.table.rows
    cut = max(
        (at for at, row in enumerate(rows[: 2 * season.qualifiers], 1) if row.entrant in through), default=0
    )
    shown = rows[: max(cut, season.qualifiers) + BELOW_THE_CUT]
    heats = season.fixtures.exclude(division=None)
    latest = cup.final or next(iter(cup.semifinals), None)
    takes_reserves = season.is_running and any(each.status in Fixture.LIVE for each in cup.knockouts)
    return Bracket(
        heats=[(row, row.entrant in through) for row in shown],
        not_shown=len(rows) - len(shown),
        heats_done=heats.exclude(status__in=Fixture.OPEN).count(),
        heats_count=heats.count(),
        semifinals=semifinals,
        final=final,
        is_seated=bool(seated),
        reserves=cup.reserves_for(latest)[:RESERVES_SHOWN] if latest and takes_reserves else [],
    )


def _seated(cup: Field) -> list[Table]:
    dropouts = Dropout.objects.filter(seat__fixture__in=cup.knockouts).select_related("entrant__user")
    replaced = {dropout.seat_id: dropout.entrant for dropout in dropouts}
    finalists = cup.seated_beside(cup.final) if cup.final else _sure_finalists(cup)
    tables = []
    for card in fixture_list.cards(cup.season, cup.season.fixtures.knockouts()):
        fixture = card.fixture
        slots = [
            Slot(
                line.seat.entrant,
                line=line,
                advances=line.seat.entrant in finalists
                if fixture.is_semifinal
                else fixture.is_counted and line.seat.place == 1,
                replaces=replaced.get(line.seat.pk),
            )
            for line in card.lines
        ]
        tables.append(Table(fixture.title, slots, fixture))
    return tables


def _sure_finalists(cup: Field) -> set[Entrant]:
    return {winner for fixture in cup.semifinals if (winner := _winner(cup, fixture))}


def _winner(cup: Field, fixture: Fixture) -> Entrant | None:
    won = {seat.entrant for seat in fixture.seats.all() if seat.place == 1 and fixture.is_counted}
    return next((row.entrant for row in cup.table.contenders if row.entrant in won), None)


def _seed(cup: Field, seed: int) -> Slot:
    """A closed cup that never came to a stage has nobody in it."""
    if seed < len(cup.by_table) and cup.season.is_running:
        return Slot(cup.by_table[seed], seed + 1)
    return Slot(seed=seed + 1, label=_("From the heats"))


def _coming_semifinals(cup: Field) -> list[Table]:
    return [
        Table(_("Semifinal %(number)d") % {"number": number}, [_seed(cup, seed) for seed in seeds])
        for number, seeds in enumerate(qualifying.seeds(cup.season, len(cup.table.contenders)), 1)
    ]


def _coming_final(cup: Field, semifinals: Sequence[Table]) -> Table:
    seats = min(cup.season.finalists, len(cup.table.contenders))
    if not semifinals:
        return Table(_("Final"), [_seed(cup, seed) for seed in range(seats)])
    slots = []
    for number, table in enumerate(semifinals, 1):
        winner = next((slot.entrant for slot in table.slots if slot.advances), None)
        slots.append(Slot(winner, label=_("Winner of semifinal %(number)d") % {"number": number}))
    return Table(_("Final"), slots + [Slot(label=_("Next best"))] * (seats - len(slots)))
