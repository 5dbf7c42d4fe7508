"""What an organiser can decide in a running season. `reversals` takes each of these back.

A ruling only makes games due. The caller or the sweep starts them, once the season's lock is free.
A new ruling needs a function here, its undoing in `reversals`, and a `RulingStep` in the admin.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from games.actions import seats
from games.leagues import (
    finals,
    launching,
    replays,
    reserves,
    results,
    ruling_log,
    running,
    upcoming,
    walkovers,
)
from games.leagues.models import Chore, Dropout, Entrant, Fixture, Ruling, Season, Seat
from games.leagues.results import Places
from games.leagues.seasons import check_people, locked
from games.models import Game, Player
from games.refused import Refused

Kind, Status = Ruling.Kind, Fixture.Status


@dataclass(frozen=True)
class Grounds:
    by: User | None  # none for the calendar
    reason: str


@contextmanager
def in_session(season_id: int, grounds: Grounds | None = None) -> Iterator[Season]:
    """The running season, locked and up to date. Afterwards, whatever the ruling leads to follows."""
    with locked(season_id, Season.Status.RUNNING) as season:
        running.collect(season)  # so that a game that has just ended counts for whoever played it
        yield season
        walkovers.review(season, grounds.by if grounds else None)
        running.collect(season)


def substitute(entrant: Entrant, user: User, grounds: Grounds, *, keeps_points: bool) -> Ruling:
    """The substitute gets the running games and those to come, and if asked the results so far."""
    check_people([user])
    with in_session(entrant.season_id, grounds) as season:
        entrant = _playing(season, entrant)
        if season.entrants.filter(user=user).exclude(status=Entrant.Status.REPLACED).exists():
            raise Refused(_("%(name)s is in this season already.") % {"name": user})
        if not user.is_active:
            raise Refused(_("Nobody is called “%(name)s”.") % {"name": user})
        players = running_seats(entrant)
        before = {
            "resigned": [player.game_id for player in players if player.absence == Player.Absence.RESIGNED],
            "was_listed": season.entrants.filter(user=user).exists(),
        }
        for player in players:
            seats.replace(player, user)
        place = {"division": entrant.division, "seed": entrant.seed, "status": Entrant.Status.ENTERED}
        heir = season.entrants.update_or_create(user=user, defaults=place)[0]
        if keeps_points:
            hand_on(entrant, heir, entrant.seats.all())
            entrant.rulings.exclude(penalty=0).update(entrant=heir)
            entrant.status, entrant.division = Entrant.Status.REPLACED, None
        else:
            unplayed = Q(
                fixture__status__in=[Status.PLANNED, Status.DUE, Status.WALKOVER], fixture__game=None
            )
            hand_on(entrant, heir, entrant.seats.filter(unplayed | Q(fixture__game__in=_games(players))))
            entrant.status, entrant.successor, entrant.results_stand = Entrant.Status.WITHDRAWN, heir, True
        entrant.save()
        about = {"entrant": entrant, "user": entrant.user, "substitute": user, "before": before}
        return log(season, Kind.SUBSTITUTED, grounds, [entrant.user_id, user.pk], **about)


def withdraw(entrant: Entrant, grounds: Grounds) -> Ruling:
    """Bots finish their running games, and later tables are one smaller, or else walkovers."""
    with in_session(entrant.season_id, grounds) as season:
        entrant = _playing(season, entrant)
        entrant.status, entrant.results_stand = Entrant.Status.WITHDRAWN, False
        entrant.save()
        reserves.fill_seats(season)  # before a bot gets a seat that is a reserve's
        held = [player for player in running_seats(entrant) if not player.bot or player.may_come_back]
        for player in held:
            seats.replace(player, None)
        about = {"entrant": entrant, "user": entrant.user, "before": {"games": _games(held)}}
        return log(season, Kind.WITHDRAWN, grounds, [entrant.user_id], **about)


def penalise(entrant: Entrant, points: int, grounds: Grounds) -> Ruling:
    """A negative number gives points back."""
    with in_session(entrant.season_id, grounds) as season:
        entrant = _playing(season, entrant)
        about = {"entrant": entrant, "user": entrant.user, "penalty": points}
        kind = Kind.PENALTY if points > 0 else Kind.PARDON
        return log(season, kind, grounds, [entrant.user_id], before={}, **about)


def adjudicate(fixture: Fixture, places: Places, grounds: Grounds) -> Ruling:
    """Places by seat; None scores nothing. This also overrules a result."""
    with in_session(fixture.season_id, grounds) as season:
        fixture = _current(season, fixture)
        replays.check_may_count(fixture)
        if set(places) != set(fixture.seats.values_list("number", flat=True)):
            raise Refused(_("The players of this game have changed. Look at it again."))
        return _decide_one(season, fixture, results.ranked(places), grounds)


def void(fixture: Fixture, grounds: Grounds) -> Ruling:
    with in_session(fixture.season_id, grounds) as season:
        fixture = _current(season, fixture)
        if fixture.status == Status.VOID:
            raise Refused(_("%(game)s is void already.") % {"game": fixture})
        return _decide_one(season, fixture, None, grounds)


def replay(fixture: Fixture, grounds: Grounds, *, reseat: bool = False) -> Ruling:
    """A new game takes the place of a void one. Only one beyond the table can be seated anew."""
    with in_session(fixture.season_id, grounds) as season:
        fixture = _current(season, fixture)
        again = replays.replay(fixture, reseat=reseat)
        touched = ruling_log.players_of(fixture) + ruling_log.players_of(again)
        return log(season, Kind.REPLAYED, grounds, touched, fixture=fixture, replay=again, before={})


def settle_all(season: Season, grounds: Grounds, *, by_position: bool) -> int:
    """Decide every game that is before the organiser. One that never began is always void.

    The sweep ends those that are running: doing it here would hold the lock for too long.
    """
    with in_session(season.pk, grounds) as season:
        if fixtures := running.to_decide(season):
            whole = log(season, Kind.SETTLED, grounds, [], before={})
            places = results.current_places(season, [each for each in fixtures if by_position and each.game])
            _decide(season, {each: places.get(each) for each in fixtures}, grounds, part_of=whole)
            Chore.objects.create(season_id=season.pk)
    return len(fixtures)


def rank(season: Season, grounds: Grounds, *, per_game: bool) -> Ruling:
    with in_session(season.pk, grounds) as season:
        if season.per_game == per_game:
            raise Refused(_("That would change nothing."))
        season.per_game = per_game
        season.save(update_fields=["per_game"])
        return log(season, Kind.PER_GAME if per_game else Kind.BY_TOTAL, grounds, everyone(season), before={})


def start_next_round(season: Season, seen: str | None = None) -> None:
    with in_session(season.pk) as season:
        upcoming.check_seen(upcoming.of_next_round(season), seen)
        if not running.start_next_round(season):
            raise Refused(_("Every round has started."))
    launching.start_due()


def start_final(season: Season, seen: str | None = None) -> None:
    with in_session(season.pk) as season:
        upcoming.check_seen(upcoming.of_next_stage(season), seen)
        if not finals.final_may_start(season):
            raise Refused(_("The final needs every result of the top division, and is played once."))
        finals.plan_final(season)
    launching.start_due()


def log(
    season: Season, kind: Ruling.Kind, grounds: Grounds, touched: Iterable[int | None], **about: Any
) -> Ruling:
    return ruling_log.write(season, kind, touched, by=grounds.by, reason=grounds.reason, **about)


def everyone(season: Season) -> list[int | None]:
    return list(season.entrants.filter(status=Entrant.Status.ENTERED).values_list("user", flat=True))


def running_seats(entrant: Entrant) -> list[Player]:
    own = Seat.objects.filter(entrant=entrant, fixture__game__status=Game.Status.RUNNING).order_by("pk")
    return [
        Player.objects.get(game=game, seat=seat) for game, seat in own.values_list("fixture__game", "number")
    ]


def hand_on(entrant: Entrant, heir: Entrant, own_seats: QuerySet[Seat]) -> None:
    own_seats.update(entrant=heir)
    Dropout.objects.filter(entrant=entrant).update(entrant=heir)
    entrant.predecessors.update(successor=heir)


def _playing(season: Season, entrant: Entrant) -> Entrant:
    if playing := season.entrants.filter(pk=entrant.pk, status=Entrant.Status.ENTERED).first():
        return playing
    raise Refused(_("%(name)s is not playing in this season.") % {"name": entrant})


def _current(season: Season, fixture: Fixture) -> Fixture:
    if current := season.fixtures.filter(pk=fixture.pk).first():
        return current
    raise Refused(_("The players of this game have changed. Look at it again."))


def _games(players: Iterable[Player]) -> list[int]:
    return [player.game_id for player in players]


def _decide_one(season: Season, fixture: Fixture, places: Places | None, grounds: Grounds) -> Ruling:
    running.end_game(fixture)
    [ruling] = _decide(season, {fixture: places}, grounds)
    return ruling


def _decide(
    season: Season, decisions: dict[Fixture, Places | None], grounds: Grounds, part_of: Ruling | None = None
) -> list[Ruling]:
    """Without places, a game is void. No query is made for each game, since there may be hundreds."""
    results.load_seats(list(decisions))
    about = {"season": season, "by": grounds.by, "reason": grounds.reason, "part_of": part_of}
    entries = []
    for fixture, places in decisions.items():
        before, entrants = results.snapshot(fixture), [seat.entrant for seat in fixture.seats.all()]
        if places is None:
            fixture.status, kind = Status.VOID, Kind.VOIDED
        else:
            fixture.status, kind = Status.ADJUDICATED, Kind.ADJUDICATED
            before["short"] = not all(each.can_play for each in entrants)
        ruling = Ruling(kind=kind, fixture=fixture, before=before, **about)
        entries.append((ruling, [each.user_id for each in entrants]))
    results.save_statuses(decisions)
    results.store({fixture: places for fixture, places in decisions.items() if places is not None})
    ruling_log.write_all(season, entries)
    return [ruling for ruling, _touched in entries]
