"""Organisers see and change their own leagues only."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from django.contrib import admin
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from accounts.admin import FoldedSearch
from accounts.models import User
from games.leagues.models import League, Season

if TYPE_CHECKING:
    from games.leagues.admin.steps import Step

Row = TypeVar("Row", bound=Model)


def runs_all_leagues(request: HttpRequest) -> bool:
    return request.user.is_staff and request.user.has_perm("leagues.change_league")


def leagues_of(request: HttpRequest) -> QuerySet[League]:
    if runs_all_leagues(request):
        return League.objects.all()
    return request.user.organises.all() if isinstance(request.user, User) else League.objects.none()


class OrganiserAdmin(FoldedSearch, admin.ModelAdmin[Row]):
    league_path: ClassVar[str]  # from a row to its league
    steps: ClassVar[Mapping[str, type["Step"]]] = {}
    list_per_page = 50

    def get_queryset(self, request: HttpRequest) -> QuerySet[Row]:
        return super().get_queryset(request).filter(**{f"{self.league_path}__in": leagues_of(request)})

    def has_module_permission(self, request: HttpRequest) -> bool:
        return runs_all_leagues(request) or leagues_of(request).exists()

    def has_view_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return self.has_module_permission(request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.has_module_permission(request)

    def has_change_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return self.has_module_permission(request)

    def has_delete_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return self.has_module_permission(request)

    def get_view_on_site_url(self, obj: Row | None = None) -> str | None:
        return obj.get_absolute_url() if obj and hasattr(obj, "get_absolute_url") else None

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        _listed, counts, _needed, protected = super().get_deleted_objects(objs, request)
        return [str(row) for row in objs], counts, set(), protected  # the parts go with the whole

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "league":
            kwargs |= {"queryset": leagues_of(request), "empty_label": None}
        return super().formfield_for_foreignkey(db_field, request, **kwargs)

    def get_urls(self) -> list[URLPattern]:
        own = [
            path(
                f"<int:pk>/{name}/",
                self.admin_site.admin_view(step.as_view(pages=self)),
                name=f"leagues_{self.opts.model_name}_{name}",
            )
            for name, step in self.steps.items()
        ]
        return own + super().get_urls()

    def links(self, row: Row, *names: str) -> SafeString:
        route = f"admin:leagues_{self.opts.model_name}"
        found = ((reverse(f"{route}_{name}", args=[row.pk]), self.steps[name].button) for name in names)
        return format_html_join(" ", '<a href="{}">{}</a>', found)


class SeasonFilter(admin.RelatedFieldListFilter):
    def field_choices(self, field: Any, request: HttpRequest, model_admin: Any) -> list[tuple[Any, Any]]:
        seasons = Season.objects.filter(league__in=leagues_of(request)).select_related("league")
        return [(season.pk, str(season)) for season in seasons]

    def has_output(self) -> bool:
        return True  # or Django would ignore the season asked for, and list another's rows


class ListOnly(OrganiserAdmin[Row]):
    """Rows that change only by their steps and actions."""

    list_display_links = None
    empty_value_display = ""

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": capfirst(self.opts.verbose_name_plural)})

    @admin.display(description=_("season"), ordering="season")
    def season_link(self, row: Any) -> str:
        return format_html('<a href="{}">{}</a>', row.season.desk_url, row.season)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return False
