from django.conf import settings
from django.db import models

from games.leagues.models.season import Season


class Latecomer(models.Model):
    """A place on a season's waiting list."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="latecomers")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="waits_for")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["season", "user"], name="one_wait_per_user")]

    def __str__(self) -> str:
        return str(self.user)
