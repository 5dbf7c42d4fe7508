from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db import models, transaction
from django.http import HttpRequest, HttpResponseRedirect
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.leagues import drawing
from games.leagues.admin import before_start, calendar, roster, while_running
from games.leagues.admin.base import OrganiserAdmin
from games.leagues.admin.desk import Desk
from games.leagues.admin.season_form import POINTS, SeasonForm, StartedSeasonForm
from games.leagues.calendar import keeping
from games.leagues.models import Division, League, Season
from games.leagues.seasons import fit_divisions, locked

SHAPE = {"format", "division_count", "table_sizes", "games_each"}  # a schedule depends on these
FIELDSETS: Any = [
    (None, {"fields": ["league", "name", "closes_on"]}),
    (_("Sign-up"), {"fields": ["signup", "signup_from", "signup_until"]}),
    (
        _("Game"),
        {
            "fields": [
                *("game", "boards", "random_boards", "pick_regions"),
                *("turn_time", "rests_on_holidays", "rests_at_weekends"),
                *("quick_auctions", "moves_are_final", "rated"),
            ]
        },
    ),
    (
        _("Schedule"),
        {
            "fields": [
                *("format", "division_count", "table_sizes", "games_each", "by_rounds"),
                *("movers", "semifinalists", "finalists"),
            ]
        },
    ),
    (
        _("Points for each place"),
        {
            "fields": POINTS,
            "description": _("Shared places split their points. Whoever abandons a game scores nothing."),
        },
    ),
]


class DivisionNames(admin.TabularInline[Division, Season]):
    model = Division
    verbose_name_plural = _("Names for the divisions, if you like")
    classes = ["collapse"]

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True  # the season's page has checked


@admin.register(Season)
class SeasonAdmin(OrganiserAdmin[Season]):
    league_path = "league"
    form = SeasonForm
    formfield_overrides = {models.DateField: {"widget": forms.DateInput({"type": "date"}, "%Y-%m-%d")}}
    list_display = ["desk_link", "status", "closes_on"]
    list_display_links = None
    list_filter = ["status", ("league", admin.RelatedOnlyFieldListFilter)]
    list_select_related = ["league"]
    actions = None
    steps = {
        "desk": Desk,
        "names": before_start.AddByName,
        "roster": roster.UploadRoster,
        "preview": roster.PreviewRoster,
        "invitations": before_start.Invitations,
        "schedule": before_start.Schedule,
        "start": before_start.Start,
        "round": while_running.NextRound,
        "final": while_running.Final,
        "settle": while_running.SettleAll,
        "ranking": while_running.Ranking,
        "close": while_running.Close,
        "calendar": calendar.SetUp,
        "hold": calendar.Hold,
        "release": calendar.Release,
        "by_hand": calendar.ByHand,
    }
    MOST_NAMED = 100  # divisions; a form of more would pass the limit on fields

    @admin.display(description=_("season"))
    def desk_link(self, season: Season) -> str:
        return format_html('<a href="{}"><b>{}</b></a>', season.desk_url, season)

    def has_change_permission(self, request: HttpRequest, obj: Season | None = None) -> bool:
        return super().has_change_permission(request) and not (obj and obj.is_closed)

    def has_delete_permission(self, request: HttpRequest, obj: Season | None = None) -> bool:
        return super().has_delete_permission(request) and bool(obj and obj.is_draft)

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        form = SeasonForm if not obj or obj.is_draft else StartedSeasonForm
        return super().get_form(request, obj, change, **{**kwargs, "form": form})

    def get_fieldsets(self, request: HttpRequest, obj: Season | None = None) -> Any:
        return (
            FIELDSETS if not obj or obj.is_draft else [(None, {"fields": StartedSeasonForm.fields_for(obj)})]
        )

    def get_readonly_fields(self, request: HttpRequest, obj: Season | None = None) -> list[str]:
        return ["league"] if obj else []

    def get_inlines(self, request: HttpRequest, obj: Season | None = None) -> Any:
        return [DivisionNames] if obj and obj.division_count <= self.MOST_NAMED else []

    def save_model(self, request: HttpRequest, obj: Season, form: Any, change: bool) -> None:
        if not change:
            obj.number = League.objects.select_for_update().get(pk=obj.league_id).next_number()
            obj.save()
            return
        with locked(obj.pk) as now:
            if now.status != obj.status:
                messages.error(request, gettext("The season has moved on meanwhile, so nothing was saved."))
                return
            obj.draws, obj.seats_drawn = now.draws, now.seats_drawn
            obj.save()
            if SHAPE.intersection(form.changed_data) and drawing.discard(obj):
                messages.warning(request, gettext("The schedule no longer fits. Draw it again."))

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        with locked(form.instance.pk) as season:
            fit_divisions(season)
        transaction.on_commit(lambda: keeping.wake(season.league))

    def response_post_save_add(self, request: HttpRequest, obj: Season) -> HttpResponseRedirect:
        return HttpResponseRedirect(obj.desk_url)

    def response_post_save_change(self, request: HttpRequest, obj: Season) -> HttpResponseRedirect:
        return HttpResponseRedirect(obj.desk_url)
