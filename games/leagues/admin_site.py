import re
from functools import wraps
from typing import Any

from django.contrib import admin
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.core.exceptions import BadRequest
from django.http import HttpRequest

ROW_ID = re.compile("[0-9]{1,18}")


class AdminSite(admin.AdminSite):
    """Lets organisers in as well as staff. They hold no permissions, so they see only their leagues."""

    def has_permission(self, request: HttpRequest) -> bool:
        user = request.user
        if user.is_staff or not user.is_authenticated:
            return super().has_permission(request)
        # That route gives the address of any row by its number, an unlisted game's too.
        is_shortcut = request.resolver_match and request.resolver_match.url_name == "view_on_site"
        return user.is_active and not is_shortcut and user.organises.exists()

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        @wraps(view)
        def with_rows_checked(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            if not all(map(ROW_ID.fullmatch, request.POST.getlist(ACTION_CHECKBOX_NAME))):
                raise BadRequest("A ticked row has no id.")  # Django would hand it to the database as it is
            return view(request, *args, **kwargs)

        return super().admin_view(with_rows_checked, cacheable)
