from typing import Any

from django.db.models import F, QuerySet
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from accounts.models import User
from games.models import Player


def awaited_seats(user: User) -> QuerySet[Player]:
    """The user's seats that games are waiting for: the nearest deadline first, then the longest wait."""
    return user.players.filter(waiting_since__isnull=False, bot="").order_by(
        F("deadline").asc(nulls_last=True), "waiting_since", "pk"
    )


def waiting_codes(request: HttpRequest) -> list[str]:
    user = getattr(request, "user", None)
    return list(awaited_seats(user).values_list("game__code", flat=True)) if isinstance(user, User) else []


def next_in_turn(waiting: list[str], code: str) -> list[str]:
    """The other waiting games, beginning after this one, so that Next game comes to each in turn."""
    if code not in waiting:
        return waiting
    here = waiting.index(code)
    return waiting[here + 1 :] + waiting[:here]


def waiting_games(request: HttpRequest) -> dict[str, Any]:
    return {"waiting_games": SimpleLazyObject(lambda: waiting_codes(request))}
