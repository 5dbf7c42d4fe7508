from datetime import timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Colour(models.TextChoices):
    RED = "red", _("Red circle")
    BLUE = "blue", _("Blue square")
    GREEN = "green", _("Green triangle")
    PURPLE = "purple", _("Purple diamond")
    ORANGE = "orange", _("Orange cross")
    BLACK = "black", _("Black star")


class Player(models.Model):
    """A seat at a game. It may have no account, and a bot may play it for its user."""

    class Absence(models.TextChoices):
        TIMED_OUT = "timed_out", _("missed three turns")
        RESIGNED = "resigned", _("resigned")
        REPLACED = "replaced", _("replaced by staff")

    class Stage(models.IntegerChoices):
        RUNNING = 0
        REMINDED = 1
        WARNING_UNSENT = 2
        WARNED = 3

    game = models.ForeignKey("Game", models.CASCADE, related_name="players", verbose_name=_("game"))
    seat = models.PositiveSmallIntegerField(_("seat"))
    colour = models.CharField(_("colour"), max_length=16, choices=Colour)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="players", verbose_name=_("user")
    )
    bot = models.CharField(_("bot"), max_length=16, blank=True)
    alias = models.CharField(_("name without an account"), max_length=150, blank=True)

    # Each form names the decision that it answers, so a stale or doubled one is known.
    decision = models.PositiveIntegerField(default=0)
    last_move = models.PositiveIntegerField(default=0)  # the number of the last one made in person
    waiting_since = models.DateTimeField(_("waited for since"), null=True)
    score = models.PositiveSmallIntegerField(_("score"), default=0)
    place = models.PositiveSmallIntegerField(_("place"), null=True)

    # The result, which `history.results` gives and every screen shows. `place` goes by the score alone.
    rank = models.PositiveSmallIntegerField(_("counted place"), null=True)

    deadline = models.DateTimeField(_("deadline"), null=True)
    alarm_at = models.DateTimeField(null=True, db_index=True)  # when the sweep next looks at the clock
    # The user's night as it was when the turn began, so that changing it moves no deadline.
    clock_zone = models.CharField(max_length=64, default="UTC")
    clock_bedtime = models.PositiveSmallIntegerField(default=23)
    stage = models.PositiveSmallIntegerField(choices=Stage, default=Stage.RUNNING)
    bank_spent = models.PositiveIntegerField(_("seconds drawn from the time bank"), default=0)
    wants_pause = models.BooleanField(_("wants a pause"), default=False)  # during one: is not ready yet
    strikes = models.PositiveSmallIntegerField(_("timeouts in a row"), default=0)
    absence = models.CharField(_("why a bot plays"), max_length=16, choices=Absence, blank=True)
    votes_to_end = models.BooleanField(_("votes to end the game"), default=False)

    # For the user's reliability; counted only while other people are at the table.
    turns = models.PositiveIntegerField(_("turns made"), default=0)
    timeouts = models.PositiveIntegerField(_("turns missed"), default=0)
    time_taken = models.DurationField(_("time taken"), default=timedelta)

    # For this player's eyes only.
    orders = models.JSONField(default=dict)
    problem = models.JSONField(null=True)  # the refusal that an order has met
    reveals_cash = models.BooleanField(default=False)  # lets a pass forced by lack of cash play itself
    note = models.TextField(blank=True)
    chat_seen = models.PositiveBigIntegerField(default=0)  # the id of the last message read
    partials = models.JSONField(
        default=list
    )  # of the turn in progress; the move that ends it takes them over
    lessons_read = models.JSONField(null=True)  # their keys; null without the guide

    SECRETS = (
        "orders",
        "problem",
        "reveals_cash",
        "note",
        "chat_seen",
        "lessons_read",
        "partials",
        "decision",
    )

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        ordering = ["seat"]
        constraints = [
            models.UniqueConstraint(fields=["game", field], name=f"one_player_per_{field}")
            for field in ("seat", "colour", "user")
        ]
        indexes = [models.Index(fields=["user", "waiting_since"])]

    def __str__(self) -> str:
        return self.name

    @property
    def is_person(self) -> bool:
        return self.user_id is not None and not self.bot

    @property
    def is_program(self) -> bool:
        """One of the site's bots, or a bot account."""
        return bool(self.bot or (self.user and self.user.is_bot))

    @property
    def may_come_back(self) -> bool:
        """A bot keeps the seat, but it is still its user's."""
        return self.user_id is not None and self.absence == self.Absence.TIMED_OUT

    @property
    def name(self) -> str:
        return self.user.name if self.user else self.alias or str(_("Former player"))


class Tenure(models.Model):
    """Who has held a seat from which move on."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="tenures")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="tenures")
    bot = models.CharField(_("bot"), max_length=16, blank=True)
    after_move = models.PositiveIntegerField(_("after move"))
    began_at = models.DateTimeField(_("began"), default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.bot or self.user}, {self.after_move}"
