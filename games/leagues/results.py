"""Games' places, read and stored with the same few queries however many games there are."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from django.db.models import Prefetch, prefetch_related_objects

from games.leagues.models import Fixture, Ruling, Season, Seat
from games.models import Player

Places = dict[int, int | None]  # by seat; None scores nothing


def load_seats(fixtures: Sequence[Fixture]) -> None:
    prefetch_related_objects(fixtures, Prefetch("seats", Seat.objects.select_related("entrant__user")))


def current_places(season: Season, fixtures: Sequence[Fixture]) -> dict[Fixture, Places]:
    """As each game ended, or else by its public scores. None for whoever has left their seat."""
    load_seats(fixtures)
    players: defaultdict[int | None, list[Player]] = defaultdict(list)
    for player in Player.objects.filter(game__fixture__in=fixtures).order_by("seat"):
        players[player.game_id].append(player)
    # A substitution cannot change the seats of a game that has ended, so either of its two may be in one.
    swaps = season.rulings.filter(kind=Ruling.Kind.SUBSTITUTED).values_list("user", "substitute")
    swapped = {user for pair in swaps for user in pair}
    return {fixture: _places(fixture, players[fixture.game_id], swapped) for fixture in fixtures}


def _places(fixture: Fixture, players: list[Player], swapped: set[int]) -> Places:
    users = [seat.entrant.user_id for seat in fixture.seats.all()]
    if not players:
        return dict.fromkeys(range(len(users)), 1)
    keys = {
        player.seat: player.place or -player.score
        for player, user in zip(players, users, strict=True)
        if not player.absence and (player.user_id == user or player.user_id in swapped)
    }
    return ranked({seat: keys.get(seat) for seat in range(len(users))})


def ranked(keys: Places) -> Places:
    """Places with no gaps but those after a shared one, the lowest key first."""
    given = [key for key in keys.values() if key is not None]
    return {
        seat: None if key is None else 1 + sum(other < key for other in given) for seat, key in keys.items()
    }


def store(results: Mapping[Fixture, Places]) -> None:
    """With the players' scores as they are now."""
    players = Player.objects.filter(game__fixture__in=results).values_list("game__fixture", "seat", "score")
    scores = {(fixture, number): score for fixture, number, score in players}
    places = {fixture.pk: each for fixture, each in results.items()}
    seats = Seat.objects.filter(fixture__in=results).values_list("pk", "fixture", "number")
    _update({pk: (places[fixture][at], scores.get((fixture, at), 0)) for pk, fixture, at in seats})


def snapshot(fixture: Fixture) -> dict[str, Any]:
    """A game's status and places, for `put_back`."""
    seats = {str(seat.pk): [seat.place, seat.score] for seat in fixture.seats.all()}
    return {"status": fixture.status, "seats": seats}


def put_back(snapshots: Mapping[Fixture, dict[str, Any]]) -> None:
    """A game that has ended meanwhile is then collected like any other."""
    earlier: dict[str, Any] = {}
    for fixture, before in snapshots.items():
        fixture.status = before["status"]
        earlier |= before["seats"]
    save_statuses(snapshots)
    seats = Seat.objects.filter(fixture__in=snapshots)
    _update({pk: tuple(earlier.get(str(pk), (None, 0))) for pk in seats.values_list("pk", flat=True)})
    to_come = seats.filter(fixture__status__in=[Fixture.Status.PLANNED, Fixture.Status.DUE])
    for pk, heir in to_come.exclude(entrant__successor=None).values_list("pk", "entrant__successor"):
        Seat.objects.filter(pk=pk).update(entrant=heir)


def save_statuses(fixtures: Collection[Fixture]) -> None:
    for status in {fixture.status for fixture in fixtures}:
        alike = [fixture.pk for fixture in fixtures if fixture.status == status]
        Fixture.objects.filter(pk__in=alike).update(status=status)


def _update(seats: dict[int, tuple[int | None, int]]) -> None:
    """Places and scores by seat. They repeat, so this is far quicker than `bulk_update`."""
    alike = defaultdict(list)
    for pk, result in seats.items():
        alike[result].append(pk)
    for (place, score), pks in alike.items():
        Seat.objects.filter(pk__in=pks).update(place=place, score=score)
