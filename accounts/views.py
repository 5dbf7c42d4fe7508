from allauth.account.models import EmailAddress
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts import first_admin
from accounts.forms import PreferencesForm, SignupForm
from powergrid.http import UserRequest


@login_required
def preferences(request: UserRequest) -> HttpResponse:
    form = PreferencesForm(request.POST or None, instance=request.user)
    if form.is_valid():
        form.save()
        messages.success(request, _("Your preferences are saved."))
        return redirect("preferences")
    request.user.refresh_from_db()  # the form has put what it refused on the user
    return render(request, "account/preferences.html", {"form": form})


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
