"""What follows from finished games. `./run rebuild_ratings` works out the ratings and prices again."""

import msgspec
from django.conf import settings
from django.db import models

from games.engines.study import Chances, TurningPoint

PROVISIONAL_GAMES = 5  # rated games, before which a rating is provisional


class Rating(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="ratings")
    kind = models.CharField(max_length=32)
    mu = models.FloatField()
    sigma = models.FloatField()
    points = models.IntegerField()
    games = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "kind"], name="one_rating_per_game_kind")]
        indexes = [models.Index(fields=["kind", "-points"])]

    def __str__(self) -> str:
        return f"{self.user}: {self.points}"

    @property
    def is_provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES


class RatingChange(models.Model):
    """One for each seat of a rated game. Their ids keep the order in which games were rated."""

    player = models.OneToOneField("games.Player", models.CASCADE, related_name="rating_change")
    # Whoever began the game in this seat, even if a substitute finished it.
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="rating_changes"
    )
    before = models.IntegerField()
    after = models.IntegerField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.after - self.before:+}"


class PlantPrice(models.Model):
    """The sums over people's purchases of a plant, in one round of one edition."""

    kind = models.CharField(max_length=32)
    edition = models.CharField(max_length=32)
    card = models.CharField(max_length=32)
    round = models.PositiveIntegerField()
    sales = models.PositiveIntegerField(default=0)
    paid = models.PositiveBigIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["kind", "edition", "card", "round"], name="one_price_per_round")
        ]

    def __str__(self) -> str:
        return f"{self.card}, {self.edition}, {self.round}"


class Summary(models.Model):
    """The numbers of a finished game's result page. It has no name, place or word, so it never goes stale.

    It is made when first asked for, so a release that changes `GameUI.figures` only has to delete these.
    """

    game = models.OneToOneField("games.Game", models.CASCADE, related_name="+")
    figures = models.JSONField()
    last_turns = models.JSONField()  # pairs of a seat and the position before its last move

    def __str__(self) -> str:
        return str(self.game)


class Review(models.Model):
    """What the best bot makes of one seat's game. A position counts moves, as the replay's address does."""

    player = models.OneToOneField("games.Player", models.CASCADE, related_name="review")
    chances = models.JSONField(default=list)
    positions = models.JSONField(null=True)  # those to judge; null until the work has begun
    judged = models.PositiveSmallIntegerField(default=0)
    points = models.JSONField(default=list)
    due_at = models.DateTimeField(null=True, db_index=True)  # for the next slice of work
    attempts = models.PositiveSmallIntegerField(default=0)  # at that slice
    failed = models.BooleanField(default=False)

    def __str__(self) -> str:
        return str(self.player)

    @property
    def is_done(self) -> bool:
        return self.positions is not None and self.judged == len(self.positions)

    def load_chances(self) -> list[Chances]:
        return msgspec.convert(self.chances, list[Chances])

    def load_points(self) -> list[TurningPoint]:
        return msgspec.convert(self.points, list[TurningPoint])
