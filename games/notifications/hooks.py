"""Putting notices for webhooks into the outbox.

`User.has_hooks` and `Game.has_hook` spare a move the search for a hook that is not there.
"""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.utils import timezone, translation

from accounts.models import User
from games.live import updates
from games.models import Game
from games.notifications.models import Hook, Notice

SEND_TASK = "games.tasks.send_hooks"
NEW_TABLE_DELAY = timedelta(seconds=20)  # in which a table that was only meant for bots has filled
TABLES_AN_HOUR = 3  # of one host
Kind = Notice.Kind
Scope = Hook.Scope


class Event(NamedTuple):
    """What a webhook is told. All of it is plain text, and `data` is only for programs."""

    type: str
    title: str
    lines: list[str]
    path: str
    data: dict[str, Any]
    deadline: datetime | None = None


def call(kind: Kind, user: User, game: Game, due_at: datetime, *, after_pause: bool) -> None:
    """Tell the player's hook and the table's that the game waits for a person."""
    if not (user.has_hooks or game.has_hook) or kind not in (Kind.TURN, Kind.WARNING):
        return
    if kind == Kind.TURN and not after_pause and _is_in_full_swing(game):
        return
    if user.has_hooks and (own := Hook.objects.on().filter(scope=Scope.PLAYER, owner=user).first()):
        # With its user, so that whatever drops their mail drops this too.
        _queue(own, kind, due_at, game=game, user=user)
    if kind == Kind.TURN:
        _tell_table(game, Kind.TURN, due_at)


def turn_taken_back(game: Game, due_at: datetime) -> None:
    """The last message may name a player whose turn it no longer is."""
    if game.has_hook and not game.time_bank:
        _tell_table(game, Kind.TURN, due_at)


def game_ended(game: Game, **signal: Any) -> None:
    _tell_table(game, Kind.RESULT, timezone.now())


def table_opened(game: Game) -> None:
    if game.public and (hook := Hook.objects.on().filter(scope=Scope.SITE).first()):
        now = timezone.now()
        lately = Game.objects.filter(host=game.host, public=True, created_at__gt=now - timedelta(hours=1))
        if lately.count() <= TABLES_AN_HOUR:
            _queue(hook, Kind.TABLE, now + NEW_TABLE_DELAY, game=game)


def tell_league(league_id: int, word: Callable[[], list[Event]]) -> None:
    """Worded now, in the language of the hook's owner, and only if there is a hook."""
    if hook := Hook.objects.on().filter(league=league_id).select_related("owner").first():
        with translation.override(hook.owner.mail_language):
            events = word()
        alike = {"kind": Kind.LEAGUE, "hook": hook, "due_at": timezone.now()}
        Notice.objects.bulk_create(Notice(**alike, content=event._asdict()) for event in events)
        updates.nudge(SEND_TASK)


def _is_in_full_swing(game: Game) -> bool:
    """Once a game with a time bank has begun, a turn is over before its message is read."""
    return bool(game.time_bank) and any(player.last_move or player.strikes for player in game.players.all())


def _tell_table(game: Game, kind: Kind, due_at: datetime) -> None:
    """In the place of an unsent turn, so that a table which plays briskly sends nothing."""
    if game.has_hook and (hook := Hook.objects.on().filter(game=game).first()):
        hook.notices.filter(kind=Kind.TURN).delete()
        _queue(hook, kind, due_at, game=game)


def _queue(hook: Hook, kind: Kind, due_at: datetime, **about: Any) -> None:
    hook.notices.create(kind=kind, due_at=due_at, **about)
    if due_at <= timezone.now():
        updates.nudge(SEND_TASK)
