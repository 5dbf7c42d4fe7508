from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.admin.read_only import ReadOnly
from games.notifications import hook_keeping
from games.notifications.models import Hook


@admin.register(Hook)
class HookAdmin(ReadOnly, admin.ModelAdmin[Hook]):
    """Staff can see and remove a hook, but not read its address or its key."""

    list_display = ["__str__", "owner", "format", "is_on", "sent_at", "explanation", "answer"]
    list_filter = ["is_on", "scope", "format"]
    list_select_related = ["owner", "game", "league"]
    fields = ["scope", "owner", "game", "league", "format", "is_on", "sent_at", "explanation", "answer"]

    @admin.display(description=_("cause"))
    def explanation(self, hook: Hook) -> str:
        return hook.explanation

    def lookup_allowed(self, lookup: str, value: Any, request: HttpRequest | None = None) -> bool:
        """Django would filter by any field, and `address__startswith` would spell the secret out."""
        return lookup.removesuffix("__exact") in self.list_filter

    def delete_model(self, request: HttpRequest, obj: Hook) -> None:
        hook_keeping.remove(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Hook]) -> None:
        for hook in queryset:
            hook_keeping.remove(hook)
