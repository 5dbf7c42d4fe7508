import secrets
from datetime import date, datetime, timedelta
from typing import Any, ClassVar
from zoneinfo import ZoneInfo

from django.conf import settings
from django.contrib.auth.models import AbstractUser
from django.contrib.auth.models import UserManager as DjangoUserManager
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.validators import validate_name, validate_time_zone

NAME_TAKEN = _("That name is taken.")


class UserManager(DjangoUserManager["User"]):
    def named(self, name: str) -> models.QuerySet["User"]:
        if "\0" in name:  # no name has it, and PostgreSQL refuses to look
            return self.none()
        folded = names.fold(name)
        unmarked = folded.removeprefix(names.fold(names.BOT_MARK) + " ")
        return self.filter(models.Q(folded_name=folded) | models.Q(folded_name=unmarked, is_bot=True))

    def member(self, name: str) -> "User | None":
        """The one whom others can invite or appoint by this name."""
        return self.named(name).filter(is_active=True, is_guest=False).first()

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()


class User(AbstractUser):
    class Theme(models.TextChoices):
        AUTO = "auto", _("Like my device")
        LIGHT = "light", _("Light")
        DARK = "dark", _("Dark")

    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    username = models.CharField(
        _("name"),
        max_length=names.MAX_LENGTH,
        unique=True,
        validators=[validate_name],
        error_messages={"unique": NAME_TAKEN},
    )
    # Folding can lengthen a name: ß becomes ss.
    folded_name = models.CharField(max_length=4 * names.MAX_LENGTH, unique=True, editable=False)
    time_zone = models.CharField(
        _("time zone"), max_length=64, default="UTC", validators=[validate_time_zone]
    )
    theme = models.CharField(_("theme"), max_length=8, choices=Theme, default=Theme.AUTO)
    language = models.CharField(_("language"), max_length=16, blank=True)  # without one, the browser's
    browser_language = models.CharField(max_length=16, blank=True, editable=False)
    bedtime = models.PositiveSmallIntegerField(
        _("my night begins at"), default=23, validators=[MaxValueValidator(23)]
    )
    muted = models.JSONField(_("kinds of mail turned off"), default=list, blank=True)
    muted_pushes = models.JSONField(_("kinds of push turned off"), default=list, blank=True)
    digest = models.BooleanField(_("one mail a day"), default=False)
    has_hooks = models.BooleanField(default=False, editable=False)  # spares a move the search for a webhook
    # A guest has no confirmed address, and is removed once `guest_until` has passed. Each visit moves it on.
    is_guest = models.BooleanField(_("guest"), default=False, editable=False)
    guest_until = models.DateTimeField(_("removed if idle until"), null=True, editable=False, db_index=True)
    guest_email = models.EmailField(blank=True, editable=False)  # given at sign-up, and not yet confirmed
    is_bot = models.BooleanField(_("bot account"), default=False, editable=False)  # played by a program
    turn_sound = models.BooleanField(_("play a sound when my turn comes"), default=False)
    hides_presence = models.BooleanField(_("hide that I am online"), default=False)
    blocked = models.ManyToManyField(
        "self", symmetrical=False, blank=True, related_name="+", verbose_name=_("blocks")
    )

    objects: ClassVar[UserManager] = UserManager()

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.username = names.tidy(self.username)
        self.folded_name = names.fold(self.username)
        may_change = self.pk and "email" in (kwargs.get("update_fields") or ["email"])
        has_changed = (
            may_change and User.objects.filter(pk=self.pk).exclude(email__iexact=self.email).exists()
        )
        super().save(*args, **kwargs)
        if has_changed:
            self._forget_other_addresses()

    def _forget_other_addresses(self) -> None:
        """`email` is the address. allauth's rows say only whether it is confirmed, or is about to change."""
        rows = self.emailaddress_set  # type: ignore[attr-defined]
        rows.exclude(email__iexact=self.email).delete()
        if self.email:
            rows.update_or_create(email=self.email.lower(), defaults={"primary": True})

    def clean(self) -> None:
        super().clean()
        if User.objects.named(self.username).exclude(pk=self.pk).exists():
            raise ValidationError({"username": NAME_TAKEN})

    def get_absolute_url(self) -> str:
        return reverse("profile", args=[self.username])

    def get_full_name(self) -> str:
        return self.username

    def get_short_name(self) -> str:
        return self.username

    @property
    def name(self) -> str:
        """As others read it. `username` is for addresses and for signing in."""
        return names.shown(self.username, is_bot=self.is_bot)

    @property
    def has_profile(self) -> bool:
        """One that anyone may see. Only a guest's own tables see theirs."""
        return self.is_active and not self.is_guest

    @property
    def plain_name(self) -> str:
        """Without a guest's mark and number, and empty for a guest who has given no name."""
        if not self.is_guest or " " not in self.username:
            return self.username
        return self.username.split()[0] if self.username.endswith(")") else ""

    @property
    def mail_language(self) -> str:
        return self.language or self.browser_language or settings.LANGUAGE_CODE

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def today(self) -> date:
        return timezone.localdate(timezone=self.zone)


def new_invite_token() -> str:
    return secrets.token_urlsafe(16)


def invite_expiry() -> datetime:
    return timezone.now() + Invite.LASTS


class Invite(models.Model):
    """Staff's invitation to sign up. The row goes when it is used."""

    LASTS = timedelta(days=14)

    name = models.CharField(_("for whom"), max_length=60, help_text=_("Only staff see this."))
    email = models.EmailField(
        _("email address"), blank=True, help_text=_("With one, the link is mailed. You can also copy it.")
    )
    token = models.SlugField(unique=True, default=new_invite_token, editable=False)
    expires_at = models.DateTimeField(_("expires"), default=invite_expiry, editable=False)

    class Meta:
        verbose_name = _("invitation to the site")
        verbose_name_plural = _("invitations to the site")

    def __str__(self) -> str:
        return self.name

    @property
    def path(self) -> str:
        return reverse("invited", args=[self.token])


class Holiday(models.Model):
    """Whole days, in the user's time zone, on which their long clocks stand still."""

    DAYS_A_YEAR = 21

    user = models.ForeignKey(User, models.CASCADE, related_name="holidays")
    first_day = models.DateField(_("first day"))
    last_day = models.DateField(_("last day"))

    class Meta:
        ordering = ["first_day"]

    def __str__(self) -> str:
        return f"{self.first_day} to {self.last_day}"

    @property
    def days(self) -> list[date]:
        return [self.first_day + timedelta(days=n) for n in range((self.last_day - self.first_day).days + 1)]


class Token(models.Model):
    """Lets a program act as its user, through the API. `accounts/tokens.py` makes and finds them."""

    MAX_PER_USER = 10

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(_("name"), max_length=40)
    can_play = models.BooleanField(_("can play"), default=False)  # or it only reads
    digest = models.CharField(max_length=64, unique=True, editable=False)  # the secret itself is kept nowhere
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    last_used_at = models.DateTimeField(null=True, editable=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name
