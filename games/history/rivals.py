"""The people whom someone has played of late."""

from typing import NamedTuple

from django.db.models import Count

from accounts.models import User
from games.live import presence
from games.models import Player

GAMES_LOOKED_AT = 30


class Rival(NamedTuple):
    user: User
    game: str  # the name of the latest together
    is_ahead: bool | None  # None without a result, or with the same place
    games: int
    is_online: bool


def recent_rivals(user: User, count: int) -> list[Rival]:
    """Only those who could take up a challenge."""
    begun = user.players.filter(game__started_at__isnull=False)
    ranks = dict(begun.order_by("-game__started_at").values_list("game", "rank")[:GAMES_LOOKED_AT])
    seats = (
        Player.objects.filter(game__in=list(ranks), user__is_active=True, user__is_guest=False)
        .exclude(user=user)
        .exclude(user__in=user.blocked.all())
        .exclude(user__blocked=user)
        .select_related("user", "game")
        .only("rank", "user__username", "user__is_bot", "game__name")
        .order_by("-game__started_at", "seat")
    )
    latest: dict[User, Player] = {}
    for seat in seats:
        if seat.user and len(latest) < count:
            latest.setdefault(seat.user, seat)
    together = Player.objects.filter(user__in=list(latest), game__in=begun.values("game")).order_by()
    games = dict(together.values_list("user").annotate(Count("pk")))
    online = presence.online([rival.pk for rival in latest], seen_by=user)
    return [
        Rival(
            rival,
            seat.game.name,
            _is_ahead(seat.rank, ranks[seat.game_id]),
            games[rival.pk],
            rival.pk in online,
        )
        for rival, seat in latest.items()
    ]


def _is_ahead(theirs: int | None, own: int | None) -> bool | None:
    return theirs < own if theirs and own and theirs != own else None
