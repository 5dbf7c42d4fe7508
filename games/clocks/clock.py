"""A player's deadline, and the alarms on the way to it."""

from datetime import datetime, timedelta

from django.utils import timezone

from games.clocks.pauses import Pauses
from games.models import Game, Player

RESTS_FROM = timedelta(hours=12)  # shorter clocks run through nights, weekends and holidays
MAILS_FROM = timedelta(hours=1)  # shorter clocks warn on the page only
HOLIDAY_MEMORY = timedelta(days=60)  # time is given back for no longer ago than this
Stage = Player.Stage
# The share of the clock that is left when each stage ends.
LEFT_AT_ALARM = {Stage.RUNNING: 0.5, Stage.REMINDED: 0.1, Stage.WARNING_UNSENT: 0, Stage.WARNED: 0}


class Clock:
    """Changes the player, and leaves saving to the caller, who holds the game's lock."""

    def __init__(self, game: Game, player: Player) -> None:
        assert game.turn_time
        self.game, self.player, self.allowance = game, player, game.turn_time
        self.pauses = Pauses()
        if player.user and self.allowance >= RESTS_FROM:
            holidays = player.user.holidays.filter(last_day__gte=timezone.now() - HOLIDAY_MEMORY)
            days = list(holidays.values_list("first_day", "last_day")) if game.rests_on_holidays else []
            self.pauses = Pauses(player.user.zone, player.user.bedtime, game.rests_at_weekends, days)

    @property
    def notice(self) -> timedelta:
        """The time that the last warning leaves."""
        return self.allowance * LEFT_AT_ALARM[Stage.REMINDED]

    def start(self, now: datetime) -> None:
        self.player.stage = Stage.RUNNING
        self.set(now, self.allowance)

    def left(self, at: datetime) -> timedelta:
        """What was left at a moment; the whole allowance, if the turn began later."""
        assert self.player.deadline and self.player.waiting_since
        return self.pauses.between(max(at, self.player.waiting_since), self.player.deadline)

    def set(self, now: datetime, left: timedelta) -> None:
        player = self.player
        player.deadline = self.pauses.after(now, left) if left else now
        until_alarm = left - self.allowance * LEFT_AT_ALARM[Stage(player.stage)]
        if player.stage == Stage.WARNING_UNSENT or until_alarm <= timedelta():
            player.alarm_at = now
        else:
            player.alarm_at = self.pauses.after(now, until_alarm)
        if self.game.paused_at:
            player.alarm_at = None


def running_clocks(game: Game) -> list[Clock]:
    return [Clock(game, player) for player in game.players.all() if player.deadline]
