from typing import Any

from django.contrib import admin
from django.contrib.auth import admin as auth
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.forms import PreferencesForm
from accounts.models import User
from accounts.names import fold


class FoldedSearch:
    """SQLite ignores case in ASCII only, so a search is also tried as `folded_name` would spell it."""

    def get_search_results(self: Any, request: HttpRequest, rows: Any, typed: str) -> tuple[Any, bool]:
        search = admin.ModelAdmin.get_search_results
        (found, repeats), (folded, _repeats) = (search(self, request, rows, t) for t in (typed, fold(typed)))
        return found | folded, repeats


@admin.register(User)
class UserAdmin(FoldedSearch, auth.UserAdmin[User]):
    list_display = ["username", "email", "is_active", "is_staff", "date_joined"]
    search_fields = ["username", "folded_name", "email"]
    readonly_fields = ["last_login", "date_joined"]
    fieldsets = [
        (None, {"fields": ["username", "email", "password", "last_login", "date_joined"]}),
        (_("Preferences"), {"fields": [*PreferencesForm.Meta.fields, "digest"]}),
        (
            _("Permissions"),
            {"fields": ["is_active", "is_staff", "is_superuser", "groups", "user_permissions"]},
        ),
    ]
