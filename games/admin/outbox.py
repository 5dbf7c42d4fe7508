from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern, path
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.admin.read_only import ReadOnly
from games.notifications.causes import Cause
from games.notifications.models import Bounce, Device, Notice
from games.sending import smtp_answers, trial

BOUNCES_LISTED = 50


class TrialForm(forms.Form):
    to = forms.EmailField(label=_("Send it to"))


@admin.register(Notice)
class NoticeAdmin(ReadOnly, admin.ModelAdmin[Notice]):
    list_display = ["__str__", "created_at", "due_at", "attempts", "explanation", "error"]
    list_filter = ["kind"]
    list_select_related = ["user"]
    exclude = ["content", "device", "hook", "cause"]  # the content may hold a link that resets a password
    readonly_fields = ["explanation"]
    actions = ["retry"]

    @admin.display(description=_("cause"))
    def explanation(self, notice: Notice) -> str:
        return notice.explanation

    @admin.action(description=_("Try to send again now"), permissions=["manage"])
    def retry(self, request: HttpRequest, notices: QuerySet[Notice]) -> None:
        notices.update(due_at=timezone.now())

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.test_mail)
        return [path("test/", view, name="notifications_notice_test"), *super().get_urls()]

    def test_mail(self, request: HttpRequest) -> HttpResponse:
        if not self.has_manage_permission(request):
            raise PermissionDenied
        own = {"to": getattr(request.user, "email", "")}
        form = TrialForm(request.POST if request.method == "POST" else None, initial=own)
        context: dict[str, Any] = {
            **self.admin_site.each_context(request),
            "title": _("Send a test mail"),
            "form": form,
            "refusal": trial.send(form.cleaned_data["to"]) if form.is_valid() else None,
            "folder": settings.EMAIL_FILE_PATH if smtp_answers.writes_files() else None,
            "server": f"{settings.EMAIL_HOST}:{settings.EMAIL_PORT}",
            "encryption": "TLS" if settings.EMAIL_USE_SSL else "STARTTLS" if settings.EMAIL_USE_TLS else "",
            "login": settings.EMAIL_HOST_USER,
            "sender": settings.DEFAULT_FROM_EMAIL,
            "bounces": Bounce.objects.order_by("-last_at")[:BOUNCES_LISTED],
            "refused_devices": Device.objects.filter(refused_since__isnull=False).count(),
            "push_advice": Cause.PUSH_SIGNATURE.label,
        }
        return render(request, "admin/notifications/test_mail.html", context)
