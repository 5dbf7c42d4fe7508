"""What an organiser should look at in a running season, before it needs a ruling."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta

from django.db.models import F, Max, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Holiday
from games.clocks.words import span
from games.leagues.models import Entrant, Fixture, Season
from games.leagues.models.season import today
from games.models import Game, Player

SILENCE = timedelta(days=3)  # or half of a turn's time, where that is longer
USUAL_ROUNDS = 11  # bots take 10 to 13, in either game
PACE_KNOWN_AFTER = timedelta(days=2)


@dataclass(frozen=True)
class Silent:
    entrant: Entrant
    why: str
    game: Game | None = None

    @property
    def has_reserves(self) -> bool:
        """A seat in a cup's semifinal or final is for the next best, not for a latecomer."""
        knockouts = self.entrant.seats.filter(fixture__division=None, fixture__status__in=Fixture.LIVE)
        return self.entrant.season.is_cup and knockouts.exists()


@dataclass(frozen=True)
class Late:
    fixture: Fixture
    ends_on: date  # with the rounds that wait for it


def silent_players(season: Season) -> list[Silent]:
    """Each once, with the gravest sign."""
    if not season.is_running:
        return []
    playing = season.entrants.filter(
        status=Entrant.Status.ENTERED, seats__fixture__status__in=[Fixture.Status.PLANNED, *Fixture.LIVE]
    )
    entrants = list(playing.select_related("user").distinct())
    gone = [Silent(each, _("The account is gone.")) for each in entrants if not each.can_play]
    by_user = {each.user_id: each for each in entrants if each.can_play}
    long_ago = timezone.now() - max(SILENCE, (season.turn_time or SILENCE) / 2)
    on_holiday = Holiday.objects.filter(first_day__lte=today(), last_day__gte=long_ago.date()).values("user")
    players = Player.objects.filter(
        Q(absence=Player.Absence.TIMED_OUT)
        | Q(bot="", strikes__gt=0)
        | Q(bot="", waiting_since__lt=long_ago, game__paused_at=None) & ~Q(user__in=on_holiday),
        game__fixture__season=season,
        game__status=Game.Status.RUNNING,
    )
    gravest_first = players.order_by("-absence", "-strikes", F("waiting_since").asc(nulls_last=True))
    return gone + [
        Silent(entrant, _why(player), player.game)
        for player in gravest_first.select_related("game").defer("game__state", "game__setup")
        if (entrant := by_user.pop(player.user_id, None))
    ]


def _why(player: Player) -> str:
    if player.absence:
        return _("A bot has taken over after three missed turns.")
    if player.strikes or not player.waiting_since:
        return _("Turns missed in a row: %(count)d.") % {"count": player.strikes}
    return _("Has not moved for %(time)s.") % {"time": span(timezone.now() - player.waiting_since)}


def late_games(season: Season) -> list[Late]:
    """Those that will miss the closing date at their pace so far, the latest first."""
    if not season.is_running or season.is_overdue:
        return []
    now, late = timezone.now(), []
    planned = season.fixtures.filter(status=Fixture.Status.PLANNED)
    last_rounds = dict(planned.values_list("division").annotate(Max("round")).order_by())
    running = season.fixtures.filter(
        game__status=Game.Status.RUNNING, game__started_at__lte=now - PACE_KNOWN_AFTER
    )
    for fixture in running.select_related("game", "division").defer("game__state", "game__setup"):
        assert fixture.game
        games_to_follow = max(last_rounds.get(fixture.division_id, 0) - fixture.round, 0)
        ends_on = _end_of(fixture.game, games_to_follow, now).astimezone(UTC).date()
        if ends_on > season.closes_on:
            late.append(Late(fixture, ends_on))
    return sorted(late, key=lambda each: each.ends_on, reverse=True)


def _end_of(game: Game, games_to_follow: int, now: datetime) -> datetime:
    assert game.started_at
    played = max(game.round, 1) - 0.5  # half of the present round
    left = max(USUAL_ROUNDS - played, 1) + games_to_follow * USUAL_ROUNDS
    return now + (now - game.started_at) * left / played
