from django.db import models


class Checkpoint(models.Model):
    """A game as it stood before a player's move, kept for as long as that move can be taken back."""

    game = models.ForeignKey("Game", models.CASCADE, related_name="checkpoints")
    player = models.ForeignKey("Player", models.CASCADE, related_name="checkpoints")
    decision = models.PositiveIntegerField()  # the player's; the form that takes back names it
    after_move = models.PositiveIntegerField()
    # A rival's secret move builds on this one. Its button stays until pressed, or it would tell on them.
    overtaken = models.BooleanField(default=False)

    # These hold the game's secrets.
    state = models.JSONField()
    state_format = models.PositiveSmallIntegerField()
    seats = models.JSONField()  # for each seat, its player's `SEAT_FIELDS`

    counters = models.JSONField()  # the mover's `COUNTERS`
    time_left = models.DurationField(null=True)  # on the mover's clock

    SEAT_FIELDS = ("orders", "problem", "partials")
    COUNTERS = ("turns", "strikes", "last_move", "stage", "clock_zone", "clock_bedtime", "bank_spent")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.player}, {self.after_move}"
