from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.admin import EmailAddressAdmin
from allauth.account.models import EmailAddress
from django.contrib import admin, messages
from django.contrib.auth import admin as auth
from django.contrib.auth.forms import AdminUserCreationForm, UserChangeForm
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.addresses import is_taken, site_sends_mail
from accounts.forms import PreferencesForm
from accounts.models import Invite, User
from accounts.names import fold
from powergrid.web.links import absolute


class FoldedSearch:
    """SQLite ignores case in ASCII only, so a search is also tried as `folded_name` would spell it."""

    def get_search_results(self: Any, request: HttpRequest, rows: Any, typed: str) -> tuple[Any, bool]:
        search = admin.ModelAdmin.get_search_results
        (found, repeats), (folded, _repeats) = (search(self, request, rows, t) for t in (typed, fold(typed)))
        return found | folded, repeats


class AddUserForm(AdminUserCreationForm):  # type: ignore[type-arg]
    def clean_username(self) -> str:
        """`User.clean` knows when two spellings are one name."""
        name: str = self.cleaned_data["username"]
        return name


class ChangeUserForm(UserChangeForm):  # type: ignore[type-arg]
    def clean_email(self) -> str:
        address: str = self.cleaned_data["email"]
        if "email" in self.changed_data and address and is_taken(address, by_other_than=self.instance):
            raise ValidationError(_("Another account has this address."))
        return address


@admin.register(User)
class UserAdmin(FoldedSearch, auth.UserAdmin[User]):
    form, add_form = ChangeUserForm, AddUserForm
    list_display = ["username", "email", "is_active", "is_guest", "is_bot", "is_staff", "date_joined"]
    list_filter = ["is_guest", "is_bot", "is_active", "is_staff", "is_superuser", "groups"]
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

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        """A guest's name would not pass the form, and their address comes only by confirming it."""
        return [*self.readonly_fields, *(["username", "email"] if obj and obj.is_guest else [])]


@admin.register(Invite)
class InviteAdmin(admin.ModelAdmin[Invite]):
    list_display = ["name", "email", "link", "expires_at"]

    def get_readonly_fields(self, request: HttpRequest, obj: Invite | None = None) -> list[str]:
        return ["link", "expires_at"] if obj else []

    def has_change_permission(self, request: HttpRequest, obj: Invite | None = None) -> bool:
        return False

    @admin.display(description=_("link to copy"))
    def link(self, invite: Invite) -> str:
        return absolute(invite.path)

    def save_model(self, request: HttpRequest, obj: Invite, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if obj.email and site_sends_mail():
            context = {"invite": obj, "invite_url": obj.path, "sender": request.user}
            get_adapter(request).send_mail("account/email/invite", obj.email, context)
        elif obj.email:
            no_mail = _("No invitation was mailed, since this site has no mail server. Copy the links.")
            self.message_user(request, no_mail, messages.WARNING)


admin.site.unregister(EmailAddress)


@admin.register(EmailAddress)
class AddressAdmin(EmailAddressAdmin):  # type: ignore[misc]
    """Staff can confirm an address here. They correct it on the user's page, so that there is only one."""

    readonly_fields = ["user", "email", "primary"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
