from typing import Any

from django import forms
from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.http import QueryDict
from django.utils.translation import gettext, ngettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games import catalog
from games.clocks.clock import LIVE_UP_TO
from games.history.models import Rating
from games.history.ratings import START
from games.history.repute import Repute
from games.models import Game, Player
from games.reading.reliability import reliabilities

NEAR = 150  # rating points
STRONG = 1200


def _boards() -> list[tuple[str, str]]:
    boards = [board for entry in catalog.GAMES.values() for board in entry.ui.shelved_boards().items()]
    return [("", gettext("Any board")), *boards]


def _sizes() -> list[tuple[object, str]]:
    sizes = sorted({size for entry in catalog.GAMES.values() for size in entry.engine.seats})
    named = [
        (size, ngettext("%(count)d player", "%(count)d players", size) % {"count": size}) for size in sizes
    ]
    return [("", gettext("Any size")), *named]


def _ratings() -> list[tuple[str, str]]:
    return [
        ("", gettext("Any rating")),
        ("near", gettext("Near mine")),
        ("under", gettext("Under %(points)d") % {"points": STRONG}),
        ("over", f"{STRONG}+"),
    ]


def _reliabilities() -> list[tuple[object, str]]:
    return [("", gettext("Any reliability")), *((percent, f"{percent}%+") for percent in (80, 90, 95))]


class TableFilters(forms.Form):
    """A rating or a reliability must hold for all who are seated. A value that is not offered is left out."""

    pace = forms.ChoiceField(
        label=_("Pace"),
        choices=[
            ("", _("Any pace")),
            ("live", pgettext_lazy("pace of a game", "Live")),
            ("turns", _("By turns")),
        ],
        required=False,
    )
    board = forms.ChoiceField(label=_("Board"), choices=_boards, required=False)
    size = forms.TypedChoiceField(label=_("Players"), choices=_sizes, coerce=int, required=False)
    rating = forms.ChoiceField(label=_("Rating"), choices=_ratings, required=False)
    reliability = forms.TypedChoiceField(
        label=_("Reliability"), choices=_reliabilities, coerce=int, required=False
    )

    def __init__(self, data: QueryDict) -> None:
        super().__init__(data, auto_id="filter-%s")
        self.full_clean()
        self.chosen: dict[str, Any] = {name: value for name, value in self.cleaned_data.items() if value}

    def narrow(self, tables: QuerySet[Game], own: dict[str, Repute]) -> QuerySet[Game]:
        """`own` is the reader's repute in each game."""
        chosen, is_live = self.chosen, Q(turn_time__lte=LIVE_UP_TO)
        if "pace" in chosen:
            tables = tables.filter(is_live if chosen["pace"] == "live" else ~is_live)
        if "board" in chosen:
            tables = tables.filter(board=chosen["board"])
        if "size" in chosen:
            tables = tables.filter(seats=chosen["size"])
        people = Player.objects.filter(game=OuterRef("pk"), user__isnull=False)
        if "rating" in chosen:
            points = Rating.objects.filter(user=OuterRef("user"), kind=OuterRef("game__kind")).values(
                "points"
            )
            rated = people.alias(points=Coalesce(Subquery(points), START))
            tables = tables.exclude(Exists(rated.exclude(self._wanted_ratings(own))))
        if "reliability" in chosen:
            seated = Player.objects.filter(game__in=tables, user__isnull=False).values_list("user", flat=True)
            found = reliabilities(set(seated))
            below = [user for user, each in found.items() if each.percent < chosen["reliability"]]
            tables = tables.exclude(Exists(people.filter(user__in=below)))
        return tables

    def _wanted_ratings(self, own: dict[str, Repute]) -> Q:
        if self.chosen["rating"] != "near":
            return Q(points__lt=STRONG) if self.chosen["rating"] == "under" else Q(points__gte=STRONG)
        near = Q()
        for kind, repute in own.items():
            near |= Q(game__kind=kind, points__range=(repute.rating - NEAR, repute.rating + NEAR))
        return near
