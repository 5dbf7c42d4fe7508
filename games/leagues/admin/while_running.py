"""The steps that concern a running season as a whole."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.leagues import closing, finals, rulings, standings
from games.leagues.admin.steps import ReasonForm, RulingStep, Step
from games.leagues.models import Fixture, Season


class NextRound(Step):
    status = Season.Status.RUNNING
    button = _("Start the next round now")
    explanation = _("Every division’s next games begin, without waiting for those that are still running.")

    def act(self, data: dict[str, Any]) -> str:
        rulings.start_next_round(self.season)
        return gettext("Started the next round.")


class Final(Step):
    status = Season.Status.RUNNING
    button = _("Start the final")
    explanation = _("The best of the top division play for the title, in the order of the table.")

    def act(self, data: dict[str, Any]) -> str:
        rulings.start_final(self.season)
        return gettext("Started the final.")


class SettleForm(ReasonForm):
    way = forms.ChoiceField(
        label=_("Result"),
        choices=[("position", _("Rank the players by their scores now")), ("void", _("Void the games"))],
        initial="position",
        widget=forms.RadioSelect,
    )


class SettleAll(RulingStep):
    button = _("Decide them all at once")
    explanation = _("Running games end at once. Games that never began are void.")
    form_class = SettleForm

    def act(self, data: dict[str, Any]) -> str:
        count = rulings.settle_all(self.season, self.grounds(data), by_position=data["way"] == "position")
        return gettext("Games decided: %(count)d.") % {"count": count}


class Close(Step):
    status = Season.Status.RUNNING
    template_name = "admin/leagues/close.html"
    button = _("Close the season")
    explanation = _(
        "This cannot be undone. The tables are frozen, the players are told, and the next season is drafted "
        "with the same settings and players."
    )

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        season = self.season
        tables = standings.tables(season, season.divisions.all())
        return super().get_context_data(**kwargs) | {
            "champions": closing.champions(season) if tables else [],
            "moves": [
                (
                    table.division,
                    *([row.entrant for row in table.rows if row.zone == zone] for zone in closing.STEPS),
                )
                for table in tables
            ],
            "open_count": season.fixtures.filter(status__in=Fixture.OPEN).count(),
            "final_may_start": finals.final_may_start(season),
        }

    def act(self, data: dict[str, Any]) -> str:
        closing.close(self.season)
        return gettext("Closed the season, and drafted the next.")

    def get_success_url(self) -> str:
        following = self.season.league.seasons.filter(status=Season.Status.DRAFT).last()
        return (following or self.season).desk_url
