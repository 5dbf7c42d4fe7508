from collections import Counter
from datetime import timedelta
from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from accounts.addresses import is_taken, site_sends_mail
from accounts.models import Holiday, Token, User
from accounts.names import fold
from accounts.validators import time_zones

BOOKABLE = timedelta(days=730)


class LoginForm(allauth.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"] = forms.CharField(
            label=_("Name or email address"),
            max_length=320,
            widget=forms.TextInput({"autocomplete": "username", "autocapitalize": "none"}),
        )
        del self.fields["password"].widget.attrs["placeholder"]

    def clean_login(self) -> str:
        """Every spelling of a name finds its account."""
        login: str = self.cleaned_data["login"]
        return User.objects.named(login).values_list("username", flat=True).first() or login


class SignupForm(allauth.SignupForm):  # type: ignore[misc]
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput({"data-time-zone": True}))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        wording = {
            "username": (_("Name"), _("Other players see it. Any script is fine.")),
            "email": (_("Email address"), _("For telling you when it is your turn. No player sees it.")),
            "password1": (_("Password"), _("At least 8 characters.")),
        }
        if not site_sends_mail():
            wording["email"] = (_("Email address"), _("For signing in. No player sees it."))
        for name, (label, help_text) in wording.items():
            field = self.fields[name]
            field.label, field.help_text = label, help_text
            field.widget.attrs.pop("placeholder", None)
        self.order_fields(wording)

    def custom_signup(self, request: HttpRequest, user: User) -> None:
        adopt_browser(request, user)


class GuestSignupForm(SignupForm):
    time_zone = None  # type: ignore[assignment]

    def __init__(self, guest: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, initial={"username": guest.plain_name}, **kwargs)
        self.guest = guest

    def clean_username(self) -> str:
        is_own = self.guest.has_usable_password() and self.cleaned_data["username"] == self.guest.username
        return str(self.guest.username if is_own else super().clean_username())

    def validate_unique_email(self, value: str) -> str:
        """With no mail to tell its owner by, a taken address can only be refused."""
        if not site_sends_mail() and is_taken(value, by_other_than=self.guest):
            raise ValidationError(_("Another account has this address."))
        return value


def adopt_browser(request: HttpRequest, user: User) -> None:
    """Start a newcomer on the time zone that their form carried, and on the language of its page."""
    if (zone := request.POST.get("time_zone", "")) in time_zones():
        user.time_zone = zone
    user.browser_language = get_language() or ""
    if settings.LANGUAGE_COOKIE_NAME in request.COOKIES:  # chosen before signing up
        user.language = user.browser_language
    user.save(update_fields=["time_zone", "language", "browser_language"])


class ResetPasswordForm(allauth.ResetPasswordForm):  # type: ignore[misc]
    users: list[User]

    def clean_email(self) -> str:
        """An address that a user has asked to change to is not theirs yet, and may be mistyped."""
        address: str = super().clean_email()
        self.users = [
            user for user in self.users if address.lower() in (user.email.lower(), user.guest_email)
        ]
        return address


class CorrectionForm(forms.Form):
    email = forms.EmailField(label=_("The right address"), max_length=254)


def _zone_choices() -> list[tuple[str, str]]:
    return [(zone, zone.replace("_", " ")) for zone in sorted(time_zones())]


class PreferencesForm(forms.ModelForm[User]):
    language = forms.ChoiceField(
        label=_("Language"),
        choices=[("", _("Like my browser")), *settings.LANGUAGES],
        required=False,
        help_text=_("For the site and for your mail."),
    )
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=_zone_choices)
    bedtime = forms.TypedChoiceField(
        label=_("My night begins at"),
        choices=[(hour, f"{hour:02}:00") for hour in range(24)],
        coerce=int,
        help_text=_(
            "From your next turn on, clocks of 12 hours or more stand still for eight hours from then."
        ),
    )

    class Meta:
        model = User
        fields = ["language", "time_zone", "bedtime", "theme", "turn_sound", "hides_presence"]
        help_texts = {
            "turn_sound": _("At a table that you have open."),
            "hides_presence": _("Other players then cannot see that you have the site or a table open."),
        }
        widgets = {"theme": forms.RadioSelect}


class PasswordForm(forms.Form):
    """Before a step that cannot be undone."""

    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        max_length=200,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, user: User, *args: Any) -> None:
        super().__init__(*args)
        self.user = user

    def clean_password(self) -> None:
        # Through allauth, so that guessing here counts against the limit on failed sign-ins.
        if not get_adapter().reauthenticate(self.user, self.cleaned_data["password"]):
            raise ValidationError(_("That is not your password."))


class TokenForm(forms.Form):
    name = forms.CharField(label=_("What it is for"), max_length=40)
    can_play = forms.BooleanField(
        label=_("Let it play"),
        required=False,
        help_text=_("It can then move, and open, join and resign games. Otherwise it only reads."),
    )

    def __init__(self, user: User, *args: Any) -> None:
        super().__init__(*args)
        self.user = user

    def clean_name(self) -> str:
        """Names differ, so reloading the page that shows a secret makes no second token."""
        name: str = self.cleaned_data["name"]
        taken = [fold(token.name) for token in self.user.tokens.all()]
        if fold(name) in taken:
            raise ValidationError(_("You have a token of this name. If you have lost it, revoke it first."))
        if len(taken) >= Token.MAX_PER_USER:
            message = _("You have %(limit)d tokens, which is the limit. Revoke one first.")
            raise ValidationError(message % {"limit": Token.MAX_PER_USER})
        return name


class HolidayForm(forms.ModelForm[Holiday]):
    class Meta:
        model = Holiday
        fields = ["first_day", "last_day"]
        widgets = {field: forms.DateInput({"type": "date"}) for field in fields}

    def clean(self) -> None:
        first, last = self.cleaned_data.get("first_day"), self.cleaned_data.get("last_day")
        user = self.instance.user
        if not (first and last):
            return
        if not user.today <= first <= last <= user.today + BOOKABLE:
            raise ValidationError(_("A holiday runs from today or later to a day within the next two years."))
        taken = {day for holiday in user.holidays.all() for day in holiday.days}
        days = Holiday(first_day=first, last_day=last).days
        if taken.intersection(days):
            raise ValidationError(_("That overlaps one of your holidays."))
        for year, count in Counter(day.year for day in days).items():
            if count > (left := Holiday.DAYS_A_YEAR - sum(day.year == year for day in taken)):
                message = _("Days of %(year)s: that is %(count)d, and you have %(left)d left.")
                raise ValidationError(message % {"year": year, "count": count, "left": left})
