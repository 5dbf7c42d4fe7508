from django.contrib import admin
from django.http import HttpRequest


class AdminSite(admin.AdminSite):
    """Lets organisers in as well as staff. They hold no permissions, so they see only their leagues."""

    def has_permission(self, request: HttpRequest) -> bool:
        user = request.user
        if user.is_staff or not user.is_authenticated:
            return super().has_permission(request)
        # That route gives the address of any row by its number, an unlisted game's too.
        is_shortcut = request.resolver_match and request.resolver_match.url_name == "view_on_site"
        return user.is_active and not is_shortcut and user.organises.exists()
