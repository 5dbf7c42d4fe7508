"""Accounts know nothing of games, so what deleting one does to them is added here."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.admin import UserAdmin
from accounts.models import User
from games.actions import account_deletion

admin.site.unregister(User)


@admin.register(User)
class PlayingUserAdmin(UserAdmin):
    def delete_model(self, request: HttpRequest, obj: User) -> None:
        account_deletion.delete_account(obj)
        super().delete_model(request, obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset:
            self.delete_model(request, user)
