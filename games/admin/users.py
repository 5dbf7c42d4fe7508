"""Accounts know nothing of games, so what deleting or marking one does to them is added here."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.admin import UserAdmin
from accounts.models import User
from games.actions import account_deletion, bot_accounts
from games.admin.staff import for_each

admin.site.unregister(User)


@admin.register(User)
class PlayingUserAdmin(UserAdmin):
    actions = ["mark_as_bot", "mark_as_person"]

    @admin.action(description=_("Mark as a bot account"), permissions=["change"])
    def mark_as_bot(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for_each(self, request, users, bot_accounts.declare, gettext("Marked as a bot account."))

    @admin.action(description=_("Remove the bot mark"), permissions=["change"])
    def mark_as_person(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for_each(self, request, users, bot_accounts.undeclare, gettext("Removed the bot mark."))

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        account_deletion.delete_account(obj)
        super().delete_model(request, obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset:
            self.delete_model(request, user)
