"""All that the site holds of a user, for them to download."""

import json
from collections.abc import Iterator
from typing import Any

from allauth.account.models import EmailAddress
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import F, Prefetch, QuerySet

from accounts.models import User
from games.engines.record import write_record
from games.history.records import record_of
from games.models import Player
from games.talk.models import Report
from powergrid.web.links import absolute

ACCOUNT = (
    "username",
    "email",
    "is_guest",
    "is_bot",
    "guest_email",
    "date_joined",
    "last_login",
    "time_zone",
    "bedtime",
    "theme",
    "language",
    "browser_language",
    "muted",
    "muted_pushes",
    "digest",
    "turn_sound",
    "hides_presence",
)
HOOK = ("scope", "subject", "format", "host", "is_on", "created_at", "sent_at")
SEAT = (
    "seat",
    "colour",
    "place",
    "score",
    "absence",
    "turns",
    "timeouts",
    "time_taken",
    "bank_spent",
    "orders",
    "note",
)
ROWS_A_QUERY = 100
_encode = DjangoJSONEncoder(ensure_ascii=False).encode


def in_pieces(user: User) -> Iterator[str]:
    """The export as JSON, with no more than one game of it in memory."""
    for at, (key, value) in enumerate(export(user).items()):
        yield f"{', ' if at else '{'}{_encode(key)}: "
        if isinstance(value, Iterator):
            yield "["
            yield from (f"{', ' if index else ''}{_encode(item)}" for index, item in enumerate(value))
            yield "]"
        else:
            yield _encode(value)
    yield "}"


def export(user: User) -> dict[str, Any]:
    """What grows with every game comes as an iterator."""
    messages = _few_at_a_time(user.messages.values("pk", "game__code", "text", "made_at", "removed"))
    seats = _few_at_a_time(user.players.values("pk"))
    return {
        "account": {field: getattr(user, field) for field in ACCOUNT},
        "addresses": list(EmailAddress.objects.filter(user=user).values("email", "verified")),
        "tokens": list(user.tokens.values("name", "can_play", "created_at", "last_used_at")),
        "holidays": list(user.holidays.values("first_day", "last_day")),
        "blocked": list(user.blocked.values_list("username", flat=True)),
        "devices": list(user.devices.values("endpoint", "created_at")),
        # Like a password, a webhook's address stays out of a file that may be passed on.
        "webhooks": [{field: getattr(hook, field) for field in HOOK} for hook in user.hooks.all()],
        "refused_addresses": list(user.bounces.values("address", "first_at", "answer")),
        "invitations": list(user.invitations.values("game__name", "declined", "created_at")),
        "quick_matches": list(
            user.searches.values("pace", "kind", "seats", "boards", "edition", "takes_bots", "since")
        ),
        "ratings": list(user.ratings.values("kind", "points", "mu", "sigma", "games")),
        "messages": (row for _pk, row in messages),
        "reports": list(Report.objects.filter(reporter=user).values("message", "made_at", "handled")),
        "leagues": list(
            user.entrants.values("season__league__name", "season__number", "status", "roster_name", "place")
        ),
        "waiting_lists": list(user.waits_for.values("season__league__name", "season__number")),
        "games": (_game(player) for pk, _row in seats for player in _seat(pk)),
    }


def _few_at_a_time(rows: QuerySet[Any, Any]) -> Iterator[tuple[int, dict[str, Any]]]:
    """No cursor stays open while a slow browser reads."""
    last = 0
    while some := list(rows.filter(pk__gt=last).order_by("pk")[:ROWS_A_QUERY]):
        for row in some:
            last = row.pop("pk")
            yield last, row


def _seat(pk: int) -> QuerySet[Player]:
    """Empty if its table has gone meanwhile."""
    everyone = Prefetch("game__players", Player.objects.select_related("user"))
    return Player.objects.filter(pk=pk).select_related("game").prefetch_related(everyone)


def _game(player: Player) -> dict[str, Any]:
    game = player.game
    return {
        "name": game.name,
        "url": absolute(game.get_absolute_url()),
        "status": game.status,
        **{field: getattr(player, field) for field in SEAT},
        "steps": player.partials,
        "moves": list(player.moves.values("data", "by", "made_at", steps=F("partials"))),
        "record": json.loads(write_record(record_of(game))) if game.has_record else None,
    }
