from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.actions import talking
from games.admin.read_only import ReadOnly
from games.talk.models import Message, Report


@admin.register(Message)
class MessageAdmin(ReadOnly, admin.ModelAdmin[Message]):
    list_display = ["text", "author", "game", "made_at", "removed"]
    list_select_related = ["author", "game"]
    search_fields = ["text", "author__username", "=game__code"]
    ordering = ["-pk"]
    actions = ["remove"]

    @admin.action(description=_("Remove from the chat"), permissions=["manage"])
    def remove(self, request: HttpRequest, messages: QuerySet[Message]) -> None:
        for message in messages:
            talking.remove(message)
            self.log_change(request, message, "Removed from the chat.")


@admin.register(Report)
class ReportAdmin(ReadOnly, admin.ModelAdmin[Report]):
    list_display = ["message", "message__author", "message__game", "reporter", "made_at", "handled"]
    list_select_related = ["message__author", "message__game", "reporter"]
    list_filter = ["handled"]
    ordering = ["handled", "-pk"]
    actions = ["remove", "dismiss"]

    @admin.action(description=_("Remove the message from the chat"), permissions=["manage"])
    def remove(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        for report in reports:
            talking.remove(report.message)
            self.log_change(request, report, "Removed the message from the chat.")

    @admin.action(description=_("Leave the message, and close the report"), permissions=["manage"])
    def dismiss(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        talking.close_reports(reports)
