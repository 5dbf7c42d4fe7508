from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games.leagues import entering, rulings, waiting
from games.leagues.admin.base import ListOnly, SeasonFilter
from games.leagues.admin.fields import MAX_POINTS
from games.leagues.admin.steps import ReasonForm, RulingStep
from games.leagues.models import Entrant
from games.refused import Refused
from games.views.forms.history import UserField

OFFERED = 8  # names from the waiting list


class SubstituteForm(ReasonForm):
    user = UserField(
        label=pgettext_lazy("a person", "Substitute"), max_length=100, help_text=_("Their name on this site.")
    )
    keeps_points = forms.BooleanField(
        label=_("The substitute takes over the results so far"),
        help_text=_("Otherwise they start from nothing, and the results stay with the player who leaves."),
        initial=True,
        required=False,
    )


class Substitute(RulingStep):
    button = _("Substitute")
    explanation = _("Someone who is not in this season takes over the running games and those to come.")
    form_class = SubstituteForm
    template_name = "admin/leagues/substitute.html"

    def get_initial(self) -> dict[str, Any]:
        return {"user": self.request.GET.get("user", "")}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(**kwargs) | {"waiting": waiting.substitutes(self.season)[:OFFERED]}

    def cautions(self) -> list[str]:
        lasting = gettext(
            "The substitute’s moves will stand. The player’s notes and plans in running games are erased."
        )
        return [lasting]

    def act(self, data: dict[str, Any]) -> str:
        rulings.substitute(self.row, data["user"], self.grounds(data), keeps_points=data["keeps_points"])
        return gettext("Substituted %(name)s.") % {"name": self.row}


class Withdraw(RulingStep):
    button = _("Withdraw")
    explanation = _(
        "The player gets no place in the table. Bots finish their running games, and later tables are one "
        "smaller. At tables of two all their rivals win by walkover, even those whom they have beaten."
    )

    def cautions(self) -> list[str]:
        lasting = gettext("A bot’s moves will stand, and so will games that start or end without the player.")
        return [lasting]

    def act(self, data: dict[str, Any]) -> str:
        rulings.withdraw(self.row, self.grounds(data))
        return gettext("Withdrew %(name)s.") % {"name": self.row}


class PenaltyForm(ReasonForm):
    points = forms.IntegerField(
        label=_("Points to take away"),
        min_value=-MAX_POINTS,
        max_value=MAX_POINTS,
        help_text=_("A negative number gives points back."),
    )

    def clean_points(self) -> int:
        points: int = self.cleaned_data["points"]
        if not points:
            raise ValidationError(gettext("That would change nothing."))
        return points


class Penalty(RulingStep):
    button = _("Give a penalty")
    form_class = PenaltyForm

    def act(self, data: dict[str, Any]) -> str:
        rulings.penalise(self.row, data["points"], self.grounds(data))
        return gettext("Changed the points of %(name)s.") % {"name": self.row}


@admin.register(Entrant)
class EntrantAdmin(ListOnly[Entrant]):
    league_path = "season__league"
    list_display = ["who", "roster_name", "season_link", "division", "status", "deeds"]
    fields = ["roster_name", "email", "status", "place"]
    list_filter = [("season", SeasonFilter), "status"]
    list_select_related = ["user", "season__league", "division"]
    search_fields = ["user__username", "user__folded_name", "roster_name", "email"]
    ordering = ["-season", "division__level", "seed", "pk"]
    actions = ["approve", "turn_down"]
    steps = {"substitute": Substitute, "withdraw": Withdraw, "penalty": Penalty}

    @admin.display(description=_("player"))
    def who(self, entrant: Entrant) -> str:
        return str(entrant)

    @admin.display(description="")
    def deeds(self, entrant: Entrant) -> str:
        if entrant.status == Entrant.Status.INVITED:
            return entrant.invitation_link
        is_playing = entrant.season.is_running and entrant.status == Entrant.Status.ENTERED
        return self.links(entrant, *self.steps) if is_playing else ""

    @admin.action(description=_("Approve"), permissions=["view"])
    def approve(self, request: HttpRequest, entrants: QuerySet[Entrant]) -> None:
        self.each(request, entrants, entering.approve, gettext("Approved: %(count)d."))

    @admin.action(description=_("Turn down, or take off the list"), permissions=["view"])
    def turn_down(self, request: HttpRequest, entrants: QuerySet[Entrant]) -> None:
        self.each(request, entrants, entering.turn_down, gettext("Turned down: %(count)d."))

    def each(
        self, request: HttpRequest, entrants: QuerySet[Entrant], act: Callable[[Entrant], None], deed: str
    ) -> None:
        done, refusals = 0, {}
        for entrant in entrants:
            try:
                act(entrant)
            except Refused as refusal:
                refusals[str(refusal)] = entrant
            else:
                self.log_change(request, entrant, deed % {"count": 1})
                done += 1
        for reason, entrant in refusals.items():
            messages.error(request, f"{entrant}: {reason}")
        if done:
            messages.success(request, deed % {"count": done})
