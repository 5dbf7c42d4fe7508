"""Power Grid behind the user interface protocol."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from django.http import QueryDict
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.engines.hint import Hint
from games.engines.power_grid import Buy, IllegalMove, Move, Settings, View, setup
from games.engines.power_grid.boards import BOARDS, rules_of
from games.engines.power_grid.editions import EDITIONS, RECHARGED
from games.engines.power_grid.plan import Orders
from games.engines.protocol import EngineError, Event, Json, Standing
from games.ui.errors import explain
from games.ui.power_grid import (
    board_picker,
    drawing,
    errors,
    orders,
    picking,
    regions,
    sentences,
    sheets,
    stand_ins,
    table,
    words,
)
from games.ui.power_grid.desk import Desk
from games.ui.power_grid.hints import word_hint
from games.ui.power_grid.manual import PowerGridTeacher
from games.ui.power_grid.planner.form import read_plan
from games.ui.power_grid.planner.lines import Planner
from games.ui.power_grid.report import figures_of, report
from games.ui.power_grid.settings_form import PowerGridSettingsForm
from games.ui.power_grid.special_rules import special_rules
from games.ui.power_grid.turning_points import word_turning_point
from games.ui.power_grid.turns import entries, turn_for
from games.ui.power_grid.turns.building import BuildTurn
from games.ui.protocol import Context, Decision, Focus, GameUI, Seat, Sentence, Task
from games.ui.turn import Circumstances, Turn


class PowerGridUI(GameUI[View]):
    name = gettext_lazy("Power Grid")
    templates = "games/power_grid"
    settings_form = PowerGridSettingsForm
    sheets = sheets.SHEETS
    scripts = ("js/map.js",)
    quick_edition = RECHARGED.key
    teacher = PowerGridTeacher()

    def boards(self) -> dict[str, str]:
        return {key: _(board.name) for key, board in BOARDS.items()}

    def editions(self) -> dict[str, str]:
        return {key: _(edition.name) for key, edition in EDITIONS.items()}

    def shelved_boards(self) -> dict[str, str]:
        return {card.rules.key: card.name for card in board_picker.context(())["board_cards"]}

    def board_links(self, played: Collection[str]) -> str:
        return render_to_string(f"{self.templates}/board_links.html", board_picker.context(played))

    def cards(self) -> dict[str, str]:
        return stand_ins.card_names()

    def stand_ins(self, view: View) -> dict[str, str]:
        return stand_ins.keys(view.rules.key, view.cards)

    def lot(self, view: View) -> str | None:
        return str(view.auction.plant) if view.auction else None

    def figures(self, ends: Iterable[View], events: Iterable[Event]) -> Json:
        return figures_of(ends, events)

    def report(
        self, end: View, seats: Sequence[Seat], figures: Json, last_turns: Mapping[int, View]
    ) -> Context:
        return report(end, seats, figures, last_turns)

    def describe(self, settings: Settings) -> str:
        rules = rules_of(settings)
        return f"{_(rules.name)} · {_(rules.edition.name)}"

    def about_regions(self, settings: Settings) -> str:
        return regions.how_settled(settings)

    def special_rules(self, settings: Settings) -> list[str]:
        return special_rules(*setup.check(settings))

    def thumbnail(self, settings: Settings, view: View | None) -> Context:
        board = rules_of(settings).map
        ground = drawing.ground(
            board, picking.on_map(view).regions if view else settings.regions or board.region_ids
        )
        own = view.me.cities if view and view.seat is not None else ()
        return {"ground": ground, "dots": [ground.layout.cities[city] for city in own]}

    def picture(self, settings: Settings) -> str:
        return rules_of(settings).map.key

    def explain(self, error: EngineError) -> str:
        return errors.explain(error) if isinstance(error, IllegalMove) else explain(error)

    def score(self, standing: Standing) -> str:
        cities = words.cities(standing.score)
        return _("%(cities)s powered") % {"cities": cities} if standing.place else cities

    def where(self, view: View) -> str:
        if view.phase == "picking":
            return _("Region draft")
        values = {"round": view.round, "step": view.step, "phase": words.PHASES[view.phase]}
        if not view.rules.has_steps:
            return _("Round %(round)d · %(phase)s") % values
        return _("Round %(round)d · Step %(step)d · %(phase)s") % values

    def task(self, view: View) -> Task:
        assert view.task
        title = str(words.TASKS[view.task])
        if view.auction:
            title = _("Bid on plant %(plant)s") % {"plant": words.plant_name(view.auction.plant)}
        return Task(title, words.VERBS[view.task])

    def activity(self, view: View, awaited: Sequence[Seat]) -> Sentence:
        return sentences.activity(view, awaited)

    def sentence(self, event: Event, view: View, seats: Sequence[Seat]) -> Sentence:
        return sentences.sentence(event, view, seats)

    def turn(self, view: View, entered: QueryDict | None, circumstances: Circumstances) -> Turn | None:
        return turn_for(view, entered, circumstances)

    def summary(self, minor: Sequence[Event]) -> Sentence | None:
        return sentences.market_news(minor)

    def is_running_total(self, event: Event) -> bool:
        return "in_all" in event.values

    def is_raise(self, event: Event) -> bool:
        return event.kind == "bid"

    def raises(self, events: Sequence[Event], seats: Sequence[Seat]) -> Sentence:
        return sentences.raises(events, seats)

    def hint(self, view: View, hint: Hint) -> str:
        return word_hint(view, hint)

    def turning_point(self, decision: Decision, seats: Sequence[Seat]) -> str:
        return word_turning_point(decision, seats)

    def entries(self, move: Move) -> QueryDict | None:
        return entries(move)

    def entries_taken_back(self, view: View, move: Move) -> QueryDict | None:
        is_from_list = view.rules.buys_singly and isinstance(move, Buy) and move.fuel.total
        return None if is_from_list else entries(move)  # the plan still holds the whole list

    def read_order(self, view: View, entered: QueryDict) -> Json:
        return orders.read_order(view, entered)

    def desk(self, view: View, stored: Json, /) -> Desk:
        return Desk(view, Orders.load(stored))

    def planner(self, view: View, stored: Json, /, *, is_awaited: bool) -> Planner | None:
        if view.phase == "picking":  # there are no cities to plan for, and the plants may yet change
            return None
        return Planner.of(view, Orders.load(stored), is_awaited=is_awaited)

    def read_plan(self, planner: Planner, entered: QueryDict) -> Json:
        return read_plan(planner, entered)

    def table(self, view: View, seats: Sequence[Seat], focus: Focus) -> Context:
        plan = focus.turn.plan if isinstance(focus.turn, BuildTurn) else None
        return table.context(view, seats, focus, focus.planner.budget.build if focus.planner else plan)
