from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core import signing
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from accounts.request import UserRequest
from games.notifications.models import Device, Notice
from games.sending import push_access
from games.sending.mail import UNSUBSCRIBE_SALT
from games.views.forms.notifications import DeviceForm, NotificationsForm

MAX_DEVICES = 10


@login_required
def notifications(request: UserRequest) -> HttpResponse:
    user = request.user
    form = NotificationsForm(user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        form.save()
        messages.success(request, _("Your preferences are saved."))
        return redirect("notifications")
    context = {
        "form": form,
        "devices": user.devices.count(),
        "refused": user.devices.filter(refused_since__isnull=False).count(),
        "push_key": push_access.public_key(),
    }
    return render(request, "notifications/preferences.html", context)


@login_required
@require_POST
def devices(request: UserRequest) -> HttpResponse:
    form = DeviceForm(request.POST)
    if "forget" in request.POST:
        request.user.devices.all().delete()
        messages.success(request, _("No device gets notifications now."))
    elif form.is_valid():
        Device.objects.filter(
            endpoint=form.cleaned_data["endpoint"]
        ).delete()  # it may have been another user's
        request.user.devices.create(**form.cleaned_data)
        newest = list(request.user.devices.order_by("-pk").values_list("pk", flat=True)[:MAX_DEVICES])
        request.user.devices.exclude(pk__in=newest).delete()
        messages.success(request, _("This device will be notified."))
    else:
        messages.error(request, str(next(iter(form.errors.values()))[0]))
    return redirect("notifications")


@csrf_exempt  # mail programs post here (RFC 8058); the signed token says who is asking
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    try:
        user_id, kinds = signing.Signer(salt=UNSUBSCRIBE_SALT).unsign_object(token)
    except signing.BadSignature:
        raise Http404 from None
    user = get_object_or_404(User, pk=user_id)
    if request.method == "POST":
        user.muted = sorted({*user.muted, *kinds})
        user.save(update_fields=["muted"])
    context = {"kinds": [Notice.Kind(kind).label for kind in kinds], "done": set(kinds) <= set(user.muted)}
    return render(request, "notifications/unsubscribe.html", context)


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """Not a static file: its address must stay the same, and lie at the root."""
    return render(request, "notifications/service-worker.js", content_type="text/javascript")
