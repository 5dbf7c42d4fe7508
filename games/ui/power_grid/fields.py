"""Form fields for plants, amounts, fuel and cities."""

from typing import Any, get_args

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.engines.power_grid import Fuel, View
from games.engines.power_grid.plan import Asks
from games.engines.power_grid.plants import Number

MAX_AMOUNT = 99_999
NO_SUCH_PLANT = {"invalid_choice": gettext_lazy("There is no such plant in this game.")}


def plant_number(text: str) -> Number:
    return int(text) if text.isdecimal() else float(text)


def plant_field() -> forms.TypedChoiceField:
    """An optional plant. `offer_plants` gives it its choices, as it does for the next."""
    return forms.TypedChoiceField(
        coerce=plant_number, required=False, empty_value=None, error_messages=NO_SUCH_PLANT
    )


def plants_field() -> forms.TypedMultipleChoiceField:
    return forms.TypedMultipleChoiceField(coerce=plant_number, required=False, error_messages=NO_SUCH_PLANT)


def offer_plants(form: forms.Form, view: View, name: str = "plant") -> None:
    """Let a field accept the numbers of this game's cards."""
    field = form.fields[name]
    assert isinstance(field, forms.ChoiceField)
    field.choices = [(str(number), str(number)) for number in view.cards]


def amount_field(*, required: bool) -> forms.IntegerField:
    message = gettext_lazy("Enter a whole number from 0 to 99,999.")
    messages = dict.fromkeys(("required", "invalid", "min_value", "max_value"), message)
    return forms.IntegerField(min_value=0, max_value=MAX_AMOUNT, required=required, error_messages=messages)


def asks_field() -> forms.TypedChoiceField:
    messages = {"invalid_choice": gettext_lazy("Choose when you want to be asked again.")}
    choices = [(each, each) for each in get_args(Asks)]
    return forms.TypedChoiceField(
        choices=choices, required=False, empty_value="if_unmet", error_messages=messages
    )


def add_market_field(form: forms.Form, view: View) -> None:
    form.fields["market"] = forms.TypedChoiceField(
        choices=[(market.key, market.name) for market in view.fuel_markets if market.key],
        required=False,
        empty_value=None,
        error_messages={"invalid_choice": _("There is no such fuel market on this board.")},
    )


def fuel_code(fuel: Fuel) -> str:
    """An amount of fuel as one form value."""
    return "-".join(map(str, fuel))


class FuelField(forms.RegexField):
    def __init__(self) -> None:
        super().__init__(r"^[0-9]{1,2}(-[0-9]{1,2}){3}\Z", required=False)

    def clean(self, value: Any) -> Fuel | None:
        code = super().clean(value)
        return Fuel(*map(int, code.split("-"))) if code else None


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
