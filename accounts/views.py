from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required, login_required
from django.core.exceptions import BadRequest
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django.views.i18n import set_language

from accounts import first_admin
from accounts.forms import PreferencesForm, SignupForm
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
