import base64
import secrets
from urllib.parse import urlsplit

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games.notifications.causes import Cause

KEY_PREFIX = "whsec_"
MAX_ADDRESS_LENGTH = 500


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


def new_key() -> str:
    return KEY_PREFIX + base64.b64encode(secrets.token_bytes(32)).decode()


class Hooks(models.QuerySet["Hook"]):
    def on(self) -> "Hooks":
        return self.filter(is_on=True)


class Hook(models.Model):
    """A webhook. Make and remove one through `hook_keeping`, which also marks its owner and its game."""

    class Scope(models.TextChoices):
        PLAYER = "player", _("A player’s turns")
        TABLE = "table", _("A table")
        LEAGUE = "league", _("A league")
        SITE = "site", _("New public tables")

    class Format(models.TextChoices):
        JSON = "json", _("Signed JSON")
        DISCORD = "discord", "Discord"
        SLACK = "slack", "Slack"

    scope = models.CharField(_("kind"), max_length=8, choices=Scope, db_index=True)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="hooks", verbose_name=_("user")
    )
    game = models.OneToOneField(
        "games.Game", models.CASCADE, null=True, related_name="hook", verbose_name=_("game")
    )
    league = models.OneToOneField(
        "leagues.League", models.CASCADE, null=True, related_name="hook", verbose_name=_("league")
    )
    format = models.CharField(_("format"), max_length=8, choices=Format)
    # Both are secrets.
    address = models.TextField(editable=False)
    key = models.CharField(max_length=64, default=new_key, editable=False)  # signs the JSON

    created_at = models.DateTimeField(default=timezone.now)
    is_on = models.BooleanField(pgettext_lazy("webhook", "Switched on"), default=True)
    ready_at = models.DateTimeField(default=timezone.now)  # until then it is claimed, or has a pause
    sent_at = models.DateTimeField(_("last message"), null=True)
    failures = models.PositiveIntegerField(default=0)  # in a row
    failing_since = models.DateTimeField(null=True)
    cause = models.CharField(max_length=16, blank=True)  # a `Cause`, if the last call failed
    answer = models.CharField(_("last error"), max_length=100, blank=True)

    objects = Hooks.as_manager()

    class Meta:
        verbose_name = _("webhook")
        verbose_name_plural = _("webhooks")
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(fields=["owner"], condition=Q(scope="player"), name="one_own_hook"),
            models.UniqueConstraint(fields=["scope"], condition=Q(scope="site"), name="one_site_hook"),
        ]

    def __str__(self) -> str:
        return self.subject

    @property
    def subject(self) -> str:
        if self.scope == self.Scope.PLAYER:
            return gettext("%(name)s’s turns") % {"name": self.owner}
        return str(self.game or self.league or self.get_scope_display())

    @property
    def path(self) -> str:
        """Of the page on which it is set."""
        if self.game:
            return reverse("table_hook", args=[self.game.code])
        if self.league:
            return reverse("league_hook", args=[self.league.slug])
        return reverse("site_hook" if self.scope == self.Scope.SITE else "own_hook")

    @property
    def host(self) -> str:
        return urlsplit(self.address).netloc

    @property
    def explanation(self) -> str:
        return str(Cause(self.cause).label) if self.cause else ""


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
        TABLE = "table", _("New public tables")

    kind = models.CharField(_("kind"), max_length=16, choices=Kind)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="notices")
    # With neither a device nor a hook, it goes by mail.
    device = models.ForeignKey(Device, models.CASCADE, null=True, related_name="notices")
    # No constraint: a move must not fail because a hook is removed at that moment.
    hook = models.ForeignKey(Hook, models.CASCADE, null=True, related_name="notices", db_constraint=False)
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
        if self.hook_id:
            return f"{self.get_kind_display()}: {gettext('Webhook')} {self.hook_id}"
        return f"{self.get_kind_display()}: {self.user or ', '.join(self.content['to'])}"

    @property
    def explanation(self) -> str:
        return str(Cause(self.cause).label) if self.cause else ""


CHOOSABLE = [kind for kind in Notice.Kind if kind not in (Notice.Kind.LETTER, Notice.Kind.TABLE)]
