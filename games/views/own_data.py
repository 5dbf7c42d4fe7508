from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.forms import PasswordForm
from accounts.request import UserRequest
from games.actions import account_deletion
from games.history import own_data


@login_required
def your_data(request: UserRequest) -> HttpResponse:
    form = PasswordForm(request.user, request.POST or None)
    if form.is_valid():
        account_deletion.delete_account(request.user)
        logout(request)
        messages.success(request, _("Your account is deleted."))
        return redirect("home")
    return render(request, "history/your_data.html", {"form": form})


@login_required
@require_safe
def export(request: UserRequest) -> HttpResponse:
    headers = {"Content-Disposition": 'attachment; filename="powergrid-data.json"'}
    return JsonResponse(
        own_data.export(request.user), headers=headers, json_dumps_params={"ensure_ascii": False}
    )
