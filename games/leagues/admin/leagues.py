from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponseRedirect
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.leagues import news
from games.leagues.admin.base import OrganiserAdmin, runs_all_leagues
from games.leagues.admin.fields import UsersField
from games.leagues.models import Announcement, League, Season
from games.views.forms.fields import one_line
from powergrid.web.limits import hourly_limit


class LeagueForm(forms.ModelForm[League]):
    class Meta:
        model = League
        fields = ["name", "slug", "about"]

    def clean_name(self) -> str:
        return one_line(self.cleaned_data["name"])


class StaffLeagueForm(LeagueForm):
    appointed = UsersField(
        label=_("Organisers"),
        required=False,
        help_text=_("Players’ names, with commas between. They get into these pages, for this league only."),
        widget=forms.TextInput({"class": "vLargeTextField"}),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk:
            self.initial["appointed"] = ", ".join(map(str, self.instance.organisers.filter(is_active=True)))


def _add_season_url(league: League) -> str:
    return f"{reverse('admin:leagues_season_add')}?league={league.pk}"


@admin.register(League)
class LeagueAdmin(OrganiserAdmin[League]):
    league_path = "pk"
    form = LeagueForm
    list_display = ["name", "season_links", "organiser_names"]
    search_fields = ["name"]
    prepopulated_fields = {"slug": ["name"]}

    def has_add_permission(self, request: HttpRequest) -> bool:
        return runs_all_leagues(request)

    def has_delete_permission(self, request: HttpRequest, obj: League | None = None) -> bool:
        return runs_all_leagues(request)

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        form = StaffLeagueForm if runs_all_leagues(request) else LeagueForm
        return super().get_form(request, obj, change, **{**kwargs, "form": form})

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        if "appointed" in form.cleaned_data:
            form.instance.organisers.set(form.cleaned_data["appointed"])

    def response_post_save_add(self, request: HttpRequest, obj: League) -> HttpResponseRedirect:
        return HttpResponseRedirect(_add_season_url(obj))

    @admin.display(description=_("seasons"))
    def season_links(self, league: League) -> str:
        seasons = (
            (each.desk_url, each.title, each.get_status_display()) for each in league.seasons.all()[:3]
        )
        return format_html(
            '{}<a class="addlink" href="{}">{}</a>',
            format_html_join("", '<a href="{}">{}</a> ({})<br>', seasons),
            _add_season_url(league),
            gettext("Add a season"),
        )

    @admin.display(description=_("organisers"))
    def organiser_names(self, league: League) -> str:
        return ", ".join(map(str, league.organisers.all()))


@admin.register(Announcement)
@method_decorator(hourly_limit("announcement"), name="add_view")
class AnnouncementAdmin(OrganiserAdmin[Announcement]):
    league_path = "league"
    list_display = ["title", "league", "made_at"]
    list_select_related = ["league"]

    def get_readonly_fields(self, request: HttpRequest, obj: Announcement | None = None) -> list[str]:
        return ["league"] if obj else []

    def save_model(self, request: HttpRequest, obj: Announcement, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if not change:
            news.announce(obj)

    def response_post_save_add(self, request: HttpRequest, obj: Announcement) -> HttpResponseRedirect:
        """Back to the desk: that of the running season, or else of the latest."""
        seasons = obj.league.seasons
        season = seasons.filter(status=Season.Status.RUNNING).first() or seasons.first()
        return HttpResponseRedirect(season.desk_url if season else obj.league.get_absolute_url())
