from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.leagues.models.entrant import Entrant
from games.leagues.models.fixture import Fixture
from games.leagues.models.season import Season


class Ruling(models.Model):
    """A line of a season's public log. A kind's label is its sentence."""

    class Kind(models.TextChoices):
        SUBSTITUTED = "substituted", _("%(substitute)s plays in place of %(name)s")
        WITHDRAWN = "withdrawn", _("%(name)s is withdrawn")
        PENALTY = "penalty", _("Penalty for %(name)s: −%(points)d")
        PARDON = "pardon", _("Points given back to %(name)s: +%(points)d")
        ADJUDICATED = "adjudicated", _("%(game)s is adjudicated")
        VOIDED = "voided", _("%(game)s is void")

    season = models.ForeignKey(Season, models.CASCADE, related_name="rulings")
    kind = models.CharField(max_length=16, choices=Kind)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    reason = models.CharField(_("reason"), max_length=300)
    made_at = models.DateTimeField(default=timezone.now)

    fixture = models.ForeignKey(Fixture, models.CASCADE, null=True, related_name="rulings")
    entrant = models.ForeignKey(Entrant, models.CASCADE, null=True, related_name="rulings")
    penalty = models.SmallIntegerField(default=0)
    # Kept apart from the entrant, whose place may pass to a substitute.
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    substitute = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        gone = _("Former player")
        return self.get_kind_display() % {
            "name": self.user or gone,
            "substitute": self.substitute or gone,
            "game": self.fixture,
            "points": abs(self.penalty),
        }
