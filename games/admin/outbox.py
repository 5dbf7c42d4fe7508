from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.admin.read_only import ReadOnly
from games.notifications.models import Notice


@admin.register(Notice)
class NoticeAdmin(ReadOnly, admin.ModelAdmin[Notice]):
    list_display = ["__str__", "created_at", "due_at", "attempts", "error"]
    list_filter = ["kind"]
    list_select_related = ["user"]
    exclude = ["content", "device"]  # it may hold a link that resets a password
    actions = ["retry"]

    @admin.action(description=_("Try to send again now"), permissions=["manage"])
    def retry(self, request: HttpRequest, notices: QuerySet[Notice]) -> None:
        notices.update(due_at=timezone.now())
