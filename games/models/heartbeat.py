from django.db import models


class Heartbeat(models.Model):
    """One row: when the sweep last ran."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.at.isoformat()
