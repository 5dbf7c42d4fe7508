"""Putting notices into the outbox."""

from collections.abc import Callable, Iterable
from datetime import datetime, time, timedelta
from typing import Any, NamedTuple

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone, translation

from accounts.models import User
from games.clocks.pauses import DAY, NIGHT
from games.live import presence, updates
from games.models import Game, Player
from games.notifications import hooks
from games.notifications.models import Bounce, Notice

SEND_TASK = "games.notifications.tasks.send_mail"
DIGEST = "digest"
Kind = Notice.Kind
URGENT = {Kind.REMINDER, Kind.WARNING}  # never held for the digest
# Whoever is at the table sees these there, and moves or reads before the mail is due.
PATIENT = {Kind.TURN, Kind.START, Kind.MENTION}
# In a game with a time bank, these are only for those who are not on the site.
SEEN_LIVE = {Kind.TURN, Kind.START, Kind.RESULT}
# These wait for their like from other games, but for little of the clock.
FROM_CLOCKS = {Kind.REMINDER, Kind.WARNING, Kind.TIMEOUT}
SHARE_OF_CLOCK_WAITED = 0.01
# A game's start and its first turn make one mail. Any other kind is gathered with its like.
BATCHES = {Kind.START: Kind.TURN, Kind.WARNING: Kind.REMINDER}


class News(NamedTuple):
    title: str
    about: str
    path: str
    action: str
    lines: list[str]


def queue(kind: Kind, user: User, game: Game, *, after_pause: bool = False) -> datetime:
    """In every channel, in the place of an unsent one of its kind. Returns when it is due."""
    now = timezone.now()
    due_at = now + _delay(kind, game)
    notices = _notices(kind, user, game, now, after_pause=after_pause)
    Notice.objects.filter(kind=kind, user=user, game=game).delete()
    Notice.objects.bulk_create(notices)
    hooks.call(kind, user, game, due_at, after_pause=after_pause)
    if due_at == now:
        updates.nudge(SEND_TASK)
    return due_at


def drop_calls(game: Game, players: Iterable[Player]) -> None:
    """Forget the unsent notices that call these players to a turn."""
    calls = Kind.TURN, Kind.REMINDER, Kind.WARNING
    game.notices.filter(kind__in=calls, user__in=[player.user_id for player in players]).delete()
    hooks.turn_taken_back(game, timezone.now() + _delay(Kind.TURN, game))


def queue_news(users: QuerySet[User], word: Callable[[User], News]) -> None:
    """News that belongs to no game, worded now in each reader's language."""
    now, notices = timezone.now(), []
    for user in users.filter(is_active=True).prefetch_related("devices"):
        with translation.override(user.mail_language):
            alike = {"kind": Kind.LEAGUE, "user": user, "content": word(user)._asdict()}
        when = {"batch": DIGEST, "due_at": _next_morning(user, now)} if user.digest else {"due_at": now}
        notices.append(Notice(**alike, **when))
        notices += [Notice(**alike, due_at=now, device=device) for device in user.devices.all()]
    Notice.objects.bulk_create(notices)
    updates.nudge(SEND_TASK)


def queue_starts(seats: Iterable[tuple[User, Game]]) -> None:
    """For games that begin now, and so have no such notice yet."""
    now = timezone.now()
    notices = [notice for user, game in seats for notice in _notices(Kind.START, user, game, now)]
    if any(notice.due_at == now for notice in Notice.objects.bulk_create(notices)):
        updates.nudge(SEND_TASK)


def queue_letter(*contents: dict[str, Any]) -> None:
    now = timezone.now()
    Notice.objects.bulk_create(Notice(kind=Kind.LETTER, content=each, due_at=now) for each in contents)
    updates.nudge(SEND_TASK)


def is_stuck(kind: Kind, user: User | None, game: Game) -> bool:
    """Whether this mail is unsent and worth waiting for."""
    unsent = game.notices.filter(kind=kind, user=user, device=None, hook=None, due_at__isnull=False)
    return user is not None and unsent.exists() and not is_unreachable(user)


def is_unreachable(user: User) -> bool:
    """Whether the site has stopped waiting for mail to reach the address that the user has at present."""
    return Bounce.objects.filter(address=user.email.lower()).exclude(verdict=Bounce.Verdict.OPEN).exists()


def _notices(kind: Kind, user: User, game: Game, now: datetime, *, after_pause: bool = False) -> list[Notice]:
    due_at = now + _delay(kind, game)
    alike = {"kind": kind, "user": user, "game": game, "batch": BATCHES.get(kind, kind)}
    notices = [Notice(**alike, due_at=due_at, device=device) for device in [None, *user.devices.all()]]
    if user.digest and kind not in URGENT:
        notices[0].batch, notices[0].due_at = DIGEST, _next_morning(user, now)
    if game.time_bank and kind == Kind.TURN and not after_pause:
        del notices[0]  # the turn would be over before the mail is read
    elif game.time_bank and kind in SEEN_LIVE and presence.online([user.pk]):
        notices = []
    return notices


def _delay(kind: Kind, game: Game) -> timedelta:
    delay = timedelta(seconds=settings.TURN_MAIL_DELAY)
    if game.time_bank and game.turn_time and kind in (Kind.TURN, Kind.START):
        return min(delay, game.turn_time / 2) if kind == Kind.TURN else timedelta()
    if kind in FROM_CLOCKS and game.turn_time:
        return min(delay, game.turn_time * SHARE_OF_CLOCK_WAITED)
    return delay if kind in PATIENT else timedelta()


def _next_morning(user: User, now: datetime) -> datetime:
    morning = datetime.combine(user.today - DAY, time(user.bedtime), user.zone) + NIGHT
    while morning <= now:
        morning += DAY
    return morning
