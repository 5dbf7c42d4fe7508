"""The log of rulings, and the way to take one back."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games.leagues import reversals
from games.leagues.admin.base import ListOnly, SeasonFilter
from games.leagues.admin.steps import RulingStep
from games.leagues.models import Division, Fixture, Ruling
from games.refused import Refused

LASTING = {
    Ruling.Kind.SUBSTITUTED: _(
        "The substitute’s moves and results stand, and count for the player who comes back."
    ),
    Ruling.Kind.WITHDRAWN: _(
        "A bot’s moves stand. Games that have started or ended without the player stay as they are."
    ),
}


class Reverse(RulingStep):
    button = pgettext_lazy("a ruling", "Reverse")
    explanation = _("The ruling is taken back, as far as the games allow. The log keeps both lines.")

    def divisions(self) -> list[Division]:
        if fixture := self.row.fixture:
            return [fixture.division] if fixture.division else []
        named = self.season.entrants.filter(user__in=[self.row.user_id, self.row.substitute_id])
        return list(self.season.divisions.filter(pk__in=named.values("division"))) or super().divisions()

    def fixture(self) -> Fixture | None:
        fixture: Fixture | None = self.row.fixture
        return fixture

    def cautions(self) -> list[str]:
        return [str(LASTING[self.row.kind])] if self.row.kind in LASTING else super().cautions()

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        context = super().get_context_data(**kwargs)
        try:
            reversals.check(self.row)
        except Refused as refusal:
            context |= {
                "obstacle": refusal,
                "first": self.row.may_be_reversed and reversals.in_the_way(self.row),
            }
        return context

    def act(self, data: dict[str, Any]) -> str:
        return str(reversals.reverse(self.row, self.grounds(data)))


@admin.register(Ruling)
class RulingAdmin(ListOnly[Ruling]):
    league_path = "season__league"
    list_display = ["sentence", "why", "author", "made_at", "season_link", "deeds"]
    fields = ["made_at", "reason"]
    list_filter = [("season", SeasonFilter)]
    steps = {"reverse": Reverse}

    def get_queryset(self, request: HttpRequest) -> QuerySet[Ruling]:
        return super().get_queryset(request).select_related("season__league", *Ruling.NAMED_IN_THE_LOG)

    @admin.display(description=_("ruling"))
    def sentence(self, ruling: Ruling) -> str:
        if ruling.is_reversed:
            return format_html("<s>{}</s> ({})", ruling, gettext("reversed"))
        return str(ruling)

    @admin.display(description=_("reason"))
    def why(self, ruling: Ruling) -> str:
        return ruling.explanation

    @admin.display(description=_("organiser"))
    def author(self, ruling: Ruling) -> str:
        return ruling.author

    @admin.display(description="")
    def deeds(self, ruling: Ruling) -> str:
        return self.links(ruling, "reverse") if ruling.season.is_running and ruling.may_be_reversed else ""
