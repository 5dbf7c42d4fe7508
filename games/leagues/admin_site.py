from django.contrib import admin
from django.http import HttpRequest


class AdminSite(admin.AdminSite):
    """Lets organisers in as well as staff. They hold no permissions, so they see only their leagues."""

    def has_permission(self, request: HttpRequest) -> bool:
        user = request.user
        return user.is_authenticated and user.is_active and (user.is_staff or user.organises.exists())
