from django.db import models


class Shared(models.Model):
    """A value that all of the site's processes need alike, though they may share no disk."""

    name = models.CharField(max_length=32, primary_key=True)
    value = models.TextField()

    def __str__(self) -> str:
        return self.name
