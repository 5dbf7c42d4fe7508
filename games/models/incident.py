from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Incident(models.Model):
    """A line of a game's log that is no move. A kind's label is its sentence."""

    class Kind(models.TextChoices):
        TIMEOUT = "timeout", _("%(name)s ran out of time, so a bot made that move")
        TIMED_OUT = "timed_out", _("%(name)s has missed three turns, and a bot keeps the seat")
        RESIGNED = "resigned", _("%(name)s resigned, and a bot keeps the seat")
        RETURNED = "returned", _("%(name)s is back")
        TOOK_BACK = "took_back", _("%(name)s took back a move")
        VOTED = "voted", _("%(name)s voted to end the game")
        UNVOTED = "unvoted", _("%(name)s withdrew the vote to end the game")
        VOTED_END = "voted_end", _("The table has voted to end the game")
        DESERTED = "deserted", _("The game is closed, since no people are left")
        RECORD_ENDS = "record_ends", _("The record ends here")
        ASKED_PAUSE = "asked_pause", _("%(name)s asked for a pause")
        AGREED_PAUSE = "agreed_pause", _("%(name)s agreed to the pause")
        DECLINED_PAUSE = "declined_pause", _("%(name)s declined the pause")
        WITHDREW_PAUSE = "withdrew_pause", _("%(name)s no longer wants a pause")
        PAUSE_LAPSED = "pause_lapsed", _("The request for a pause has lapsed")
        PAUSE_BEGAN = "pause_began", _("The table paused the clock")
        AWAY = "away", _("%(name)s was away at the start, so the clock waits")
        READY = "ready", _("%(name)s is ready to go on")
        PAUSE_ENDED = "pause_ended", _("The pause is over, and the clock runs again")
        PAUSED = "paused", _("Staff paused the clock")
        RESUMED = "resumed", _("Staff started the clock again")
        EXTENDED = "extended", _("Staff added %(hours)s h to the clock")
        REPLACED = "replaced", _("Staff gave the seat of %(name)s to a bot")
        SEATED = "seated", _("Staff gave a seat to %(name)s")
        CANCELLED = "cancelled", _("Staff cancelled the game")
        RULED = "ruled", _("The league’s organiser has decided the game")

    game = models.ForeignKey("Game", models.CASCADE, related_name="incidents")
    player = models.ForeignKey("Player", models.CASCADE, null=True, related_name="+")
    kind = models.CharField(max_length=16, choices=Kind)
    values = models.JSONField(default=dict)
    after_move = models.PositiveIntegerField()
    round = models.PositiveIntegerField()
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.kind
