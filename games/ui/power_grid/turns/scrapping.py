from dataclasses import dataclass

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from games.engines.power_grid import Fuel, Scrap, View
from games.engines.power_grid.choices import ScrapChoices
from games.ui.power_grid import words
from games.ui.power_grid.cards import Card, owned_cards
from games.ui.power_grid.fields import (
    fuel_code,
)
from games.ui.power_grid.planner.budget import Budget
from games.ui.power_grid.turns.base import PowerGridTurn
from games.ui.turn import Change, Circumstances


@dataclass(frozen=True)
class ScrapOption:
    card: Card
    drop: Fuel

    @property
    def value(self) -> str:
        return f"{self.card.number}/{fuel_code(self.drop)}"

    @property
    def lost(self) -> str:
        return words.amounts(self.drop.counts())


class ScrapTurn(PowerGridTurn):
    key = "scrap"

    scrap = forms.CharField()

    def __init__(self, view: View, entered: QueryDict | None, circumstances: Circumstances) -> None:
        assert isinstance(view.choices, ScrapChoices)
        drops = view.choices.drops
        self.options = [
            ScrapOption(card, drop)
            for card in owned_cards(view.cards, view.me)
            for drop in drops.get(card.plant.number, ())
        ]
        super().__init__(view, entered, circumstances)

    def suggest(self, draft: QueryDict, *, fresh: bool) -> None:
        if all(option.value != draft.get("scrap") for option in self.options):
            planned = self.budget.scrap, self.budget.lost
            draft["scrap"] = next(
                option.value for option in self.options if (option.card.plant.number, option.drop) == planned
            )

    def compose(self) -> None:
        chosen = next(option for option in self.options if option.value == self.cleaned_data["scrap"])
        card, drop = chosen.card, chosen.drop
        self.move = Scrap(self.seat, card.plant.number, drop)
        self.budget = Budget(self.view, self.given, scrap=card.plant.number)
        self.button = _("Scrap plant %(plant)s") % {"plant": card.name}
        self.changes = [
            Change(_("Capacity"), self.me.capacity, self.me.capacity - card.plant.powers),
            Change(_("Fuel stored"), self.me.fuel.total, self.me.fuel.total - drop.total),
        ]
