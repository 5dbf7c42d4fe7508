"""Rows change only through the game's own code. Staff play too, so a running game's secrets stay out."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from games.admin import staff
from games.admin.read_only import ReadOnly
from games.models import Game, Move, Plant, Player, Tenure


class PartOfGame(ReadOnly):
    """Deleted with its game, and never alone."""

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class PlayerInline(PartOfGame, admin.TabularInline[Player, Game]):
    model = Player
    fields = ["seat", "colour", "user", "bot", "alias", "waiting_since", "deadline", "score", "place"]
    show_change_link = True


class PlantInline(PartOfGame, admin.TabularInline[Plant, Game]):
    model = Plant

    def get_queryset(self, request: HttpRequest) -> QuerySet[Plant]:
        return super().get_queryset(request).select_related("player__user")


class TenureInline(PartOfGame, admin.TabularInline[Tenure, Player]):
    model = Tenure


@admin.register(Game)
class GameAdmin(ReadOnly, admin.ModelAdmin[Game]):
    list_display = ["name", "status", "board", "edition", "seats", "round", "phase", "host", "changed_at"]
    list_filter = ["status", "kind", "board", "edition", "public"]
    list_select_related = ["host"]
    search_fields = ["name", "=code", "players__user__username"]
    inlines = [PlayerInline, PlantInline]
    actions = [staff.pause, staff.resume, staff.extend, staff.cancel]
    action_form = staff.HoursForm

    def get_exclude(self, request: HttpRequest, obj: Game | None = None) -> list[str]:
        return [] if obj and obj.status == Game.Status.FINISHED else ["setup", "state"]

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        listed, counts, _needed, protected = super().get_deleted_objects(objs, request)
        return listed, counts, set(), protected  # whoever may delete a game may delete its parts


@admin.register(Player)
class PlayerAdmin(PartOfGame, admin.ModelAdmin[Player]):
    list_display = ["name", "game", "seat", "bot", "waiting_since", "score", "place"]
    list_select_related = ["game", "user"]
    search_fields = ["user__username", "game__name", "=game__code"]
    ordering = ["-pk"]
    exclude = Player.SECRETS
    inlines = [TenureInline]
    actions = [staff.seat_user, staff.seat_bot]
    action_form = staff.NameForm


@admin.register(Plant)
class PlantAdmin(PartOfGame, admin.ModelAdmin[Plant]):
    list_display = ["card", "game", "player", "round", "price", "scrapped_round"]
    list_select_related = ["game", "player__user"]
    search_fields = ["=card", "game__name", "=game__code"]
    ordering = ["-pk"]


@admin.register(Move)
class MoveAdmin(PartOfGame, admin.ModelAdmin[Move]):
    list_display = ["__str__", "game", "round", "player", "by", "made_at"]
    list_select_related = ["game", "player__user"]
    search_fields = ["game__name", "=game__code"]
    ordering = ["-pk"]

    def get_exclude(self, request: HttpRequest, obj: Move | None = None) -> list[str]:
        """What players do at the same time stays secret until the round is over."""
        is_past = obj and (obj.game.ended_at or obj.round < obj.game.round)
        return ["waypoint"] if is_past else ["waypoint", "data", "partials", "events"]
