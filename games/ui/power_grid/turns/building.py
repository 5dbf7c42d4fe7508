from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from games.engines.power_grid import Build, View
from games.ui.power_grid import words
from games.ui.power_grid.plans import BuildPlan
from games.ui.power_grid.turns.base import PowerGridTurn
from games.ui.turn import Change, Doubt


def add_city_fields(form: forms.Form, view: View) -> None:
    cities = [(city.id, city.name) for city in view.rules.map.cities.values()]
    messages = {"invalid_choice": _("There is no such city on this map.")}
    form.fields["cities"] = forms.MultipleChoiceField(choices=cities, required=False, error_messages=messages)
    form.fields["special"] = forms.ChoiceField(choices=cities, required=False, error_messages=messages)


def settle_special(draft: QueryDict) -> None:
    """A city that came into a build as the special house leaves with that choice, and the reverse."""
    special, cities = draft.get("special", ""), draft.getlist("cities")
    was, brought = draft.get("special_was"), draft.get("special_brought")
    if special and special == was:
        if special not in cities:  # unticked
            draft["special"] = draft["special_brought"] = ""
        return
    draft.setlist("cities", [city for city in cities if city != brought])
    draft["special_brought"] = "" if special in cities else special


def plan_from(form: forms.Form, view: View, spent: int = 0) -> BuildPlan:
    return BuildPlan(
        view, form.cleaned_data.get("cities", ()), form.cleaned_data.get("special") or None, spent
    )


class BuildTurn(PowerGridTurn):
    key = "build"

    plan: BuildPlan

    def __init__(self, view: View, entered: QueryDict | None) -> None:
        super().__init__(view, entered)
        add_city_fields(self, view)
        self.button = _("Build")

    def suggest(self, draft: QueryDict, *, fresh: bool) -> None:
        settle_special(draft)

    def clean(self) -> None:
        self.plan = plan_from(self, self.view)
        super().clean()

    def compose(self) -> None:
        plan, me, income = self.plan, self.me, self.view.rules.income
        self.move = Build(self.seat, tuple(plan.cities), plan.special)
        if plan.error:
            raise plan.error
        wording = _("Build %(cities)s for %(price)d") if plan.houses else _("Build nothing")
        self.button = wording % {"cities": words.cities(len(plan.houses)), "price": plan.price}
        before, after = len(me.cities), len(me.cities) + len(plan.houses)
        powered = [min(count, me.fuelled_capacity) for count in (before, after)]
        is_last = max(after, self.view.largest_network) >= self.view.end_cities
        gain = Change(_("Powered"), *powered) if is_last else Change(_("Income"), *map(income, powered))
        self.spend(plan.price, Change(_("Cities"), before, after), gain)
        if warning := self._warning(after):
            self.warnings.append(warning)
        elif not after:
            self.warnings.append(_("You have no city yet. Choose one on the map or in the list."))
        if (words_for := self.view.rules.special_house_words) and not plan.special:
            self.warnings += [_(words_for.unasked) for house in plan.houses if house.special]
        self.does_nothing = not plan.houses
        if self.does_nothing and me.capacity > before:
            self.doubt = self._doubt()

    def _doubt(self) -> Doubt | None:
        cheapest = min((*self.plan.others, *self.plan.specials), key=lambda row: row.price or 0, default=None)
        if not cheapest or (cheapest.price or 0) > self.view.money:
            return None
        wording = _("Build nothing? Your plants could power another city, and %(city)s costs %(price)d.")
        return Doubt(wording % {"city": cheapest.name, "price": cheapest.price}, _("Yes, build nothing"))

    def _warning(self, cities: int) -> str:
        view = self.view
        if max(cities, view.largest_network) >= view.end_cities:
            rivals = (player for player in view.players if player is not self.me)
            powered = {
                "yours": min(cities, self.me.fuelled_capacity),
                "best": max(min(len(rival.cities), rival.fuelled_capacity) for rival in rivals),
            }
            score = (
                _("You would power %(yours)d; the best of the others can power %(best)d so far.") % powered
            )
            ended = view.largest_network >= view.end_cities
            return f"{_('This is your last turn.') if ended else _('This build ends the game.')} {score}"
        if view.step == 1 and cities >= view.step_2_cities > view.largest_network:
            return _("This build starts Step 2: once everyone has built, more slots open in the cities.")
        return self.end_in_sight([seat for seat in view.waiting if seat != self.seat])
