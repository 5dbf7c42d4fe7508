from django.contrib import admin
from django.contrib.auth import admin as auth
from django.utils.translation import gettext_lazy as _

from accounts.forms import PreferencesForm
from accounts.models import User


@admin.register(User)
class UserAdmin(auth.UserAdmin[User]):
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
