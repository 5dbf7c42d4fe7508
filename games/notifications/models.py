from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.notifications.causes import Cause


class Device(models.Model):
    """A browser that has asked for Web Push."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="devices")
    endpoint = models.CharField(max_length=2000, unique=True)
    public_key = models.CharField(max_length=200)
    secret = models.CharField(max_length=100)
    created_at = models.DateTimeField(default=timezone.now)
    paused_until = models.DateTimeField(null=True, db_index=True)  # as its service asked, by Retry-After
    refused_since = models.DateTimeField(null=True)  # its service does not accept the site's signature

    def __str__(self) -> str:
        return f"{self.user}, {self.created_at:%Y-%m-%d}"


class Bounce(models.Model):
    """An address that the mail server refuses. The row goes as soon as a mail to it gets through."""

    class Verdict(models.TextChoices):
        OPEN = "open", _("Mail is tried again, and timeouts wait for it.")
        LAPSED = "lapsed", _("Mail is tried again, but timeouts have stopped waiting for it.")
        DEAD = "dead", _("The address is dead. Each new mail is tried once.")

    address = models.TextField(unique=True)  # in lower case
    # Only so that it is deleted with the account. Everything else goes by the address.
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="bounces")
    first_at = models.DateTimeField()
    last_at = models.DateTimeField()
    others_pass = models.BooleanField(default=False)  # mail to someone else got through after `first_at`
    verdict = models.CharField(max_length=8, choices=Verdict, default=Verdict.OPEN)
    answer = models.TextField()

    def __str__(self) -> str:
        return self.address


class Notice(models.Model):
    """A row of the outbox. It is written in the transaction of its cause, and deleted once it is sent."""

    class Kind(models.TextChoices):
        LETTER = "letter", _("Account mail")
        TURN = "turn", _("It is my turn")
        REMINDER = "reminder", _("Half of my time has gone")
        WARNING = "warning", _("My time is almost up")
        TIMEOUT = "timeout", _("I have run out of time")
        MENTION = "mention", _("Someone mentions me in a chat")
        INVITATION = "invitation", _("I am invited to a game")
        START = "start", _("A game starts")
        RESULT = "result", _("A game ends")
        LEAGUE = "league", _("One of my leagues has news")

    kind = models.CharField(_("kind"), max_length=16, choices=Kind)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="notices")
    device = models.ForeignKey(
        Device, models.CASCADE, null=True, related_name="notices"
    )  # without one, by mail
    game = models.ForeignKey("games.Game", models.CASCADE, null=True, related_name="notices")
    content = models.JSONField(default=dict)  # a letter or news whole; the rest is worded at sending
    batch = models.CharField(max_length=16, blank=True)  # a user's notices of one batch go out as one

    created_at = models.DateTimeField(_("created"), default=timezone.now)
    due_at = models.DateTimeField(
        _("due"), null=True, db_index=True
    )  # none once the address is refused for good
    claimed_until = models.DateTimeField(null=True)
    attempts = models.PositiveIntegerField(_("failed attempts"), default=0)
    bounced = models.BooleanField(_("the address was refused"), default=False)
    cause = models.CharField(_("cause"), max_length=16, blank=True)  # a `Cause` of the last failure
    error = models.TextField(_("last error"), blank=True)

    class Meta:
        verbose_name = _("unsent notice")
        verbose_name_plural = _("outbox")

    def __str__(self) -> str:
        return f"{self.get_kind_display()}: {self.user or ', '.join(self.content['to'])}"

    @property
    def explanation(self) -> str:
        return str(Cause(self.cause).label) if self.cause else ""


CHOOSABLE = [kind for kind in Notice.Kind if kind != Notice.Kind.LETTER]
