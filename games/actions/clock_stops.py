"""Stop a locked game's clocks, start them again, and give time back."""

from datetime import datetime, timedelta

from django.utils import timezone

from games.clocks.clock import Clock, Stage, running_clocks
from games.models import Game, Incident
from games.notifications import outbox
from games.notifications.models import Notice

CLOCK_FIELDS = ["deadline", "alarm_at", "stage"]


def stop(game: Game, now: datetime) -> None:
    game.paused_at = game.paused_at or now
    for player in game.players.all():
        player.alarm_at = None


def restart(game: Game) -> None:
    assert game.paused_at
    since, game.paused_at = game.paused_at, None
    forget_wishes(game)
    give_back(game, since)


def forget_wishes(game: Game) -> None:
    game.pause_length = game.pause_due_at = None
    for player in game.players.all():
        player.wants_pause = False


def follow_wishes(game: Game, now: datetime) -> Incident.Kind | None:
    """The players' pause begins once every person wants it, and ends once none does or its time is up.

    Each change to a game passes here, since a departure can complete the agreement too. A bot account's
    program cannot answer, so it is not waited for.
    """
    if not (game.pause_length and game.pause_due_at):
        return None
    people = [player for player in game.players.all() if player.is_person]
    is_over = game.pause_due_at <= now or not any(player.wants_pause for player in people)
    if not game.is_running:
        forget_wishes(game)
    elif is_over and game.paused_at:
        restart(game)
        _call_back(game)
        return Incident.Kind.PAUSE_ENDED
    elif is_over:
        forget_wishes(game)
        return Incident.Kind.PAUSE_LAPSED
    elif not game.paused_at and all(player.wants_pause or player.is_program for player in people):
        if any(player.deadline and player.deadline <= now for player in people):
            return None  # the timeout comes first, and the pause with it
        stop(game, now)
        game.pause_due_at = now + game.pause_length
        return Incident.Kind.PAUSE_BEGAN
    return None


def _call_back(game: Game) -> None:
    for player in game.players.all():
        if player.user and player.deadline:
            outbox.queue(Notice.Kind.TURN, player.user, game, after_pause=True)


def give_back(game: Game, since: datetime, extra: timedelta = timedelta()) -> None:
    """Let each running clock go on from now with what it had left at `since`."""
    now = timezone.now()
    for clock in running_clocks(game):
        if extra:
            clock.player.stage = Stage.RUNNING
        clock.go_on(now, clock.left(since) + extra)
        if now - since > clock.notice:
            warn_again(clock, now)
        clock.player.save(update_fields=CLOCK_FIELDS)


def warn_again(clock: Clock, now: datetime) -> None:
    """The deadline has moved, so a last warning that named the old one no longer counts."""
    player = clock.player
    if player.stage in (Stage.WARNING_UNSENT, Stage.WARNED):
        Notice.objects.filter(kind=Notice.Kind.WARNING, user=player.user, game=clock.game).delete()
        player.stage = Stage.REMINDED
        clock.set_alarm(now)
