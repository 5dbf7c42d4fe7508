from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games import catalog
from games.models import Pace, Search
from games.ui.lists import listed

USUAL_SEATS = 4
USUAL_BOARDS = 2  # the first of a game's boards, which are those of its base game


def usual_choices(kind: str) -> dict[str, Any]:
    entry = catalog.GAMES[kind]
    return {
        "kind": kind,
        "seats": min(USUAL_SEATS, entry.engine.seats[-1]),
        "boards": list(entry.engine.boards[:USUAL_BOARDS]),
        "edition": entry.ui.quick_edition or entry.engine.editions[0],
    }


class QuickMatchForm(forms.Form):
    """Always bound: to what was sent, or else to the last choices. `shown` is the game that those are for."""

    pace = forms.ChoiceField(choices=Pace)
    takes_bots = forms.BooleanField(required=False)
    kind = forms.ChoiceField(
        label=_("Game"),
        choices=lambda: [(kind, entry.ui.name) for kind, entry in catalog.GAMES.items()],
        widget=forms.RadioSelect,
    )
    seats = forms.TypedChoiceField(label=_("Players"), coerce=int, widget=forms.RadioSelect)
    edition = forms.ChoiceField(label=_("Edition"), required=False, widget=forms.RadioSelect)
    boards = forms.MultipleChoiceField(label=_("Boards"), required=False, widget=forms.CheckboxSelectMultiple)

    def __init__(self, sent: QueryDict | None, last: Mapping[str, Any]) -> None:
        data: dict[str, Any] = {
            "pace": Pace.DAY,
            "takes_bots": True,
            **usual_choices(catalog.DEFAULT),
            **last,
        }
        if sent:
            data = {**sent.dict(), "boards": sent.getlist("boards")}
        self.shown = data["kind"] if data.get("kind") in catalog.GAMES else catalog.DEFAULT
        if data.get("kind") == self.shown != data.get("shown", self.shown):
            data |= usual_choices(self.shown)
        super().__init__(data, auto_id="quick-%s")
        self.entry = entry = catalog.GAMES[self.shown]
        self._offer("seats", {count: str(count) for count in entry.engine.seats})
        self._offer("edition", {**entry.ui.editions(), "": gettext("Any")})
        self._offer("boards", entry.ui.shelved_boards())

    def _offer(self, name: str, choices: dict[Any, str]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = list(choices.items())

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        data["boards"] = [board for board in self.entry.engine.boards if board in data["boards"]]
        playable = {variant.board for variant in self.search.variants}
        if misfits := [self.entry.ui.boards()[board] for board in data["boards"] if board not in playable]:
            reason = gettext("Not played in this edition, or not by this many: %(boards)s.")
            raise forms.ValidationError(reason % {"boards": listed(misfits)})
        return data

    @property
    def search(self) -> Search:
        """Unsaved."""
        return Search(**self.cleaned_data)


def summary(search: Search) -> str:
    """Such as "4 players · USA or Germany · Recharged"."""
    ui = catalog.GAMES[search.kind].ui
    names = ui.boards()
    boards = [name for board, name in names.items() if board in search.boards or len(names) == 1]
    if len(boards) == 1:
        where = boards[0]
    elif len(boards) == 2:
        where = gettext("%(one)s or %(other)s") % {"one": boards[0], "other": boards[1]}
    elif boards:
        where = ngettext("%(count)d board", "%(count)d boards", len(boards)) % {"count": len(boards)}
    else:
        where = gettext("Any board")
    players = ngettext("%(count)d player", "%(count)d players", search.seats) % {"count": search.seats}
    edition = ui.editions().get(search.edition) or gettext("Any edition")
    return f"{players} · {where} · {edition}"
