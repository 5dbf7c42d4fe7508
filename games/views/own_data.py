from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.forms import PasswordForm
from accounts.request import UserRequest
from games.actions import account_deletion
from games.history import own_data
from powergrid.web.limits import reading_limit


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
@reading_limit("export")
def export(request: UserRequest) -> StreamingHttpResponse:
    headers = {"Content-Disposition": 'attachment; filename="powergrid-data.json"'}
    return StreamingHttpResponse(
        own_data.in_pieces(request.user), content_type="application/json", headers=headers
    )
