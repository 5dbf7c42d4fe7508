from typing import Any
from urllib.parse import urlencode, urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.signals import password_reset
from allauth.account.utils import filter_users_by_email, get_next_redirect_url
from allauth.core import ratelimit
from django.contrib.auth import get_user
from django.core.exceptions import PermissionDenied, ValidationError
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import translation
from django.utils.translation import gettext as _

from accounts import addresses, doors, guests, names
from accounts.access import is_guest
from accounts.models import NAME_TAKEN, User
from powergrid.web.links import absolute

FAILURES = "account_failures"  # in settings.ACCOUNT_RATE_LIMITS


@receiver(password_reset)
def forget_failures(request: HttpRequest, user: User, **signal: Any) -> None:
    ratelimit.clear(request, action=FAILURES, key=user.folded_name)


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def clean_username(self, username: str, shallow: bool = False) -> str:
        name: str = super().clean_username(names.tidy(username), shallow=True)
        if len(name) > names.MAX_LENGTH:  # tidying can lengthen it
            raise ValidationError(
                _("A name may have up to %(limit)d characters.") % {"limit": names.MAX_LENGTH}
            )
        if not shallow and User.objects.named(name).exists():
            raise ValidationError(NAME_TAKEN)
        return name

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return doors.may_sign_up(request)

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> Any:
        if not doors.use_up_invite(request):
            raise PermissionDenied
        return super().save_user(request, user, form, commit)

    def pre_login(self, request: HttpRequest, user: User, **details: Any) -> Any:
        """A guest who has signed up is not held until their address is confirmed: a table may be waiting."""
        response = super().pre_login(request, user, **details)
        if response or not user.is_guest:
            return response
        self.login(request, user)
        return self.post_login(request, user, **details)

    def login(self, request: HttpRequest, user: User) -> None:
        before = get_user(request)
        if isinstance(before, User) and before.is_guest and before != user:
            guests.signed_in_as.send(User, guest=before, user=user)  # first: the sign-in ends their session
        super().login(request, user)

    def logout(self, request: HttpRequest) -> None:
        """allauth signs out whoever opens a link of another account's, and a guest could not come back."""
        if not is_guest(request):
            super().logout(request)

    def authenticate(self, request: HttpRequest, **credentials: Any) -> User | None:
        typed = credentials.get("email") or credentials.get("username", "")
        account = User.objects.named(typed).first() or next(iter(filter_users_by_email(typed)), None)
        if not ratelimit.consume(
            request, action=FAILURES, key=names.fold(account.username if account else typed)
        ):
            raise self.validation_error("too_many_login_attempts")
        user: User | None = super().authenticate(request, **credentials)
        if user:
            forget_failures(request, user)
        return user

    def respond_email_verification_sent(self, request: HttpRequest, user: User | None) -> Any:
        address = user.email if user else request.POST.get("email", "").strip().lower()
        addresses.remember_unconfirmed(request, address, user)
        return super().respond_email_verification_sent(request, user)

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        """Carries `next`, so that an invitation survives even where the mail opens in another browser."""
        url: str = super().get_email_confirmation_url(request, emailconfirmation)
        return f"{url}?{urlencode({'next': target})}" if (target := get_next_redirect_url(request)) else url

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """Links use the site's address, not whichever one this request came by."""
        links = {
            name: absolute(urlsplit(url)._replace(scheme="", netloc="").geturl())
            for name, url in context.items()
            if name.endswith("_url")
        }
        user = context.get("user")
        known = isinstance(user, User) and (user.language or user.browser_language)
        with translation.override(context["user"].mail_language if known else translation.get_language()):
            super().send_mail(template_prefix, email, {**context, **links})

    def add_message(
        self, request: HttpRequest, level: int, message_template: str = "", *args: Any, **kwargs: Any
    ) -> None:
        if not message_template.endswith(("/logged_in.txt", "/logged_out.txt")):  # the page shows as much
            super().add_message(request, level, message_template, *args, **kwargs)
