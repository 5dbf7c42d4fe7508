from functools import cached_property
from itertools import accumulate

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.engines.power_grid import Build, View, following, foresight
from games.engines.power_grid.advice import best_run, cheapest_houses
from games.engines.power_grid.choices import legal_runs
from games.engines.power_grid.plan import Orders, RunPlan
from games.engines.power_grid.storage import Run
from games.engines.power_grid.view import PlayerView
from games.engines.protocol import Json
from games.ui.lists import listed
from games.ui.power_grid import words
from games.ui.power_grid.fields import (
    add_city_fields,
    fuel_code,
    settle_special,
)
from games.ui.power_grid.plans import BuildPlan
from games.ui.power_grid.sales import Sale, holding_back, income_of
from games.ui.power_grid.turns.base import PowerGridTurn
from games.ui.turn import Change, Circumstances, Doubt

ASK = "ask"


def run_code(run: Run) -> str:
    return "/".join([fuel_code(run.fuel), *map(str, run.plants)])


class BuildTurn(PowerGridTurn):
    """Builds, and orders the run that follows."""

    key = "build"
    is_stored = True

    run = forms.CharField(required=False, max_length=60)  # a run's code, or `ASK`; else the best
    hold_back = forms.BooleanField(required=False)

    plan: BuildPlan

    def __init__(self, view: View, entered: QueryDict | None, circumstances: Circumstances) -> None:
        read = circumstances.lessons_read
        self._has_yet_to_power = read is not None and "power" not in read
        super().__init__(view, entered, circumstances)
        add_city_fields(self, view)
        self.button = _("Build")
        self.then: Run | None = None
        self.is_last = False
        self.sale = Sale.of(view, view.me.plants, is_held_back=bool(self.data.get("hold_back")))
        self.board_note = ""

    def suggest(self, draft: QueryDict, *, fresh: bool) -> None:
        if fresh:
            line = self.budget.city_line
            draft.setlist("cities", list(line.cities) if line.step else self.budget.cities)
            draft["special"] = draft["special_was"] = line.special or ""
            draft["hold_back"] = "" if following.sells(self.view, self.given) else "on"
        if self._has_yet_to_power:  # the guide explains the power turn when it comes
            draft.setdefault("run", ASK)
        settle_special(draft)

    @property
    def quote(self) -> str:
        held = " held" if self.sale and self.sale.is_held_back else ""
        return f"{self.move!r} {run_code(self.then) if self.then else ASK}{held}"

    def clean(self) -> None:
        entered = self.cleaned_data
        self.plan = BuildPlan(self.view, entered.get("cities", ()), entered.get("special") or None)
        super().clean()

    def compose(self) -> None:
        plan, me = self.plan, self.me
        self.move = Build(self.seat, tuple(plan.cities), plan.special)
        line = replace(
            self.budget.city_line, cities=self.move.cities, special=plan.special, step=None, on=False
        )
        self.sketch = Orders(build=line).dump()
        if plan.error:
            raise plan.error
        before, after = len(me.cities), len(me.cities) + len(plan.houses)
        self.is_last = max(after, self.view.largest_network) >= self.view.end_cities
        if not self.is_last:
            self._order_run()
        self.button = self._button()
        self.spend(plan.price, *self._changes(before, after))
        if warning := self._warning(after):
            self.warnings.append(warning)
        elif not after:
            self.warnings.append(_("You have no city yet. Choose one on the map or in the list."))
        if not self.is_last and (note := plan.board_note(min(after, me.fuelled_capacity))):
            if note.is_warning:
                self.warnings.append(words.note(note))
            else:
                self.board_note = words.note(note)
        if (words_for := self.view.rules.special_house_words) and not plan.special:
            self.warnings += [_(words_for.unasked) for house in plan.houses if house.special]
        self.does_nothing = not plan.houses
        if self.does_nothing and me.capacity > before:
            self.doubt = self._doubt()

    @cached_property
    def _runs(self) -> dict[str, Run]:
        found = legal_runs(self.view, replace(self.me, cities=self.plan.network.cities))
        return {run_code(run): run for run in sorted(found, key=lambda run: -run.capacity)}

    @property
    def runs(self) -> list[tuple[str, str]]:
        """What the player can choose instead of the best run."""
        others = [(code, words.run(run.plants, run.fuel)) for code, run in self._runs.items()]
        return others if self.given.best_run else [(ASK, _("Ask me when everyone has built")), *others]

    @property
    def powered(self) -> int:
        return min(self.then.capacity if self.then else 0, len(self.plan.network.cities))

    @property
    def income(self) -> int:
        return self.plan.earnings(self.powered)

    @property
    def next_money(self) -> int:
        return self.plan.money_left + self.income + income_of(self.sale)

    @property
    def then_words(self) -> str:
        values = {
            "plants": listed(map(words.plant_name, self.then.plants if self.then else ())),
            "income": self.income,
        }
        return (
            _("Then run %(plants)s for %(income)d") if values["plants"] else _("Then earn %(income)d")
        ) % values

    def _order_run(self) -> None:
        choice = self.cleaned_data["run"]
        if choice == ASK and not self.given.best_run:
            later = [number for number in self.given.best_run_in if number > self.view.round]
            self.orders = {"run": None, "best_run_in": later or None} | self._sale_order
            return
        self.then = self._runs.get(choice) or best_run(
            self.view, replace(self.me, cities=self.plan.network.cities)
        )
        self.orders = Orders(run=RunPlan(self.view.round, self.then.plants, self.then.fuel)).dump()
        self.orders |= self._sale_order

    @property
    def _sale_order(self) -> Json:
        if not self.sale:
            return {}
        held = holding_back(self.given.hold_back_in, self.view.round, holds=self.sale.is_held_back)
        return {"hold_back_in": list(held) or None}

    def _button(self) -> str:
        count = len(self.plan.houses)
        values = {
            "cities": words.cities(count),
            "count": count,
            "price": self.plan.price,
            "powered": self.powered,
        }
        if not self.powered:
            return _("Build %(cities)s for %(price)d") % values if count else _("Build nothing")
        if count:
            return _("Build %(count)d for %(price)d, then power %(powered)d") % values
        return _("Build nothing, then power %(powered)d") % values

    def _changes(self, before: int, after: int) -> list[Change]:
        powered = [min(count, self.me.fuelled_capacity) for count in (before, after)]
        incomes = self.view.earnings(powered[0]), self.plan.earnings(powered[1])
        gain = Change(_("Powered"), *powered) if self.is_last else Change(_("Income"), *incomes)
        return [Change(_("Cities"), before, after), gain]

    def _doubt(self) -> Doubt | None:
        cheapest = min((*self.plan.others, *self.plan.specials), key=lambda row: row.price or 0, default=None)
        if not cheapest or (cheapest.price or 0) > self.view.money:
            return None
        wording = _("Build nothing? Your plants could power another city, and %(city)s costs %(price)d.")
        return Doubt(wording % {"city": cheapest.name, "price": cheapest.price}, _("Yes, build nothing"))

    def _warning(self, cities: int) -> str:
        view = self.view
        if max(cities, view.largest_network) >= view.end_cities:
            score = self._score(min(cities, self.me.fuelled_capacity))
            ended = view.largest_network >= view.end_cities
            return f"{_('This is your last turn.') if ended else _('This build ends the game.')} {score}"
        if foresight.starts_step_2(view, self.plan.houses) and not foresight.starts_step_2(view):
            return _("This build starts Step 2: once everyone has built, more slots open in the cities.")
        return self.end_in_sight([seat for seat in view.waiting if seat != self.seat])

    def _score(self, own: int) -> str:
        """A rival who has yet to build counts with all the cities that their fuel and the map allow."""
        rivals = [player for player in self.view.players if player is not self.me]
        so_far, at_most = max(map(_powered, rivals)), max(map(self._could_power, rivals))
        values = {"yours": own, "best": so_far, "most": at_most}
        if at_most == so_far:
            return _("You would power %(yours)d; the best of the others can power %(best)d.") % values
        wording = _(
            "You would power %(yours)d. The best of the others can power %(best)d so far, "
            "and one who has yet to build could reach %(most)d."
        )
        return wording % values

    def _could_power(self, rival: PlayerView) -> int:
        view, missing = self.view, rival.fuelled_capacity - len(rival.cities)
        if view.has_finished("building", rival.seat):
            return _powered(rival)
        totals = accumulate(
            house.price for house in cheapest_houses(view.rules, view.network_of(rival), missing)
        )
        return _powered(rival) + sum(rival.money is None or total <= rival.money for total in totals)


def _powered(player: PlayerView) -> int:
    return min(len(player.cities), player.fuelled_capacity)
