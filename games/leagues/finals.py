"""What follows the table: a league's final, or a cup's semifinals and final. Every change needs the lock."""

from collections.abc import Sequence

from django.db.models import Max, QuerySet
from django.utils.translation import gettext as _

from games.leagues.models import Entrant, Fixture, Season, Seat
from games.leagues.qualifying import Field
from games.leagues.reserves import fill_seats
from games.refused import Refused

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


def plan_final(season: Season) -> None:
    """Seat the next stage. The order in which the players qualified is the first turn order."""
    field = Field(season)
    in_round = (
        season.fixtures.exclude(division__level__gt=1).aggregate(last=Max("round", default=0))["last"] + 1
    )
    if next_stage(season) == SEMIFINALS:
        for number, players in enumerate(field.semifinal_tables(), 1):
            _seat(season, in_round, number, players)
    else:
        _seat(season, in_round, Fixture.FINAL_NUMBER, field.finalists())


def _seat(season: Season, in_round: int, number: int, players: Sequence[Entrant]) -> Fixture:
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
    void = [each for each in field.knockouts if not _why_no_replay(field, each)]
    return [each for each in void if any(seat.entrant.can_play for seat in each.seats.all())]


def may_replay(fixture: Fixture) -> bool:
    is_void_knockout = fixture.status == Status.VOID and not fixture.division_id
    return (
        is_void_knockout and fixture.season.is_running and not _why_no_replay(Field(fixture.season), fixture)
    )


def _why_no_replay(field: Field, fixture: Fixture) -> str:
    if fixture.division_id or fixture.status != Status.VOID:
        return _("Only a void semifinal or final can be played again.")
    if fixture not in field.knockouts:
        return _replaced(fixture)
    if fixture.is_semifinal and field.final and field.final.status != Status.VOID:
        return _("The final has been seated. Void it first.")
    if fixture.is_final and any(each.status in Fixture.OPEN for each in field.semifinals):
        return _("The final needs the result of every semifinal.")
    return ""


def replay(fixture: Fixture, *, reseat: bool) -> Fixture:
    """A new game for the same players, or with `reseat` for those who would qualify for it now."""
    season, field = fixture.season, Field(fixture.season)
    if reason := _why_no_replay(field, fixture):
        raise Refused(reason)
    players = _qualified(field, fixture) if reseat else [seat.entrant for seat in fixture.seats.all()]
    _check_seated_once(fixture, players)
    at_hand = {each for each in players if each.can_play} | set(field.reserves_for(fixture))
    if min(len(players), len(at_hand)) < (season.entry.engine.seats[0] if fixture.is_final else 1):
        raise Refused(_("Too few players are left for this game."))
    again = _seat(season, fixture.round, fixture.number, players)
    if not reseat:
        for old, new in zip(fixture.seats.all(), again.seats.all(), strict=True):
            for dropout in old.dropouts.all():
                new.dropouts.create(entrant=dropout.entrant)
    fill_seats(season)
    return again


def _qualified(field: Field, fixture: Fixture) -> list[Entrant]:
    if fixture.is_final:
        return field.finalists()
    return dict(enumerate(field.semifinal_tables(), 1)).get(fixture.number, [])


def check_not_replayed(fixture: Fixture) -> None:
    """Before a void game is made to count again: no table may count twice, and no player at two."""
    if fixture.division_id or fixture.status != Status.VOID:
        return
    if _stage_of(fixture).filter(number=fixture.number).exists():
        raise Refused(_replaced(fixture))
    _check_seated_once(fixture, [seat.entrant for seat in fixture.seats.all()])


def _stage_of(fixture: Fixture) -> QuerySet[Fixture]:
    """Its games that are not void."""
    return fixture.season.fixtures.filter(division=None, round=fixture.round).exclude(status=Status.VOID)


def _check_seated_once(fixture: Fixture, players: Sequence[Entrant]) -> None:
    if seat := Seat.objects.filter(fixture__in=_stage_of(fixture), entrant__in=players).first():
        wording = _("%(name)s has a seat in %(game)s. Both games must be seated anew, or neither.")
        raise Refused(wording % {"name": seat.entrant, "game": seat.fixture})


def _replaced(fixture: Fixture) -> str:
    return _("Another game has taken the place of %(game)s. Void that one first.") % {"game": fixture}


def cautions(season: Season, fixture: Fixture | None = None, *, voiding: bool = False) -> list[str]:
    """What a ruling on a game, or with none on a player, means for the semifinals and the final."""
    if fixture and fixture.division and fixture.division.level > 1:
        return []
    standing = [each for each in Field(season).knockouts if each.status != Status.VOID]
    if fixture and fixture.is_final:
        wording = _("Unless you have the final played again, the results before it decide the title.")
        return [wording] if voiding else []
    if not (fixture and fixture.is_semifinal) and any(each.is_semifinal for each in standing):
        return [_("The semifinals have been seated. A change in the table takes nobody’s seat away.")]
    if any(each.is_final for each in standing):
        return [_("The final has been seated. A change in the results takes nobody’s seat away.")]
    if fixture and fixture.is_semifinal and voiding:
        return [_("The final then waits until you have this game played again, or start the final yourself.")]
    return []
