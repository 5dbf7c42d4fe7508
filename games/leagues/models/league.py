from typing import TYPE_CHECKING

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

if TYPE_CHECKING:
    from games.leagues.models.calendar import Calendar


class League(models.Model):
    name = models.CharField(pgettext_lazy("of a thing", "name"), max_length=40)
    slug = models.SlugField(
        _("short name"), unique=True, help_text=_("The end of the league’s address, such as winter-league.")
    )
    about = models.TextField(
        _("description"),
        max_length=2000,
        blank=True,
        help_text=_("Shown on the league’s page: whom it is for, and any house rules."),
    )
    organisers = models.ManyToManyField(
        settings.AUTH_USER_MODEL, blank=True, related_name="organises", verbose_name=_("organisers")
    )

    class Meta:
        verbose_name = _("league")
        verbose_name_plural = _("leagues")
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("league", args=[self.slug])

    @property
    def pitch(self) -> str:
        """For a link to it in a chat app."""
        return self.about or str(_("A league’s standings, games and dates, and how to take part."))

    @property
    def on_calendar(self) -> "Calendar | None":
        return getattr(self, "calendar", None)

    def next_number(self) -> int:
        last: int = self.seasons.aggregate(last=models.Max("number", default=0))["last"]
        return last + 1


class Announcement(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="announcements", verbose_name=_("league"))
    title = models.CharField(_("headline"), max_length=100)
    text = models.TextField(
        _("text"),
        max_length=4000,
        help_text=_("A new announcement is mailed to the league’s players. Later changes are not."),
    )
    made_at = models.DateTimeField(_("time"), default=timezone.now, editable=False)

    class Meta:
        verbose_name = _("announcement")
        verbose_name_plural = _("announcements")
        ordering = ["-made_at", "-pk"]

    def __str__(self) -> str:
        return self.title
