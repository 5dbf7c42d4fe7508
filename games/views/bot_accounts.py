from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy

from accounts.access import account_required
from accounts.forms import PasswordForm
from accounts.request import UserRequest
from games.actions import bot_accounts
from games.refused import Refused


@account_required(gettext_lazy("A guest cannot be declared a bot."))
def declare(request: UserRequest) -> HttpResponse:
    form = PasswordForm(request.user, request.POST or None)
    if form.is_valid():
        try:
            bot_accounts.declare(request.user)
        except Refused as refusal:
            messages.error(request, str(refusal))
        return redirect("bot_account")
    return render(request, "account/bot.html", {"form": form, "why_not": bot_accounts.why_not(request.user)})
