"""The steps of a season that has not started: its players, its schedule, and the start itself."""

from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.db.models import Max, Prefetch
from django.utils.decorators import method_decorator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.leagues import drawing, entering, invitations
from games.leagues.admin.fields import UsersField
from games.leagues.admin.steps import Step
from games.leagues.models import Division, Entrant, Fixture, Season, Seat
from games.leagues.schedule import check
from games.refused import Refused
from games.views.forms.history import UserField
from powergrid.web.limits import hourly_limit

DIVISIONS_A_PAGE = 10
GAMES_SHOWN = 100
INVITATIONS_A_PAGE = 100


class DraftStep(Step):
    status = Season.Status.DRAFT


class NamesForm(forms.Form):
    users = UsersField(
        label=_("Players"),
        help_text=_("Their names on this site, with commas or line breaks between."),
        widget=forms.Textarea({"rows": 5}),
    )


@method_decorator(hourly_limit("league_invitation"), name="dispatch")
class AddByName(DraftStep):
    button = _("Add players by name")
    explanation = _("They are told by mail, and can leave until the season starts.")
    form_class = NamesForm

    def act(self, data: dict[str, Any]) -> str:
        return gettext("Players entered: %(count)d.") % {"count": entering.enter(self.season, data["users"])}


class Invitations(DraftStep):
    """The links to copy, with those that mail has not delivered first."""

    template_name = "admin/leagues/invitations.html"
    http_method_names = ["get", "head"]
    button = _("Invitations")

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        reasons = invitations.undelivered(self.season)
        rows = [(each, reasons.get(each.email)) for each in invitations.still_open(self.season)]
        rows.sort(key=lambda row: row[1] is None)
        page = Paginator(rows, INVITATIONS_A_PAGE).get_page(self.request.GET.get("page"))
        return super().get_context_data(**kwargs) | {"page": page}


class AdjustForm(forms.Form):
    deed = forms.ChoiceField(choices=[(deed, deed) for deed in ("draw", "shuffle", "move", "swap")])
    mover = UserField(label=_("Player"), max_length=100, required=False)
    level = forms.IntegerField(label=_("To division number"), min_value=1, max_value=999, required=False)
    one = UserField(label=_("Player"), max_length=100, required=False)
    other = UserField(label=_("Other player"), max_length=100, required=False)


class Schedule(DraftStep):
    """The preview, with the ways to adjust it."""

    template_name = "admin/leagues/schedule.html"
    button = _("Divisions and schedule")
    form_class = AdjustForm

    def get_success_url(self) -> str:
        return self.request.get_full_path()

    def act(self, data: dict[str, Any]) -> str:
        match data["deed"]:
            case "move":
                if not (division := self.season.divisions.filter(level=data["level"] or 0).first()):
                    raise Refused(gettext("There is no such division."))
                drawing.move(self.entrant(data["mover"]), division)
                return gettext("Moved the player, and drew both divisions again.")
            case "swap":
                drawing.swap(self.entrant(data["one"]), self.entrant(data["other"]))
                return gettext("Swapped the players.")
            case "shuffle":
                drawing.shuffle(self.season)
            case _:
                drawing.draw(self.season)
        return gettext("Drew the schedule. Nobody sees it until you start the season.")

    def entrant(self, user: Any) -> Entrant:
        if not user:
            raise Refused(gettext("Type the name of a player on this site."))
        if not (entrant := self.season.entrants.filter(user=user, status=Entrant.Status.ENTERED).first()):
            raise Refused(gettext("%(name)s is not playing in this season.") % {"name": user})
        return entrant

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        is_drawn = drawing.is_current(self.season)
        page = Paginator(self.season.divisions.all(), DIVISIONS_A_PAGE).get_page(self.request.GET.get("page"))
        return super().get_context_data(**kwargs) | {
            "is_drawn": is_drawn,
            "is_outdated": not is_drawn and self.season.fixtures.exists(),
            "player_count": len(drawing.players(self.season)),
            "page": page,
            "previews": [_preview(division) for division in page] if is_drawn else [],
        }


def _preview(division: Division) -> dict[str, Any]:
    entrants = list(division.entrants.select_related("user"))
    index = {entrant.pk: at for at, entrant in enumerate(entrants)}
    tables: dict[int, list[int]] = {}
    for fixture, entrant in Seat.objects.filter(fixture__division=division).values_list("fixture", "entrant"):
        tables.setdefault(fixture, []).append(index[entrant])
    seats = Prefetch("seats", Seat.objects.select_related("entrant__user"))
    return {
        "division": division,
        "entrants": entrants,
        "balance": check(tables.values(), len(entrants)),
        "fixtures": division.fixtures.select_related("season").prefetch_related(seats)[:GAMES_SHOWN],
        "rounds": division.fixtures.aggregate(last=Max("round"))["last"],
        "not_shown": max(len(tables) - GAMES_SHOWN, 0),
    }


class StartForm(forms.Form):
    draws = forms.IntegerField(widget=forms.HiddenInput)


class Start(DraftStep):
    template_name = "admin/leagues/start.html"
    button = _("Start the season")
    form_class = StartForm

    def get_initial(self) -> dict[str, Any]:
        return {"draws": self.request.GET.get("draws", self.season.draws)}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        entrants = self.season.entrants
        return super().get_context_data(**kwargs) | {
            "player_count": len(drawing.players(self.season)),
            "game_count": Fixture.objects.filter(season=self.season).count(),
            "unconfirmed": entrants.filter(status=Entrant.Status.RETURNING).count(),
            "lapsing": entrants.filter(status__in=[Entrant.Status.INVITED, Entrant.Status.ASKING]).count(),
        }

    def act(self, data: dict[str, Any]) -> str:
        drawing.confirm(self.season, data["draws"])
        return gettext("The season has started, and its players are being told.")
