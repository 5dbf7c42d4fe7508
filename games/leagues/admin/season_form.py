import json
from datetime import date, timedelta
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games import catalog
from games.leagues.admin.fields import PointsField
from games.leagues.models import Season
from games.leagues.models.season import default_points, today
from games.ui.lists import listed
from games.views.forms.fields import ClockField, one_line

SIZES = [int(size) for size in default_points()]
POINTS = [f"points_{size}" for size in SIZES]
CUP_SETTINGS = ("format", "semifinalists")  # left empty, they stay as they are
USUAL_LENGTH = timedelta(weeks=12)
FURTHEST = timedelta(days=5 * 365)


def _games() -> list[tuple[str, str]]:
    return [
        (f"{kind}/{edition}", f"{entry.ui.name} · {name}")
        for kind, entry in catalog.GAMES.items()
        for edition, name in entry.ui.editions().items()
    ]


def _boards() -> list[tuple[str, str]]:
    """Of the games that have a choice of them."""
    boards = (entry.ui.boards() for entry in catalog.GAMES.values())
    return [board for each in boards if len(each) > 1 for board in each.items()]


class StartedSeasonForm(forms.ModelForm[Season]):
    """What can still be changed once games are being played."""

    class Meta:
        model = Season
        fields = ["name", "closes_on", "movers", "semifinalists", "finalists"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.is_cup and self.instance.is_running and "finalists" in self.fields:
            self.fields["finalists"].help_text = ""  # it speaks of a league

    @classmethod
    def fields_for(cls, season: Season) -> list[str]:
        """Without what its format lacks, and the size of a stage that has been seated."""
        seated = list(season.fixtures.knockouts())
        applies = {
            "movers": not season.is_cup,
            "semifinalists": season.is_cup and not seated,
            "finalists": not any(each.is_final for each in seated),
        }
        return [name for name in cls.Meta.fields if applies.get(name, True)]

    def clean_name(self) -> str:
        return one_line(self.cleaned_data["name"])

    def clean_closes_on(self) -> date:
        day: date = self.cleaned_data["closes_on"]
        if "closes_on" in self.changed_data or not self.instance.pk:
            if not today() <= day <= today() + FURTHEST:
                raise ValidationError(gettext("Choose a day from today on, within five years."))
            self.instance.overdue_told = False
        return day

    def clean(self) -> None:
        seats = self.instance.entry.engine.seats
        is_cup = self._setting("format") == Season.Format.CUP
        if "finalists" in self.cleaned_data and self._setting("finalists") not in (
            seats if is_cup else (0, *seats)
        ):
            self.add_error("finalists", _seats_message(seats))
        elif is_cup and not self.errors and "finalists" in self.fields:
            self._check_semifinals()

    def _setting(self, name: str) -> Any:
        return self.cleaned_data.get(name, getattr(self.instance, name))

    def _check_semifinals(self) -> None:
        """Every table's winner must have a seat in the final."""
        finalists, size = self._setting("finalists"), max(self._setting("table_sizes"))
        if not finalists < self._setting("semifinalists") <= finalists * size:
            wording = gettext(
                "With tables of %(size)d and a final of %(finalists)d, "
                "the semifinals take %(least)d to %(most)d players."
            )
            values = {"size": size, "finalists": finalists, "least": finalists + 1, "most": finalists * size}
            self.add_error(
                "semifinalists" if "semifinalists" in self.fields else "finalists", wording % values
            )


class SeasonForm(StartedSeasonForm):
    game = forms.ChoiceField(label=_("Game"), choices=_games)
    boards = forms.MultipleChoiceField(
        label=_("Boards"),
        choices=_boards,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=_("Each round is played on the next of these. A game with one board needs none."),
    )
    turn_time = ClockField(banks=False)
    table_sizes = forms.TypedMultipleChoiceField(
        label=_("Players at a table"),
        choices=[(size, size) for size in SIZES],
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
        help_text=_("With several, the largest is preferred, and the others even out everyone’s games."),
    )
    points_2 = PointsField(2, label=_("Table of two"))
    points_3 = PointsField(3, label=_("Table of three"))
    points_4 = PointsField(4, label=_("Table of four"))
    points_5 = PointsField(5, label=_("Table of five"))
    points_6 = PointsField(6, label=_("Table of six"))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        season, ui = self.instance, self.instance.entry.ui
        for name in CUP_SETTINGS:
            self.fields[name].required = False
        self.fields["game"].widget.attrs["data-games"] = json.dumps(
            {
                kind: {
                    "boards": len(e.engine.boards) > 1,
                    "editions": {board: e.engine.editions_of(board) for board in e.engine.boards},
                    "regions": "pick_regions" in e.engine.options,
                    "orders": e.takes_orders,
                    "seats": [*e.engine.seats],
                }
                for kind, e in catalog.GAMES.items()
            }
        )
        self.initial = {
            **self.initial,
            "game": f"{season.kind}/{season.edition or next(iter(ui.editions()))}",
            "boards": season.boards or list(ui.boards())[:1],
            "table_sizes": season.table_sizes,
            "turn_time": str(int(season.turn_time.total_seconds())) if season.turn_time else "",
            "closes_on": season.closes_on or today() + USUAL_LENGTH,
            **{f"points_{size}": "/".join(map(str, points)) for size, points in season.points.items()},
        }

    def clean(self) -> None:
        data, season = self.cleaned_data, self.instance
        for name in CUP_SETTINGS:
            if data.get(name) in (None, ""):
                data[name] = getattr(season, name)
        if data["format"] == Season.Format.CUP:
            data["division_count"] = 1  # the heats
        if "game" in data:
            season.kind, season.edition = data["game"].split("/")
            self._check_game(season.entry)
        season.points = {str(size): data.get(f"points_{size}") for size in SIZES}
        days = [day for name in ("signup_from", "signup_until", "closes_on") if (day := data.get(name))]
        if days != sorted(days):
            self.add_error(None, gettext("Sign-up must begin before it ends, and end by the closing date."))
        super().clean()

    def _check_game(self, entry: catalog.Entry) -> None:
        data, boards = self.cleaned_data, entry.engine.boards
        data["boards"] = [board for board in boards if len(boards) == 1 or board in data.get("boards", ())]
        if not data["boards"]:
            self.add_error("boards", gettext("Choose at least one board."))
        edition, names = self.instance.edition, entry.ui.boards()
        if unfit := [
            names[key] for key in data.get("boards", ()) if edition not in entry.engine.editions_of(key)
        ]:
            wording = gettext("These boards do not offer the edition %(edition)s: %(boards)s.")
            self.add_error(
                "boards", wording % {"edition": entry.ui.editions()[edition], "boards": listed(unfit)}
            )
        data["random_boards"] = data.get("random_boards", False) and len(boards) > 1
        data["pick_regions"] = data.get("pick_regions", False) and "pick_regions" in entry.engine.options
        self.instance.boards = data.get("boards", [])
        if not set(data.get("table_sizes", ())) <= set(entry.engine.seats):
            self.add_error("table_sizes", _seats_message(entry.engine.seats))


def _seats_message(seats: range) -> str:
    return gettext("This game takes %(least)d to %(most)d players.") % {"least": seats[0], "most": seats[-1]}
