from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from allauth.core import ratelimit
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required, login_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import BadRequest
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django.views.i18n import set_language

from accounts import addresses, doors, first_admin
from accounts.access import is_guest
from accounts.forms import CorrectionForm, PreferencesForm, SignupForm
from accounts.models import Invite, User
from accounts.request import UserRequest


@login_required
def preferences(request: UserRequest) -> HttpResponse:
    form = PreferencesForm(request.POST or None, instance=request.user)
    if form.is_valid():
        form.save()
        with translation.override(request.user.mail_language):
            messages.success(request, _("Your preferences are saved."))
        response = redirect("preferences")
        if "language" in form.changed_data:
            response.delete_cookie(settings.LANGUAGE_COOKIE_NAME)  # or it would stand in for the browser
        return response
    request.user.refresh_from_db()  # the form has put what it refused on the user
    return render(request, "account/preferences.html", {"form": form})


@login_not_required
@require_POST
def choose_language(request: HttpRequest) -> HttpResponse:
    """A visitor's choice is kept in a cookie, and a user's in the account too."""
    if (language := request.POST.get("language", "")) not in dict(settings.LANGUAGES):
        raise BadRequest
    if request.user.is_authenticated:
        request.user.language = language
        request.user.save(update_fields=["language"])
    return set_language(request)


@login_not_required
def await_confirmation(request: HttpRequest) -> HttpResponse:
    """Says where the link went, and lets someone who has just given their password correct that."""
    waiting = addresses.unconfirmed(request)
    form = CorrectionForm(request.POST or None)
    if not (waiting and form.is_valid()):
        return render(request, "account/verification_sent.html", {"waiting": waiting, "form": form})
    if not ratelimit.consume(request, action="signup"):
        return render(request, "429.html", status=429)
    user = User.objects.filter(pk=waiting.user_id or 0, is_active=True).first()
    if not user:
        messages.info(request, _("Sign up again, with the right address."))
        return redirect("account_signup")
    if EmailAddress.objects.filter(user=user, verified=True).exists():
        return redirect("account_login")
    address = form.cleaned_data["email"].lower()
    if addresses.is_taken(address, by_other_than=user):  # only its owner is told, as at sign-up
        get_adapter().send_account_already_exists_mail(address)
    else:
        user.email = address
        user.save(update_fields=["email"])
        EmailAddress.objects.get_or_create(user=user, email=address)[0].send_confirmation(request)
    addresses.remember_unconfirmed(request, address, user)
    return redirect(request.get_full_path())


def _invite_holds(token: str) -> bool:
    return Invite.objects.filter(token=token, expires_at__gt=timezone.now()).exists()


def _use_up_invite(token: str) -> bool:
    return bool(Invite.objects.filter(token=token).delete()[0])


@doors.invitation_link(_invite_holds, _use_up_invite)
@login_not_required
@require_safe
def invited(request: HttpRequest, token: str) -> HttpResponse:
    """Staff's invitation. Sign-up leads back here, by when it is used."""
    if _invite_holds(token) and (is_guest(request) or not request.user.is_authenticated):
        return redirect_to_login(request.path, "account_signup")
    if request.user.is_authenticated:
        return redirect("home")
    return render(request, "account/signup_closed.html", {"is_spent": True}, status=410)


@login_not_required
def create_first_admin(request: HttpRequest, token: str) -> HttpResponse:
    if not first_admin.accepts(token):
        return render(request, "account/first_admin.html", status=404)
    form = SignupForm(request.POST or None)
    if form.is_valid() and form.account_already_exists:
        form.add_error("email", _("Another account has this address."))
    if not form.is_valid():
        return render(request, "account/first_admin.html", {"form": form})
    with transaction.atomic():
        user = form.save(request)
        user.is_staff = user.is_superuser = True
        user.save()
        EmailAddress.objects.filter(user=user).update(verified=True)  # so that broken mail locks nobody out
        first_admin.use_up()
    login(request, user)
    messages.success(request, _("You are this site's admin. The admin pages are in the menu at the top."))
    return redirect("home")
