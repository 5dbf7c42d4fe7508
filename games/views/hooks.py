"""One page for every kind of webhook. The leagues have their own way to it."""

import threading
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts.request import UserRequest
from games.notifications import hook_keeping
from games.notifications.models import Hook
from games.sending.hooks import delivery
from games.views.access import reader_for
from games.views.forms.hooks import HookForm
from powergrid.web.limits import hourly_limit

Scope = Hook.Scope
_testing = threading.Semaphore(2)  # servers that hang must leave the other threads to the moves


@login_required
def own_hook(request: UserRequest) -> HttpResponse:
    return hook_page(request, {"scope": Scope.PLAYER, "owner": request.user})


@login_required
def table_hook(request: UserRequest, code: str) -> HttpResponse:
    return hook_page(request, {"scope": Scope.TABLE, "game": reader_for(request, code).game})


@login_required
def site_hook(request: UserRequest) -> HttpResponse:
    return hook_page(request, {"scope": Scope.SITE})


@sensitive_post_parameters("address")
@never_cache
@hourly_limit("hook_test", button="test")
def hook_page(request: UserRequest, place: dict[str, Any]) -> HttpResponse:
    """`place` has the fields that say which hook it is."""
    hook = Hook.objects.filter(**place).first() or Hook(**place)
    if not hook_keeping.may_have(request.user, hook):
        raise PermissionDenied
    form = HookForm(hook, request.POST if "address" in request.POST else None)
    if hook.pk and "test" in request.POST:
        _test(request, hook)
    elif hook.pk and "remove" in request.POST:
        hook_keeping.remove(hook)
        messages.success(request, _("The webhook is removed."))
    elif form.is_valid():
        hook_keeping.put(request.user, place, **form.fields_of_hook)
        messages.success(request, _("The webhook is saved. Send a test to see that it works."))
    else:
        others = request.user.hooks.exclude(scope=Scope.PLAYER).select_related("game", "league")
        context = {"hook": hook, "form": form, "others": others if hook.scope == Scope.PLAYER else ()}
        return render(request, "notifications/hook.html", context)
    return redirect(hook.path)


def _test(request: UserRequest, hook: Hook) -> None:
    if not _testing.acquire(blocking=False):
        messages.error(request, _("Other tests are under way. Try again in a few seconds."))
        return
    try:
        outcome = delivery.send_test(hook)
    finally:
        _testing.release()
    if outcome.cause:
        messages.error(request, _("The test did not arrive."))  # the page says why
    else:
        messages.success(request, _("The test was accepted. Look for it in the channel."))
