from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games.leagues.models.entrant import Entrant
from games.leagues.models.season import Division, Season
from games.models import Game


class Fixtures(models.QuerySet["Fixture"]):
    def not_taken_back(self) -> "Fixtures":
        """Without the replays whose ruling was reversed: the earlier game has its place again."""
        replayed = Fixture.objects.filter(rulings__replay=OuterRef("pk"), rulings__reversal__isnull=False)
        return self.exclude(Exists(replayed))

    def knockouts(self) -> "Fixtures":
        """The semifinals and the final, without the void games that others have taken the place of."""
        void = Q(status=Fixture.Status.VOID)
        at_its_table = Fixture.objects.not_taken_back().filter(
            season=OuterRef("season"), division=None, number=OuterRef("number")
        )
        replaced = Exists(at_its_table.filter(~void | Q(pk__gt=OuterRef("pk"))))
        return self.not_taken_back().filter(division=None).exclude(void & replaced)


class Fixture(models.Model):
    """A game of a season, from its plan to its result. Those with no division are semifinals and finals."""

    class Status(models.TextChoices):
        PLANNED = "planned", pgettext_lazy("fixture", "to come")
        DUE = "due", pgettext_lazy("fixture", "starting")
        RUNNING = "running", pgettext_lazy("fixture", "running")
        UNDECIDED = "undecided", pgettext_lazy("fixture", "ended without a result")
        PLAYED = "played", pgettext_lazy("fixture", "played")
        ADJUDICATED = "adjudicated", pgettext_lazy("fixture", "adjudicated")
        WALKOVER = "walkover", pgettext_lazy("fixture", "walkover")
        VOID = "void", pgettext_lazy("fixture", "void")

    LIVE = (Status.DUE, Status.RUNNING)
    OPEN = (Status.PLANNED, *LIVE, Status.UNDECIDED)
    COUNTED = (Status.PLAYED, Status.ADJUDICATED, Status.WALKOVER)
    RULED = (Status.ADJUDICATED, Status.VOID)  # its game has ended, or the sweep is about to end it
    FINAL_NUMBER = 0  # semifinals count from 1; a game that is played again has the number of the void one

    season = models.ForeignKey(Season, models.CASCADE, related_name="fixtures", verbose_name=_("season"))
    division = models.ForeignKey(
        Division, models.CASCADE, null=True, related_name="fixtures", verbose_name=_("division")
    )
    round = models.PositiveSmallIntegerField(pgettext_lazy("of a season", "round"))
    number = models.PositiveIntegerField(_("number"))  # within its division
    status = models.CharField(
        _("status"), max_length=16, choices=Status, default=Status.PLANNED, db_index=True
    )
    game = models.OneToOneField(
        Game, models.SET_NULL, null=True, related_name="fixture", verbose_name=_("game")
    )

    objects = Fixtures.as_manager()

    class Meta:
        verbose_name = _("league game")
        verbose_name_plural = _("league games")
        ordering = ["number"]

    def __str__(self) -> str:
        return f"{self.division} · {self.title}" if self.division else self.title

    @property
    def title(self) -> str:
        if self.is_final:
            return gettext("Final")
        wording = gettext("Semifinal %(number)d") if self.is_semifinal else gettext("Game %(number)d")
        return wording % {"number": self.number}

    @property
    def is_final(self) -> bool:
        return not self.division_id and self.number == self.FINAL_NUMBER

    @property
    def is_semifinal(self) -> bool:
        return not self.division_id and self.number != self.FINAL_NUMBER

    @property
    def board_name(self) -> str:
        return self.season.entry.ui.boards()[self.season.board_of(self.round)]

    @property
    def is_counted(self) -> bool:
        return self.status in self.COUNTED


class Seat(models.Model):
    """Results are copied here, so that a table stands whatever later becomes of the game."""

    fixture = models.ForeignKey(Fixture, models.CASCADE, related_name="seats")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()  # in the first turn order, from 0
    place = models.PositiveSmallIntegerField(null=True)  # none for whoever abandoned the game
    score = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["number"]

    def __str__(self) -> str:
        return self.entrant.name


class Dropout(models.Model):
    """Someone who had a seat in a semifinal or a final, until the next best took it."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="dropouts")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.entrant.name
