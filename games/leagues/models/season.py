from datetime import UTC, date, timedelta
from hashlib import sha256

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games import catalog
from games.engines.protocol import Settings
from games.leagues.models.league import League
from games.leagues.schedule import MAX_GAMES_EACH

MAX_ENTRANTS = 5000
SMALLEST_DIVISION = 3


def default_points() -> dict[str, list[int]]:
    """Five a player at every size, so that mixed tables are fair."""
    return {
        "2": [8, 2],
        "3": [9, 5, 1],
        "4": [10, 6, 3, 1],
        "5": [11, 7, 4, 2, 1],
        "6": [12, 7, 5, 3, 2, 1],
    }


def default_sizes() -> list[int]:
    return [4]


def today() -> date:
    """A season's days are those of UTC, so that they end at one moment for everyone."""
    return timezone.localdate(timezone=UTC)


class Season(models.Model):
    class Status(models.TextChoices):
        DRAFT = "draft", pgettext_lazy("season", "not started")
        RUNNING = "running", pgettext_lazy("season", "under way")
        CLOSED = "closed", pgettext_lazy("season", "closed")

    class Signup(models.TextChoices):
        FREE = "free", _("Anyone may sign up")
        APPROVAL = "approval", _("Anyone may ask, and an organiser approves")
        ROSTER = "roster", _("Organisers enter the players")

    class Format(models.TextChoices):
        LEAGUE = "league", _("League: divisions, with promotion and relegation")
        CUP = "cup", _("Cup: heats, semifinals and a final")

    league = models.ForeignKey(League, models.CASCADE, related_name="seasons", verbose_name=_("league"))
    number = models.PositiveSmallIntegerField(editable=False)
    name = models.CharField(
        pgettext_lazy("of a thing", "name"),
        max_length=40,
        blank=True,
        help_text=_("Optional. Without one, seasons are numbered."),
    )
    status = models.CharField(
        _("status"), max_length=16, choices=Status, default=Status.DRAFT, editable=False, db_index=True
    )

    signup = models.CharField(_("sign-up"), max_length=16, choices=Signup, default=Signup.FREE)
    signup_from = models.DateField(_("first day of sign-up"), default=today)
    signup_until = models.DateField(
        _("last day of sign-up"),
        null=True,
        blank=True,
        help_text=_("Without one, sign-up lasts until you start the season."),
    )
    closes_on = models.DateField(
        _("closing date"),
        help_text=_("Games still unfinished after this day (UTC) are put before you to decide."),
    )

    kind = models.CharField(_("game"), max_length=32, default=catalog.DEFAULT)
    edition = models.CharField(_("edition"), max_length=32)
    boards = models.JSONField(_("boards"), default=list)  # one for each round, in turn
    random_boards = models.BooleanField(
        _("a random board"),
        default=False,
        help_text=_("Each round’s board is drawn from those ticked. None comes again until all have come."),
    )
    pick_regions = models.BooleanField(
        _("region draft"),
        default=False,
        help_text=_("Players see the market and the turn order, then pick the regions in turn."),
    )
    turn_time = models.DurationField(_("time per turn"), null=True, blank=True, default=timedelta(days=1))
    rests_on_holidays = models.BooleanField(
        _("holidays stop the clock"), default=True, help_text=_("For 12 hours a turn or more.")
    )
    rests_at_weekends = models.BooleanField(
        _("the clock stops at weekends"), default=False, help_text=_("For 12 hours a turn or more.")
    )
    quick_auctions = models.BooleanField(
        _("quick auctions"), default=False, help_text=_("Everyone names a secret maximum at once.")
    )
    moves_are_final = models.BooleanField(
        _("moves are final"), default=False, help_text=_("Nobody can take a move back.")
    )
    rated = models.BooleanField(_("rated"), default=True)

    format = models.CharField(_("format"), max_length=16, choices=Format, default=Format.LEAGUE)
    division_count = models.PositiveSmallIntegerField(
        _("divisions"),
        default=1,
        validators=[MinValueValidator(1), MaxValueValidator(500)],
        help_text=_("Players are seeded into them by last season, then by rating."),
    )
    table_sizes = models.JSONField(_("players at a table"), default=default_sizes)
    games_each = models.PositiveSmallIntegerField(
        _("games for each player"),
        default=4,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_GAMES_EACH)],
        help_text=_("Where the tables do not come out even, some play one more or one fewer."),
    )
    by_rounds = models.BooleanField(
        _("round by round"),
        default=False,
        help_text=_("A division’s next games start when its last have ended. Otherwise all start at once."),
    )
    movers = models.PositiveSmallIntegerField(
        _("promoted and relegated"),
        default=2,
        validators=[MaxValueValidator(100)],
        help_text=_("How many go up from each division, and as many down; at most half of it."),
    )
    semifinalists = models.PositiveSmallIntegerField(
        _("players in the semifinals"),
        default=16,
        help_text=_(
            "The best of the heats. Each table’s winner plays the final, and the best seconds fill it up."
        ),
    )
    finalists = models.PositiveSmallIntegerField(
        _("players in the final"),
        default=0,
        help_text=_("The best of the top division play one more game for the title. 0 means no final."),
    )
    points = models.JSONField(_("points"), default=default_points)  # for each place, by table size
    per_game = models.BooleanField(
        _("rank by points per game"),
        default=True,
        help_text=_("Where players have different numbers of games that count. Otherwise the total decides."),
    )

    draws = models.PositiveIntegerField(default=0, editable=False)  # counts the versions of the schedule
    seats_drawn = models.PositiveIntegerField(default=0, editable=False)
    overdue_told = models.BooleanField(default=False, editable=False)
    started_at = models.DateTimeField(_("started"), null=True, editable=False)
    closed_at = models.DateTimeField(_("ended"), null=True, editable=False)

    class Meta:
        verbose_name = _("season")
        verbose_name_plural = _("seasons")
        ordering = ["league", "-number"]
        constraints = [models.UniqueConstraint(fields=["league", "number"], name="one_season_per_number")]

    def __str__(self) -> str:
        return f"{self.league} · {self.title}"

    def get_absolute_url(self) -> str:
        return reverse("season", args=[self.league.slug, self.number])

    @property
    def desk_url(self) -> str:
        return reverse("admin:leagues_season_desk", args=[self.pk])

    @property
    def title(self) -> str:
        return self.name or gettext("Season %(number)d") % {"number": self.number}

    @property
    def entry(self) -> catalog.Entry:
        return catalog.GAMES[self.kind]

    @property
    def game_name(self) -> str:
        return f"{self.entry.ui.name} · {self.entry.ui.editions()[self.edition]}"

    @property
    def board_names(self) -> list[str]:
        names = self.entry.ui.boards()
        return [names[board] for board in self.boards] if len(names) > 1 else []

    @property
    def scales(self) -> list[list[int]]:
        return [self.points[str(size)] for size in self.table_sizes]

    @property
    def is_cup(self) -> bool:
        return self.format == self.Format.CUP

    @property
    def qualifiers(self) -> int:
        """How many of the top division play on."""
        return self.semifinalists if self.is_cup else self.finalists

    @property
    def lacks_final(self) -> bool:
        """Whether it should have a final, and none has a result."""
        return bool(self.finalists) and not any(
            each.is_final and each.is_counted for each in self.fixtures.knockouts()
        )

    @property
    def is_draft(self) -> bool:
        return self.status == self.Status.DRAFT

    @property
    def is_running(self) -> bool:
        return self.status == self.Status.RUNNING

    @property
    def is_closed(self) -> bool:
        return self.status == self.Status.CLOSED

    @property
    def is_overdue(self) -> bool:
        return self.is_running and today() > self.closes_on

    @property
    def signup_is_ahead(self) -> bool:
        return self.is_draft and self.signup != self.Signup.ROSTER and today() < self.signup_from

    @property
    def takes_signups(self) -> bool:
        in_window = self.signup_from <= today() <= (self.signup_until or date.max)
        return self.is_draft and self.signup != self.Signup.ROSTER and in_window

    def board_of(self, in_round: int) -> str:
        lap, at = divmod(in_round - 1, len(self.boards))
        boards: list[str] = self.boards
        if self.random_boards:  # drawn with the schedule; a hash gives the same draw in every release
            boards = sorted(
                boards, key=lambda key: sha256(f"{self.pk}/{self.draws}/{lap}/{key}".encode()).digest()
            )
        return boards[at]

    def settings_for(self, board: str, players: int) -> Settings:
        options = {"pick_regions": True} if self.pick_regions else {}
        revision = self.entry.engine.revision
        return Settings(
            board=board, edition=self.edition, players=players, options=options, revision=revision
        )


class Division(models.Model):
    season = models.ForeignKey(Season, models.CASCADE, related_name="divisions", verbose_name=_("season"))
    level = models.PositiveSmallIntegerField(editable=False)  # 1 is the top
    name = models.CharField(pgettext_lazy("of a thing", "name"), max_length=40, blank=True)

    class Meta:
        verbose_name = _("division")
        verbose_name_plural = _("divisions")
        ordering = ["level"]
        constraints = [models.UniqueConstraint(fields=["season", "level"], name="one_division_per_level")]

    def __str__(self) -> str:
        if not self.name and self.level == 1 and self.season.is_cup:
            return gettext("Heats")
        return self.name or gettext("Division %(number)d") % {"number": self.level}
