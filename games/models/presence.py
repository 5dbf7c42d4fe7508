from django.conf import settings
from django.db import models


class Presence(models.Model):
    """An open page. It counts only until `until`, so a crash or a phone's sleep needs no cleaning up."""

    socket = models.UUIDField(primary_key=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="presences")
    game = models.ForeignKey("Game", models.CASCADE, null=True, related_name="+")
    until = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"{self.user}, {self.until}"
