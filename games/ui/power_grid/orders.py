"""The orders that are given outside the planner, read from their forms."""

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext as _

from games.engines.power_grid import View
from games.engines.power_grid.plan import Maximum, Orders
from games.engines.protocol import Json
from games.ui.power_grid.cards import why_barred
from games.ui.power_grid.fields import amount_field, offer_plants, plant_field
from games.ui.power_grid.turns.auction import check_limit


class MaximumForm(forms.Form):
    """It names its round and its plant, so that a late one lapses."""

    round = forms.IntegerField(min_value=1, max_value=9999)
    plant = plant_field()
    limit = amount_field(required=False)

    def __init__(self, view: View, data: QueryDict) -> None:
        super().__init__(data)
        offer_plants(self, view)


def read_order(view: View, data: QueryDict) -> Json:
    """The change that a form asks for. Raises `ValidationError`."""
    if (kind := data.get("withdraw")) in Orders.__struct_fields__:
        # Or a second take-back would bring the withdrawn cities back.
        return {kind: None} | ({"next_build": None} if kind == "build" else {})
    if (order := data.get("order")) == "best_run":
        return Orders(best_run=True).dump()
    if order not in ("maximum", "out"):
        raise ValidationError(_("There is no such order."))
    form = MaximumForm(view, data)
    if not form.is_valid():
        raise ValidationError(str(next(iter(form.errors.values()))[0]))
    plant, limit = form.cleaned_data["plant"], 0 if order == "out" else form.cleaned_data["limit"]
    if limit is None:
        raise ValidationError(_("Enter the most that you will pay."))
    if order == "maximum" and view.auction and view.auction.plant == plant:
        if reason := why_barred(view, plant):
            raise ValidationError(reason)
        check_limit(view, limit, least=view.auction.bid + 1)
    return Orders(maximum=Maximum(form.cleaned_data["round"], plant or 0, limit)).dump()
