from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.leagues.models.entrant import Entrant
from games.leagues.models.fixture import Fixture
from games.leagues.models.season import Season


class RulingQuerySet(models.QuerySet["Ruling"]):
    def standing(self) -> "RulingQuerySet":
        """Those that are in force: not reversed, and no reversals themselves."""
        return self.filter(reversal=None, reverses=None)

    def for_the_log(self) -> "RulingQuerySet":
        return self.select_related(*Ruling.NAMED_IN_THE_LOG)


class Ruling(models.Model):
    """A line of a season's public log. A kind's label is its sentence."""

    class Kind(models.TextChoices):
        SUBSTITUTED = "substituted", _("%(substitute)s plays in place of %(name)s")
        WITHDRAWN = "withdrawn", _("%(name)s is withdrawn")
        PENALTY = "penalty", _("Penalty for %(name)s: −%(points)d")
        PARDON = "pardon", _("Points given back to %(name)s: +%(points)d")
        ADJUDICATED = "adjudicated", _("%(game)s is adjudicated")
        VOIDED = "voided", _("%(game)s is void")
        REPLAYED = "replayed", _("%(game)s is played again")
        WALKOVER = "walkover", _("%(game)s is a walkover for %(name)s")
        DESERTED = "deserted", _("Nobody is left to play %(game)s")
        SETTLED = "settled", _("All games without a result are decided")
        PER_GAME = "per_game", _("The tables go by points per game")
        BY_TOTAL = "by_total", _("The tables go by total points")
        REVERSED = "reversed", _("Reversed: %(ruling)s")

    # These follow from who can play, and end when that changes.
    AUTOMATIC = (Kind.WALKOVER, Kind.DESERTED)
    NAMED_IN_THE_LOG = (
        *("by", "reversal", "user", "substitute", "fixture__division__season"),
        *("reverses__user", "reverses__substitute", "reverses__fixture__division__season"),
    )

    season = models.ForeignKey(Season, models.CASCADE, related_name="rulings", verbose_name=_("season"))
    kind = models.CharField(max_length=16, choices=Kind)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    reason = models.CharField(_("reason"), max_length=300)
    made_at = models.DateTimeField(_("time"), default=timezone.now)

    fixture = models.ForeignKey(Fixture, models.CASCADE, null=True, related_name="rulings")
    replay = models.ForeignKey(Fixture, models.SET_NULL, null=True, related_name="+")
    entrant = models.ForeignKey(Entrant, models.SET_NULL, null=True, related_name="rulings")
    penalty = models.SmallIntegerField(default=0)
    # Kept apart from the entrant, whose place may pass to a substitute.
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    substitute = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")

    part_of = models.ForeignKey("self", models.CASCADE, null=True, related_name="parts")
    reverses = models.OneToOneField("self", models.CASCADE, null=True, related_name="reversal")
    before = models.JSONField(null=True)  # what a reversal needs; some rulings of earlier releases lack it

    objects = RulingQuerySet.as_manager()

    class Meta:
        verbose_name = _("ruling")
        verbose_name_plural = _("rulings")
        ordering = ["-pk"]

    def __str__(self) -> str:
        gone = _("Former player")
        return self.get_kind_display() % {
            "name": self.user or gone,
            "substitute": self.substitute or gone,
            "game": self.fixture,
            "points": abs(self.penalty),
            "ruling": self.reverses,
        }

    @property
    def author(self) -> str:
        if self.by:
            return self.by.name
        is_automatic = (self.reverses or self).kind in self.AUTOMATIC
        return gettext("Automatic") if is_automatic else gettext("The calendar")

    @property
    def explanation(self) -> str:
        if self.kind == self.Kind.WALKOVER:
            return gettext(
                "Their opponent has left the season. All of that player’s rivals are treated alike."
            )
        return self.reason

    @property
    def is_reversed(self) -> bool:
        return hasattr(self, "reversal")

    @property
    def may_be_reversed(self) -> bool:
        return not (self.is_reversed or self.reverses_id or self.kind in self.AUTOMATIC)
