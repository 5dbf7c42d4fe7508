from collections.abc import Iterable
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.engines.power_grid import Fuel, IllegalMove, View
from games.engines.power_grid.plants import Number
from games.ui.power_grid import errors, words
from games.ui.turn import Change, Turn

LAST_BUILD_CITIES = 4  # that a leader often builds in the last round
MAX_AMOUNT = 99_999


def plant_number(text: str) -> Number:
    return int(text) if text.isdecimal() else float(text)


def plant_field() -> forms.TypedChoiceField:
    """An optional plant. `offer_plants` gives it its choices."""
    return forms.TypedChoiceField(coerce=plant_number, required=False, empty_value=None)


def offer_plants(form: forms.Form, view: View, name: str = "plant") -> None:
    """Let a field accept the numbers of this game's cards."""
    field = form.fields[name]
    assert isinstance(field, forms.ChoiceField)
    field.choices = [(str(number), str(number)) for number in view.cards]


def amount_field(*, required: bool) -> forms.IntegerField:
    message = _("Enter a whole number from 0 to 99,999.")
    messages = dict.fromkeys(("required", "invalid", "min_value", "max_value"), message)
    return forms.IntegerField(min_value=0, max_value=MAX_AMOUNT, required=required, error_messages=messages)


def reset_bid(draft: QueryDict, view: View) -> None:
    """A bid belongs to the plant for which it was typed; another plant starts at its minimum."""
    plant = next((number for number in view.cards if str(number) == draft.get("plant")), None)
    if plant and draft.get("bid_for") != draft["plant"]:
        draft["bid"] = str(view.for_sale.get(plant, view.cards[plant].minimum_bid))


def fuel_code(fuel: Fuel) -> str:
    """An amount of fuel as one form value."""
    return "-".join(map(str, fuel))


class FuelField(forms.RegexField):
    def __init__(self) -> None:
        super().__init__(r"^[0-9]{1,2}(-[0-9]{1,2}){3}\Z", required=False)

    def clean(self, value: Any) -> Fuel | None:
        code = super().clean(value)
        return Fuel(*map(int, code.split("-"))) if code else None


class PowerGridTurn(Turn):
    def __init__(self, view: View, entered: QueryDict | None) -> None:
        self.view = view
        self.me = view.me
        self.seat = view.me.seat
        draft = QueryDict(mutable=True) if entered is None else entered.copy()
        self.suggest(draft, fresh=entered is None)
        super().__init__(draft)

    def suggest(self, draft: QueryDict, *, fresh: bool) -> None:
        """Fill in what the player has not chosen."""

    def compose(self) -> None:
        """Set the move and what is shown of it. `IllegalMove` becomes the draft's problem."""
        raise NotImplementedError

    def clean(self) -> None:
        if not self.errors:
            try:
                self.compose()
            except IllegalMove as error:
                raise ValidationError(errors.explain(error)) from None

    def end_in_sight(self, builders: Iterable[int]) -> str:
        """A warning if one of these seats is close enough to end the game in this round."""
        gap = self.view.end_cities - max(
            (len(self.view.players[seat].cities) for seat in builders), default=0
        )
        warning = gettext("This may be the last round: a rival is %(cities)s from ending the game.")
        return warning % {"cities": words.cities(gap)} if gap <= LAST_BUILD_CITIES else ""

    def spend(self, price: int, *changes: Change) -> None:
        money = self.view.money
        self.changes = [Change(_("Elektro"), money, money - price), *changes]
        if price > money:
            raise IllegalMove("too_dear", price=price, money=money)
