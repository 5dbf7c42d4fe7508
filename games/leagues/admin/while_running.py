"""The steps that concern a running season as a whole."""

from functools import cached_property
from typing import Any, ClassVar

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.leagues import closing, finals, previews, rulings, standings, upcoming
from games.leagues.admin.steps import ReasonForm, RulingStep, Step
from games.leagues.models import Fixture, Season
from games.refused import Refused


class StartGames(Step):
    """Shows the games first, and starts only those."""

    template_name = "admin/leagues/upcoming.html"
    status = Season.Status.RUNNING
    why_none: ClassVar[StrOrPromise]

    def games(self) -> list[upcoming.Upcoming]:
        raise NotImplementedError

    @property
    def seen(self) -> str:
        return self.request.POST.get("seen", "")

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        games = self.games()
        return super().get_context_data(**kwargs) | {
            "games": games[: previews.GAMES_SHOWN],
            "more_games": len(games[previews.GAMES_SHOWN :]),
            "mark": upcoming.mark(games),
        }


class NextRound(StartGames):
    button = _("Start the next round now")
    explanation = _("Every division’s next games begin, without waiting for those that are still running.")
    why_none = _("Every round has started.")

    def games(self) -> list[upcoming.Upcoming]:
        return upcoming.of_next_round(self.season)

    def act(self, data: dict[str, Any]) -> str:
        rulings.start_next_round(self.season, self.seen)
        return gettext("Started the next round.")


class Final(StartGames):
    """In a cup, the semifinals come first."""

    why_none = _("The final needs every result of the top division, and is played once.")

    def games(self) -> list[upcoming.Upcoming]:
        return upcoming.of_next_stage(self.season)

    @cached_property
    def is_for_semifinals(self) -> bool:
        return finals.next_stage(self.season) == finals.SEMIFINALS

    @property
    def button(self) -> str:  # type: ignore[override]
        return gettext("Start the semifinals") if self.is_for_semifinals else gettext("Start the final")

    @property
    def explanation(self) -> str:  # type: ignore[override]
        if self.season.is_cup:
            return gettext("The players are seated by the results as they stand now.")
        return gettext("The best of the top division play for the title, in the order of the table.")

    def act(self, data: dict[str, Any]) -> str:
        deed = gettext("Started the semifinals.") if self.is_for_semifinals else gettext("Started the final.")
        rulings.start_final(self.season, self.seen)
        return deed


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
        if not count:
            raise Refused(gettext("No game needs your decision."))
        return gettext("Games decided: %(count)d.") % {"count": count}


class Ranking(RulingStep):
    button = _("Change how the tables are ranked")

    @property
    def explanation(self) -> str:  # type: ignore[override]
        if self.season.per_game:
            return gettext("The tables will go by total points, even where some players have fewer games.")
        return gettext(
            "Where players have different numbers of games, the tables will go by points per game."
        )

    def act(self, data: dict[str, Any]) -> str:
        return str(rulings.rank(self.season, self.grounds(data), per_game=not self.season.per_game))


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
