"""Someone's finished games, and what they add up to. Only games that the reader may see count."""

from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.db.models import Avg, Count, Exists, F, OuterRef, Q, QuerySet

from accounts import names
from accounts.models import User
from games import catalog
from games.models import Player

RIVALS_SHOWN = 10
RESULTS = {"games": Count("pk"), "wins": Count("pk", filter=Q(rank=1)), "place": Avg("rank")}


def finished_seats(person: User, reader: User | AnonymousUser) -> QuerySet[Player]:
    seats = Player.objects.filter(user=person, rank__isnull=False)
    if reader == person:
        return seats
    shared = Exists(Player.objects.filter(game=OuterRef("game"), user=reader.pk or 0))
    return seats.filter(Q(game__public=True) | shared)


def career(person: User, reader: User | AnonymousUser) -> dict[str, Any]:
    seats = finished_seats(person, reader).filter(game__rewound=False, game__played_on=False).order_by()
    boards = (
        seats.values("game__kind", "game__board").annotate(**RESULTS).order_by("game__kind", "game__board")
    )
    rival = "game__players__user"
    rivals = (
        seats.filter(**{f"{rival}__is_active": True, f"{rival}__is_guest": False})
        .values(username=F(f"{rival}__username"), is_bot=F(f"{rival}__is_bot"))
        .annotate(
            games=Count("pk"),
            ahead=Count("pk", filter=Q(rank__lt=F("game__players__rank"))),
            behind=Count("pk", filter=Q(rank__gt=F("game__players__rank"))),
        )
        .order_by("-games", "username")
    )
    return {
        **seats.aggregate(**RESULTS),
        "boards": [
            {**row, "name": catalog.GAMES[row["game__kind"]].ui.boards()[row["game__board"]]}
            for row in boards
        ],
        "rivals": [
            {**row, "name": names.shown(row["username"], is_bot=row["is_bot"])}
            for row in rivals[: RIVALS_SHOWN + 1]
            if row["username"] != person.username
        ][:RIVALS_SHOWN],
    }


def boards_played(user: User | AnonymousUser) -> set[str]:
    if not user.is_authenticated:
        return set()
    begun = user.players.filter(game__started_at__isnull=False)
    return set(begun.values_list("game__board", flat=True).order_by().distinct())
