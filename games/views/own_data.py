from allauth.account.adapter import get_adapter
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.request import UserRequest
from games.actions import account_deletion
from games.history import own_data
from games.views.forms.history import DeleteForm


@login_required
def your_data(request: UserRequest) -> HttpResponse:
    form = DeleteForm(request.POST or None)
    if form.is_valid():
        try:
            # Through allauth, so that guessing here counts against the limit on failed sign-ins.
            if not get_adapter().reauthenticate(request.user, form.cleaned_data["password"]):
                raise ValidationError(_("That is not your password."))
        except ValidationError as error:
            form.add_error("password", error)
        else:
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
