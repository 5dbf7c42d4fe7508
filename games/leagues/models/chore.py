from django.db import models


class Chore(models.Model):
    """A note that the sweep has work in a season, as when one of its games has ended."""

    # No foreign key: checking one would wait for the season's lock while a game's is held.
    season_id = models.PositiveBigIntegerField()

    def __str__(self) -> str:
        return f"Season {self.season_id}"
