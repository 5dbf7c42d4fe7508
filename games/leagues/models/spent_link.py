from django.db import models

from games.leagues.models.season import Season


class SpentLink(models.Model):
    """An entrant's link that gives no place any more, but still leads to the season."""

    token = models.SlugField(unique=True)
    season = models.ForeignKey(Season, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return str(self.season)
