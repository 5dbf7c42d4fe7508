from datetime import date, timedelta

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.leagues.models.league import League
from games.leagues.models.season import MAX_ENTRANTS, SMALLEST_DIVISION, Season, today


def _number(
    label: StrOrPromise, least: int, default: int, most: int, help_text: StrOrPromise = ""
) -> "models.PositiveSmallIntegerField[int, int]":
    limits = [MinValueValidator(least), MaxValueValidator(most)]
    return models.PositiveSmallIntegerField(label, default=default, validators=limits, help_text=help_text)


class Calendar(models.Model):
    """Takes a league from season to season. The dates themselves are the season's."""

    class Step(models.TextChoices):
        OPEN = "open", _("Sign-up opens")
        START = "start", _("The season starts")
        DECIDE = "decide", _("Unfinished games are decided")
        CLOSE = "close", _("The season closes, and the next is drafted")

    class Unfinished(models.TextChoices):
        POSITION = "position", _("Rank the players by their scores then")
        VOID = "void", _("Void the games")

    league = models.OneToOneField(League, models.CASCADE, related_name="calendar")
    signup_days = _number(_("days of sign-up"), 1, 14, 90)
    season_days = _number(_("days of play"), 1, 84, 730)
    break_days = _number(_("days between seasons"), 1, 7, 365, _("From the close to the next sign-up."))
    stage_days = _number(
        _("days for a final or semifinal"), 1, 21, 180, _("If it starts late, the closing date moves.")
    )
    notice_days = _number(_("days of notice"), 1, 3, 14, _("You are told so long before each step."))
    division_size = _number(
        _("players in a division"), SMALLEST_DIVISION, 8, 500, _("Divisions come and go to stay near this.")
    )
    fewest_players = _number(
        _("fewest players"), SMALLEST_DIVISION, 4, MAX_ENTRANTS, _("With fewer, sign-up goes on.")
    )
    unfinished = models.CharField(
        _("games unfinished at the closing date"),
        max_length=16,
        choices=Unfinished,
        default=Unfinished.POSITION,
    )

    look_on = models.DateField(default=today, db_index=True, editable=False)  # when the sweep next comes
    is_held = models.BooleanField(default=False, editable=False)
    opened = models.ForeignKey(Season, models.SET_NULL, null=True, editable=False, related_name="+")
    extensions = models.PositiveSmallIntegerField(default=0, editable=False)  # of this sign-up
    # What the organisers have been told is coming.
    told_step = models.CharField(max_length=16, choices=Step, blank=True, editable=False)
    told_day = models.DateField(null=True, editable=False)

    def __str__(self) -> str:
        return str(self.league)

    @property
    def notice(self) -> timedelta:
        return timedelta(days=self.notice_days)

    @property
    def season(self) -> Season | None:
        """The running one, or else the next to start."""
        seasons = self.league.seasons
        return (
            seasons.filter(status=Season.Status.RUNNING).first()
            or seasons.filter(status=Season.Status.DRAFT).last()
        )

    def date_season(self, season: Season, opens_on: date) -> None:
        season.signup_from = opens_on
        season.signup_until = last_day = opens_on + timedelta(days=self.signup_days - 1)
        season.closes_on = last_day + timedelta(days=self.season_days)

    def date_next(self, season: Season) -> None:
        """For the season that is drafted as another closes."""
        self.date_season(season, today() + max(timedelta(days=self.break_days), self.notice))
