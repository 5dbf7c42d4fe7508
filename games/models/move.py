from functools import cached_property

import msgspec
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.engines.protocol import Event


class Move(models.Model):
    class By(models.TextChoices):
        PERSON = "person", _("in person")
        BOT = "bot", _("by a bot")
        ORDER = "order", _("by a standing order")
        FORCED = "forced", _("as the only legal move")
        RECORD = "record", _("in the game that this one was taken from")
        TIMEOUT = "timeout", _("by a bot, at a timeout")

    AUTOMATIC = (By.BOT, By.ORDER)

    game = models.ForeignKey(
        "Game", models.CASCADE, related_name="moves", db_index=False, verbose_name=_("game")
    )
    number = models.PositiveIntegerField(_("number"))  # from 1
    round = models.PositiveIntegerField(_("round"))
    player = models.ForeignKey("Player", models.CASCADE, related_name="moves", verbose_name=_("player"))
    by = models.CharField(_("made"), max_length=16, choices=By)
    data = models.JSONField(_("move"))  # as in a record
    partials = models.JSONField(_("steps before it"), default=list)  # moves that only their player saw
    events = models.JSONField(_("events"))  # the log reads these, and replays nothing
    # The state after it, on a few moves: see `history.positions`. It holds the game's secrets.
    waypoint = models.JSONField(null=True, editable=False)
    made_at = models.DateTimeField(_("time"), default=timezone.now)

    class Meta:
        verbose_name = _("move")
        verbose_name_plural = _("moves")
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_move_per_number")]

    def __str__(self) -> str:
        return f"{self.number}. {self.data['type']}"

    def load_events(self) -> list[Event]:
        return msgspec.convert(self.events, list[Event])

    @cached_property
    def told(self) -> list[Event]:
        """The same, loaded once for all who read this row."""
        return self.load_events()
