"""What follows the table: a league's final, or a cup's semifinals and final. Every change needs the lock."""

from collections.abc import Sequence

from django.db.models import Max
from django.utils.translation import gettext as _

from games.leagues import hook_news
from games.leagues.models import Entrant, Fixture, Season, Seat
from games.leagues.qualifying import Field
from games.leagues.reserves import fill_seats

SEMIFINALS, FINAL = "semifinals", "final"
Status = Fixture.Status


def advance(season: Season) -> None:
    """Replace whoever has dropped out, and start the next stage unless that is up to the organiser."""
    fill_seats(season)
    if not season.is_overdue and next_stage(season) and not to_replay(season):
        plan_final(season)


def next_stage(season: Season) -> str:
    """The stage that could start now, if any."""
    if not (season.is_running and season.finalists):
        return ""
    field = Field(season)
    before = season.fixtures.filter(**{"division": None} if field.semifinals else {"division__level": 1})
    if field.final or before.filter(status__in=Fixture.OPEN).exists():
        return ""
    if not field.semifinals and field.semifinal_tables():
        return SEMIFINALS
    return FINAL if len(field.finalists()) in season.entry.engine.seats else ""


def final_may_start(season: Season) -> bool:
    return bool(next_stage(season))


def seating(season: Season) -> tuple[int, dict[int, list[Entrant]]]:
    """The next stage's round, and its tables by number. The order of qualifying is the first turn order."""
    field = Field(season)
    last = season.fixtures.exclude(division__level__gt=1).aggregate(last=Max("round", default=0))["last"]
    if next_stage(season) == SEMIFINALS:
        return last + 1, dict(enumerate(field.semifinal_tables(), 1))
    return last + 1, {Fixture.FINAL_NUMBER: field.finalists()}


def plan_final(season: Season) -> None:
    """Seat the next stage."""
    in_round, tables = seating(season)
    for number, players in tables.items():
        seat_game(season, in_round, number, players)
    hook_news.round_began(season, None, in_round)


def seat_game(season: Season, in_round: int, number: int, players: Sequence[Entrant]) -> Fixture:
    is_bye = len(players) == 1
    fixture = season.fixtures.create(
        round=in_round, number=number, status=Status.WALKOVER if is_bye else Status.DUE
    )
    Seat.objects.bulk_create(
        Seat(fixture=fixture, entrant=each, number=at, place=1 if is_bye else None)
        for at, each in enumerate(players)
    )
    return fixture


def to_replay(season: Season) -> list[Fixture]:
    """The void semifinals, or the void final, that could be played again now."""
    field = Field(season)
    void = [each for each in field.knockouts if each.status == Status.VOID and not held_up_by(field, each)]
    return [each for each in void if any(seat.entrant.can_play for seat in each.seats.all())]


def held_up_by(field: Field, fixture: Fixture) -> str:
    """Why the other stage keeps this game from being played again, if it does."""
    if fixture.is_semifinal and field.final and field.final.status != Status.VOID:
        return _("The final has been seated. Void it first.")
    if fixture.is_final and any(each.status in Fixture.OPEN for each in field.semifinals):
        return _("The final needs the result of every semifinal.")
    return ""
