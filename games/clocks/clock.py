"""A player's deadline, and the alarms on the way to it."""

from datetime import datetime, timedelta
from typing import Protocol
from zoneinfo import ZoneInfo

from django.utils import timezone

from accounts.models import Holiday
from games.clocks import bank
from games.clocks.pauses import Pauses
from games.models import Game, Player

RESTS_FROM = timedelta(hours=12)  # shorter clocks run through nights, weekends and holidays
MAILS_FROM = timedelta(hours=1)  # shorter clocks warn on the page only
LIVE_UP_TO = timedelta(minutes=15)  # a game on such a clock is played in one sitting
HOLIDAY_MEMORY = timedelta(days=60)  # time is given back for no longer ago than this
# A move asks twice, and the ORM takes longer to write it than the database to answer.
HOLIDAYS = "SELECT * FROM accounts_holiday WHERE user_id = %s AND last_day >= %s ORDER BY first_day"
Stage = Player.Stage
# The share of the clock that is left when each stage ends.
LEFT_AT_ALARM = {Stage.RUNNING: 0.5, Stage.REMINDED: 0.1, Stage.WARNING_UNSENT: 0, Stage.WARNED: 0}


class Clock:
    """Changes the player, and leaves saving to the caller, who holds the game's lock."""

    def __init__(self, game: Game, player: Player) -> None:
        assert game.turn_time
        self.game, self.player, self.allowance = game, player, game.turn_time
        self._holidays = []
        if player.user and waits_for_holidays(game):
            since = (timezone.now() - HOLIDAY_MEMORY).date()
            holidays = Holiday.objects.raw(HOLIDAYS, [player.user.pk, since])
            self._holidays = [(holiday.first_day, holiday.last_day) for holiday in holidays]

    @property
    def pauses(self) -> Pauses:
        player = self.player
        if not player.user_id or self.allowance < RESTS_FROM:
            return Pauses()
        zone = ZoneInfo(player.clock_zone)
        return Pauses(zone, player.clock_bedtime, self.game.rests_at_weekends, self._holidays)

    @property
    def notice(self) -> timedelta:
        """The time that the last warning leaves."""
        return self.allowance * LEFT_AT_ALARM[Stage.REMINDED]

    def start(self, now: datetime) -> None:
        player = self.player
        if player.user:
            player.clock_zone, player.clock_bedtime = player.user.time_zone, player.user.bedtime
        player.stage = Stage.RUNNING
        self.set(now, self.allowance + bank.balance(self.game, player))

    def left(self, at: datetime) -> timedelta:
        """What was left at a moment; the whole allowance, if the turn began later."""
        assert self.player.deadline and self.player.waiting_since
        return self.pauses.between(max(at, self.player.waiting_since), self.player.deadline)

    def set(self, now: datetime, left: timedelta) -> None:
        self.player.deadline = self.pauses.after(now, left) if left else now
        self.set_alarm(now)

    def go_on(self, now: datetime, left: timedelta) -> None:
        """Like `set`, for a deadline that has been shown: it never moves earlier."""
        assert self.player.deadline
        self.player.deadline = max(self.player.deadline, self.pauses.after(now, left) if left else now)
        self.set_alarm(now)

    def set_alarm(self, now: datetime) -> None:
        player = self.player
        if self.game.paused_at:
            player.alarm_at = None
        elif player.stage == Stage.WARNING_UNSENT:
            player.alarm_at = now
        elif player.stage == Stage.WARNED or self.game.time_bank:  # a bank's clock is its own warning
            player.alarm_at = player.deadline
        elif player.stage == Stage.REMINDED:
            player.alarm_at = self.warning_at(now)
        else:
            player.alarm_at = self._when_left(now, self.allowance * LEFT_AT_ALARM[Stage.RUNNING])

    def warning_at(self, now: datetime) -> datetime:
        """If a holiday lies before the deadline, the last warning waits for the holiday's last day."""
        assert self.player.deadline
        return max([self._when_left(now, self.notice), *self.pauses.last_days_away(self.player.deadline)])

    def _when_left(self, now: datetime, left: timedelta) -> datetime:
        until_then = self.left(now) - left
        return self.pauses.after(now, until_then) if until_then > timedelta() else now


class Terms(Protocol):
    """A game, or a season that gives its games their clock."""

    @property
    def turn_time(self) -> timedelta | None: ...

    @property
    def rests_on_holidays(self) -> bool: ...


def waits_for_holidays(terms: Terms) -> bool:
    return bool(terms.rests_on_holidays and terms.turn_time and terms.turn_time >= RESTS_FROM)


def running_clocks(game: Game) -> list[Clock]:
    return [Clock(game, player) for player in game.players.all() if player.deadline]
