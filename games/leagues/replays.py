"""A new game takes the place of a void one, and no table ever counts twice. Every change needs the lock."""

from collections.abc import Sequence

from django.db.models import Max, QuerySet
from django.utils.translation import gettext as _

from games.leagues import finals, reserves
from games.leagues.models import Entrant, Fixture, Ruling, Seat
from games.leagues.qualifying import Field
from games.refused import Refused

Status = Fixture.Status


def why_not(fixture: Fixture) -> str:
    """Empty if it can be played again now."""
    if fixture.status != Status.VOID:
        return _("Only a void game can be played again.")
    if not _has_its_place(fixture):
        return _replaced(fixture)
    return "" if fixture.division_id else finals.held_up_by(Field(fixture.season), fixture)


def replay(fixture: Fixture, *, reseat: bool) -> Fixture:
    """For the same players. With `reseat`, a semifinal or final is for those who would qualify now."""
    if reason := why_not(fixture):
        raise Refused(reason)
    return _copy(fixture) if fixture.division_id else _seat_again(fixture, reseat=reseat)


def check_may_count(fixture: Fixture) -> None:
    """Before a void game is made to count again: no table may count twice, and no player at two."""
    if fixture.status != Status.VOID:
        return
    if not _has_its_place(fixture) and (fixture.division_id or _is_taken_back(fixture)):
        raise Refused(_replaced(fixture))
    if fixture.division_id:
        return
    if _stage_of(fixture).filter(number=fixture.number).exists():
        wording = _("Another game has taken the place of %(game)s. Void that one first.")
        raise Refused(wording % {"game": fixture})
    _check_seated_once(fixture, [seat.entrant for seat in fixture.seats.all()])


def _has_its_place(fixture: Fixture) -> bool:
    if not fixture.division_id:
        return Fixture.objects.knockouts().contains(fixture)
    is_replayed = fixture.rulings.standing().filter(kind=Ruling.Kind.REPLAYED).exists()
    return not (is_replayed or _is_taken_back(fixture))


def _is_taken_back(fixture: Fixture) -> bool:
    return not Fixture.objects.not_taken_back().contains(fixture)


def _replaced(fixture: Fixture) -> str:
    return _("Another game has taken the place of %(game)s.") % {"game": fixture}


def _copy(fixture: Fixture) -> Fixture:
    """Due at once, even after the closing date, since the organiser has asked for it."""
    fixtures = fixture.season.fixtures
    last = fixtures.filter(division=fixture.division).aggregate(last=Max("number"))["last"]
    again = fixtures.create(
        division=fixture.division, round=fixture.round, number=last + 1, status=Status.DUE
    )
    Seat.objects.bulk_create(
        Seat(fixture=again, entrant_id=seat.entrant.successor_id or seat.entrant_id, number=seat.number)
        for seat in fixture.seats.select_related("entrant")
    )
    return again


def _seat_again(fixture: Fixture, *, reseat: bool) -> Fixture:
    season, field = fixture.season, Field(fixture.season)
    players = _qualified(field, fixture) if reseat else [seat.entrant for seat in fixture.seats.all()]
    _check_seated_once(fixture, players)
    at_hand = {each for each in players if each.can_play} | set(field.reserves_for(fixture))
    if min(len(players), len(at_hand)) < (season.entry.engine.seats[0] if fixture.is_final else 1):
        raise Refused(_("Too few players are left for this game."))
    again = finals.seat_game(season, fixture.round, fixture.number, players)
    if not reseat:
        for old, new in zip(fixture.seats.all(), again.seats.all(), strict=True):
            for dropout in old.dropouts.all():
                new.dropouts.create(entrant=dropout.entrant)
    reserves.fill_seats(season)
    return again


def _qualified(field: Field, fixture: Fixture) -> list[Entrant]:
    if fixture.is_final:
        return field.finalists()
    return dict(enumerate(field.semifinal_tables(), 1)).get(fixture.number, [])


def _stage_of(fixture: Fixture) -> QuerySet[Fixture]:
    """Its games that are not void."""
    return fixture.season.fixtures.filter(division=None, round=fixture.round).exclude(status=Status.VOID)


def _check_seated_once(fixture: Fixture, players: Sequence[Entrant]) -> None:
    if seat := Seat.objects.filter(fixture__in=_stage_of(fixture), entrant__in=players).first():
        wording = _("%(name)s has a seat in %(game)s. Both games must be seated anew, or neither.")
        raise Refused(wording % {"name": seat.entrant, "game": seat.fixture})
