from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.leagues.models.season import Division, Season
from games.models.game import new_token
from powergrid.web.links import absolute


class Entrant(models.Model):
    """Someone's place in a season. One who is invited has no account on it yet."""

    class Status(models.TextChoices):
        INVITED = "invited", pgettext_lazy("entrant", "invited")
        ASKING = "asking", pgettext_lazy("entrant", "awaiting approval")
        RETURNING = "returning", pgettext_lazy("entrant", "yet to confirm")
        REFUSED = "refused", pgettext_lazy("entrant", "turned down")
        ENTERED = "entered", pgettext_lazy("entrant", "entered")
        WITHDRAWN = "withdrawn", pgettext_lazy("entrant", "withdrawn")
        REPLACED = "replaced", pgettext_lazy("entrant", "replaced")  # a substitute has their results too

    season = models.ForeignKey(Season, models.CASCADE, related_name="entrants", verbose_name=_("season"))
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="entrants",
        verbose_name=_("player"),
    )
    status = models.CharField(_("status"), max_length=16, choices=Status, default=Status.ENTERED)
    division = models.ForeignKey(
        Division, models.SET_NULL, null=True, related_name="entrants", verbose_name=_("division")
    )
    seed = models.PositiveIntegerField(default=0)  # orders those whom nothing else tells apart
    # Of someone who has left: who plays on in their place, and whether their wins are safe from walkovers.
    successor = models.ForeignKey("self", models.SET_NULL, null=True, related_name="predecessors")
    results_stand = models.BooleanField(default=False)

    # From a roster, for organisers' eyes only.
    roster_name = models.CharField(_("name on the roster"), max_length=100, blank=True)
    email = models.EmailField(_("invited address"), blank=True)
    token = models.SlugField(unique=True, default=new_token, editable=False)
    made_account = models.BooleanField(default=False, editable=False)  # the link is good for one sign-up

    # Set when the season closes.
    place = models.PositiveSmallIntegerField(_("place"), null=True)
    next_level = models.PositiveSmallIntegerField(null=True)
    zone = models.CharField(max_length=8, blank=True)
    is_champion = models.BooleanField(default=False)

    class Meta:
        verbose_name = _("entrant")
        verbose_name_plural = _("entrants")
        ordering = ["seed", "pk"]
        constraints = [
            models.UniqueConstraint(fields=["season", "user"], name="one_entrant_per_user"),
            models.UniqueConstraint(
                fields=["season", "email"], condition=~Q(email=""), name="one_invitation"
            ),
        ]

    def __str__(self) -> str:
        return self.name if self.user or not self.email else self.email

    @property
    def name(self) -> str:
        return self.user.name if self.user else str(_("Former player"))

    @property
    def is_withdrawn(self) -> bool:
        return self.status == self.Status.WITHDRAWN

    @property
    def can_play(self) -> bool:
        return self.status == self.Status.ENTERED and self.user is not None and self.user.is_active

    @property
    def invitation_link(self) -> str:
        return absolute(reverse("league_invitation", args=[self.token]))
