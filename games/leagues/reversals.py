"""Taking a ruling back, as far as the games allow. The log keeps both lines."""

from collections.abc import Callable

from django.db.models import Q
from django.utils.translation import gettext as _

from games.actions import seats
from games.leagues import replays, results, ruling_log, rulings, running
from games.leagues.models import Entrant, Fixture, Ruling, Season
from games.leagues.rulings import Grounds
from games.models import Player
from games.refused import Refused

Kind = Ruling.Kind
Touched = list[int | None]


def reverse(ruling: Ruling, grounds: Grounds) -> Ruling:
    with rulings.in_session(ruling.season_id, grounds) as season:
        ruling = season.rulings.get(pk=ruling.pk)
        check(ruling)  # which covers its parts
        touched = UNDO[ruling.kind](ruling)
        reversal = rulings.log(
            season, Kind.REVERSED, grounds, touched, reverses=ruling, fixture=ruling.fixture
        )
        if ruling.kind == Kind.SETTLED:
            _reverse_parts(season, ruling, reversal)
        return reversal


def check(ruling: Ruling) -> None:
    """Raises `Refused` if it cannot be reversed now."""
    if ruling.is_reversed:
        raise Refused(_("This ruling has been reversed already."))
    if ruling.reverses_id:
        raise Refused(_("A reversal cannot be reversed. Make the ruling again."))
    if ruling.kind in Ruling.AUTOMATIC:
        raise Refused(_("A walkover ends when its player is back. You can also adjudicate or void the game."))
    if ruling.before is None:
        raise Refused(_("This ruling is from before rulings could be reversed. Overrule it with a new one."))
    if ruling.kind in (Kind.SUBSTITUTED, Kind.WITHDRAWN) and not (ruling.user and ruling.user.is_active):
        raise Refused(_("The player’s account has been deleted or suspended, so they cannot come back."))
    if later := in_the_way(ruling):
        raise Refused(
            _("A later ruling builds on this one. Reverse it first: %(ruling)s") % {"ruling": later}
        )


def in_the_way(ruling: Ruling) -> Ruling | None:
    """The latest ruling that builds on this one."""
    if ruling.kind == Kind.SETTLED:
        games = Q(fixture__in=ruling.parts.standing().values("fixture")) & ~Q(part_of=ruling)
    else:
        games = Q(fixture__in=[pk for pk in (ruling.fixture_id, ruling.replay_id) if pk])
    people = [ruling.substitute_id] if ruling.substitute_id else []
    same_people = Q(user__in=people) | Q(substitute__in=[ruling.user_id] if people else [])
    rules = [Kind.PER_GAME, Kind.BY_TOTAL]
    same_rule = Q(kind__in=rules if ruling.kind in rules else [])
    later = ruling.season.rulings.standing().filter(pk__gt=ruling.pk).exclude(kind__in=Ruling.AUTOMATIC)
    return later.filter(games | same_people | same_rule).first()


def _reverse_parts(season: Season, whole: Ruling, reversal: Ruling) -> None:
    """As `_result` does for each, but with no query for each, since there may be hundreds."""
    parts = {part.fixture: part for part in whole.parts.standing().for_the_log() if part.fixture}
    for fixture in parts:
        if not fixture.division_id:
            replays.check_may_count(fixture)
    _drop_walkovers(whole, *parts)
    results.put_back({fixture: part.before for fixture, part in parts.items()})
    results.load_seats(list(parts))
    about = {"season": season, "part_of": reversal, "by": reversal.by, "reason": reversal.reason}
    entries = [
        (
            Ruling(kind=Kind.REVERSED, reverses=part, fixture=fixture, **about),
            [seat.entrant.user_id for seat in fixture.seats.all()],
        )
        for fixture, part in parts.items()
    ]
    ruling_log.write_all(season, entries)


def _substitution(ruling: Ruling) -> Touched:
    """All of the substitute's seats go back, with whatever they have won in them."""
    entrant = ruling.entrant
    heir = ruling.season.entrants.filter(user=ruling.substitute).exclude(user=None).first()
    if not (entrant and heir):
        raise Refused(_("The player’s account has been deleted or suspended, so they cannot come back."))
    for player in rulings.running_seats(heir):
        seats.replace(player, entrant.user)
        if player.game_id in ruling.before["resigned"]:
            seats.resign(Player.objects.get(pk=player.pk))
    entrant.status, entrant.division = Entrant.Status.ENTERED, heir.division
    entrant.seed, entrant.successor, entrant.results_stand = heir.seed, None, False
    entrant.save()
    rulings.hand_on(heir, entrant, heir.seats.all())
    heir.rulings.exclude(penalty=0).update(entrant=entrant)
    if ruling.before["was_listed"]:
        heir.status, heir.division = Entrant.Status.REPLACED, None
        heir.save()
    else:
        heir.delete()
    return [ruling.user_id, ruling.substitute_id]


def _withdrawal(ruling: Ruling) -> Touched:
    assert ruling.entrant
    entrant = ruling.entrant
    for player in rulings.running_seats(entrant):
        if player.game_id in ruling.before["games"] and player.absence == Player.Absence.REPLACED:
            seats.replace(player, entrant.user)
    entrant.status, entrant.results_stand = Entrant.Status.ENTERED, False
    entrant.save()
    return [ruling.user_id]


def _penalty(ruling: Ruling) -> Touched:
    """The tables count only penalties that stand."""
    return [ruling.user_id, ruling.entrant.user_id if ruling.entrant else None]


def _result(ruling: Ruling) -> Touched:
    assert ruling.fixture
    fixture = ruling.fixture
    replays.check_may_count(fixture)
    _drop_walkovers(ruling, fixture)
    results.put_back({fixture: ruling.before})
    return ruling_log.players_of(fixture)


def _replay(ruling: Ruling) -> Touched:
    """A game that has begun stays in the list, as void."""
    assert ruling.replay
    again = ruling.replay
    touched = ruling_log.players_of(again)
    _drop_walkovers(ruling, again)
    running.end_game(again)
    again.status = Fixture.Status.VOID
    again.save()
    return touched


def _drop_walkovers(ruling: Ruling, *fixtures: Fixture) -> None:
    """Those given since the ruling. One that is still due is given again."""
    given = Ruling.objects.standing().filter(
        fixture__in=fixtures, kind__in=Ruling.AUTOMATIC, pk__gt=ruling.pk
    )
    for later in given:
        ruling_log.write(ruling.season, Kind.REVERSED, [], fixture=later.fixture, reverses=later)


def _ranking(ruling: Ruling) -> Touched:
    season = ruling.season
    season.per_game = ruling.kind != Kind.PER_GAME
    season.save(update_fields=["per_game"])
    return rulings.everyone(season)


UNDO: dict[str, Callable[[Ruling], Touched]] = {
    Kind.SUBSTITUTED: _substitution,
    Kind.WITHDRAWN: _withdrawal,
    Kind.PENALTY: _penalty,
    Kind.PARDON: _penalty,
    Kind.ADJUDICATED: _result,
    Kind.VOIDED: _result,
    Kind.REPLAYED: _replay,
    Kind.SETTLED: lambda ruling: [],  # its parts are all that it did
    Kind.PER_GAME: _ranking,
    Kind.BY_TOTAL: _ranking,
}
