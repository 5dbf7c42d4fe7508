from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.engines.protocol import Standing
from games.leagues import replays, results, rulings
from games.leagues.admin.base import ListOnly, SeasonFilter
from games.leagues.admin.steps import ReasonForm, RulingStep
from games.leagues.models import Fixture, Season, Seat


class PlacesForm(ReasonForm):
    def __init__(self, fixture: Fixture, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        seats = list(fixture.seats.select_related("entrant__user"))
        suggested = {seat.number: seat.place for seat in seats} if fixture.is_counted else None
        suggested = suggested or results.current_places(fixture.season, [fixture])[fixture]
        scores = dict(fixture.game.players.values_list("seat", "score")) if fixture.game else {}
        places = [*((place, place) for place in range(1, len(seats) + 1)), (0, _("abandoned: no points"))]
        for seat in seats:
            self.fields[f"seat_{seat.number}"] = forms.TypedChoiceField(
                label=seat.entrant.name,
                choices=places,
                coerce=int,
                initial=suggested[seat.number] or 0,
                help_text=fixture.season.entry.ui.score(Standing(scores[seat.number])) if scores else "",
            )
        self.order_fields([f"seat_{seat.number}" for seat in seats])


class Adjudicate(RulingStep):
    button = _("Adjudicate")
    explanation = _(
        "Give each player a place; equal places share their points. A running game ends at once. "
        "Ratings do not change. The places filled in follow the players’ scores now."
    )

    def get_form(self, form_class: Any = None) -> PlacesForm:
        return PlacesForm(self.row, **self.get_form_kwargs())

    def act(self, data: dict[str, Any]) -> str:
        places = {int(name[5:]): place or None for name, place in data.items() if name.startswith("seat_")}
        rulings.adjudicate(self.row, places, self.grounds(data))
        return gettext("%(game)s is adjudicated") % {"game": self.row}


class Void(RulingStep):
    button = _("Void")
    explanation = _("The game counts for nobody. If it is running, it ends at once. It can be played again.")
    voids = True

    def act(self, data: dict[str, Any]) -> str:
        rulings.void(self.row, self.grounds(data))
        return gettext("%(game)s is void") % {"game": self.row}


class ReseatForm(ReasonForm):
    reseat = forms.BooleanField(
        label=_("Seat it by the results as they stand now"),
        help_text=_("Otherwise it has the same players."),
        required=False,
    )


class Replay(RulingStep):
    button = _("Play again")
    explanation = _("A new game takes the place of the void one, and starts at once.")

    def get_form_class(self) -> type[forms.Form]:
        return ReasonForm if self.row.division_id else ReseatForm

    def act(self, data: dict[str, Any]) -> str:
        return str(rulings.replay(self.row, self.grounds(data), reseat=data.get("reseat", False)))


@admin.register(Fixture)
class FixtureAdmin(ListOnly[Fixture]):
    league_path = "season__league"
    list_display = ["game_link", "season_link", "round", "players", "status", "deeds"]
    fields = ["round", "number", "status"]
    list_filter = [("season", SeasonFilter), "status"]
    list_select_related = ["season__league", "division", "game"]
    search_fields = ["seats__entrant__user__username", "seats__entrant__user__folded_name"]
    ordering = ["-season", "division__level", "number"]
    steps = {"adjudicate": Adjudicate, "void": Void, "replay": Replay}

    def get_queryset(self, request: HttpRequest) -> QuerySet[Fixture]:
        seats = Prefetch("seats", Seat.objects.select_related("entrant__user"))
        started = super().get_queryset(request).exclude(season__status=Season.Status.DRAFT)
        return started.prefetch_related(seats)

    @admin.display(description=_("game"))
    def game_link(self, fixture: Fixture) -> str:
        game = fixture.game
        return format_html('<a href="{}">{}</a>', game.get_absolute_url(), fixture) if game else str(fixture)

    @admin.display(description=_("players"))
    def players(self, fixture: Fixture) -> str:
        return ", ".join(map(str, fixture.seats.all()))

    @admin.display(description="")
    def deeds(self, fixture: Fixture) -> str:
        if not fixture.season.is_running:
            return ""
        if fixture.status != Fixture.Status.VOID:
            return self.links(fixture, "adjudicate", "void")
        return "" if replays.why_not(fixture) else self.links(fixture, "replay", "adjudicate")
