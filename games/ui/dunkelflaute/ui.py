"""Dunkelflaute behind the user interface protocol."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from msgspec.structs import replace

from games.engines.dunkelflaute import IllegalMove, Move, Settings, View, dunkelflaute
from games.engines.hint import Hint
from games.engines.protocol import EngineError, Event, Json, Standing
from games.ui.dunkelflaute import errors, pieces, report, sentences, sheets, turns, words
from games.ui.dunkelflaute.placing import PlaceTurn
from games.ui.dunkelflaute.teacher import DunkelflauteTeacher
from games.ui.errors import explain
from games.ui.protocol import Context, Focus, GameUI, Seat, Sentence, SettingsForm, Task
from games.ui.turn import Circumstances, Turn

TURNS: dict[str, Callable[[View, QueryDict | None], Turn]] = {
    "bid": turns.BidTurn,
    "remove": turns.RemoveTurn,
    "spend": turns.SpendTurn,
    "roll": turns.RollTurn,
    "place": PlaceTurn,
}


class DunkelflauteSettingsForm(SettingsForm):
    template_name = "games/dunkelflaute/settings.html"

    edition = forms.ChoiceField(
        label=gettext_lazy("Variant"),
        choices=list(words.EDITIONS.items()),
        initial=dunkelflaute.editions[0],
        widget=forms.RadioSelect,
        help_text=gettext_lazy(
            "With carbon, powering all your houses six times also ends the game, and a draw breaks a tie."
        ),
    )

    def settings(self, players: int) -> Settings:
        return replace(dunkelflaute.usual_settings(players), edition=self.cleaned_data["edition"])

    def get_context(self) -> Context:
        teacher = DunkelflauteTeacher()
        return {**super().get_context(), **teacher.cover_context(), "summary": teacher.summary}


class DunkelflauteUI(GameUI[View]):
    name = gettext_lazy("Dunkelflaute")
    templates = "games/dunkelflaute"
    settings_form = DunkelflauteSettingsForm
    sheets = sheets.SHEETS
    styles = ("css/tiles.css", "css/dunkelflaute.css")
    teacher = DunkelflauteTeacher()

    def boards(self) -> dict[str, str]:
        return dict.fromkeys(dunkelflaute.boards, str(self.name))

    def editions(self) -> dict[str, str]:
        return {key: str(name) for key, name in words.EDITIONS.items()}

    def figures(self, ends: Iterable[View], events: Iterable[Event]) -> Json:
        return report.figures_of(ends, events)

    def report(
        self, end: View, seats: Sequence[Seat], figures: Json, last_turns: Mapping[int, View]
    ) -> Context:
        return report.report(end, seats, figures)

    def describe(self, settings: Settings) -> str:
        return f"{self.name} · {words.EDITIONS[settings.edition]}"

    def thumbnail(self, settings: Settings, view: View | None) -> Context:
        own = view.me.park if view and view.seat is not None else ()
        return {"art": own[-1] if own else "offshore-wind-farm"}

    def picture(self, settings: Settings) -> str:
        return dunkelflaute.key

    def explain(self, error: EngineError) -> str:
        return errors.explain(error) if isinstance(error, IllegalMove) else explain(error)

    def score(self, standing: Standing) -> str:
        if not standing.place:
            return words.houses(standing.score)
        wording = ngettext("%(count)d house powered", "%(count)d houses powered", standing.score)
        return wording % {"count": standing.score}

    def where(self, view: View) -> str:
        return _("Round %(round)d · %(phase)s") % {"round": view.round, "phase": words.PHASES[view.phase]}

    def task(self, view: View) -> Task:
        assert view.task
        return Task(words.TASKS[view.task], words.VERBS[view.task])

    def activity(self, view: View, awaited: Sequence[Seat]) -> Sentence:
        return sentences.activity(view, awaited)

    def sentence(self, event: Event, view: View, seats: Sequence[Seat]) -> Sentence:
        return sentences.sentence(event, seats)

    def hint(self, view: View, hint: Hint) -> str:
        return sentences.hint(view, hint)

    def entries(self, move: Move) -> QueryDict | None:
        return QueryDict(f"choice={turns.code(move)}")

    def turn(self, view: View, entered: QueryDict | None, circumstances: Circumstances) -> Turn | None:
        return TURNS[view.task](view, entered) if view.task else None

    def table(self, view: View, seats: Sequence[Seat], focus: Focus) -> Context:
        rows = pieces.park_rows(view, seats)
        at_work = view.seat is not None and view.phase != "over" and view.visits[view.seat] is not None
        context = {
            "own_park": rows[0] if at_work else None,
            "park_rows": rows[1:] if at_work else rows,
            "offer": pieces.offer(view, seats)
            if view.phase in ("auction", "production") and not at_work
            else [],
            "notebook": pieces.notebook(rows),
            "phases": _phases(view),
        }
        return context | report.result(view, seats) if view.places else context


def _phases(view: View) -> list[tuple[str, str, bool]]:
    """Each with its section of the rules, and whether it is the reader's present one."""
    if view.phase == "overtime":
        return [("end", str(words.PHASES["overtime"]), True)]
    now = {"remove": "spending", "spend": "spending"}.get(view.task or "", view.phase)
    names = {
        "auction": _("Auction"),
        "spending": _("Spending"),
        "production": str(words.PHASES["production"]),
    }
    return [(section, name, section == now) for section, name in names.items()]
