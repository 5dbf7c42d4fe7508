from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from games.engines.power_grid import Fuel, IllegalMove, Power, View, following
from games.engines.power_grid.advice import best_run, fuel_worth
from games.engines.power_grid.choices import PowerChoices
from games.engines.power_grid.fuel import NO_FUEL
from games.engines.power_grid.phases.power import check_run
from games.engines.power_grid.storage import runs
from games.ui.power_grid import words
from games.ui.power_grid.cards import owned_cards
from games.ui.power_grid.fields import FuelField, fuel_code, offer_plants, plants_field
from games.ui.power_grid.sales import Sale, income_of
from games.ui.power_grid.turns.base import PowerGridTurn
from games.ui.turn import Change, Circumstances


class PowerTurn(PowerGridTurn):
    key = "power"

    plants = plants_field()
    mix = FuelField()
    hold_back = forms.BooleanField(required=False)

    def __init__(self, view: View, entered: QueryDict | None, circumstances: Circumstances) -> None:
        assert isinstance(view.choices, PowerChoices)
        # With those that the board forbids, which are refused with their reason.
        self.runs = runs(view.cards, view.me.plants, view.me.fuel, pooled=view.options.pooled_fuel)
        self.best = best_run(view)
        super().__init__(view, entered, circumstances)
        offer_plants(self, view, "plants")
        fuelled = {plant for run in self.runs for plant in run.plants}
        owned = owned_cards(view.cards, view.me)
        self.cards = [(card, card.plant.number in fuelled) for card in owned if card.plant.powers]
        self.sale = Sale.of(view, view.me.plants, is_held_back=bool(self.data.get("hold_back")))
        self.button = _("Power")

    def suggest(self, draft: QueryDict, *, fresh: bool) -> None:
        if fresh:
            draft.setlist("plants", [str(plant) for plant in self.best.plants])
            draft["hold_back"] = "" if following.sells(self.view, self.given) else "on"
        self.running = sorted(draft.getlist("plants"))
        mixes = (run.fuel for run in self.runs if sorted(map(str, run.plants)) == self.running)
        self._mixes: list[Fuel] = sorted(mixes, key=lambda mix: fuel_worth(self.view.fuel_prices, mix))
        if draft.get("mix_for") != " ".join(self.running) or not draft.get("mix"):
            draft["mix"] = fuel_code(self._mixes[0] if self._mixes else NO_FUEL)

    @property
    def mixes(self) -> list[tuple[str, str]]:
        """What the chosen plants can burn, the cheapest to replace first."""
        return [(fuel_code(mix), words.amounts(mix.counts())) for mix in self._mixes]

    def compose(self) -> None:
        me, view = self.me, self.view
        sell = not (self.sale and self.sale.is_held_back)
        self.move = Power(
            self.seat, tuple(sorted(self.cleaned_data["plants"])), self.cleaned_data["mix"], sell
        )
        check_run(view.cards, me.plants, me.fuel, self.move, pooled=view.options.pooled_fuel)
        powered, most = (
            min(view.cards.capacity(run.plants), len(me.cities)) for run in (self.move, self.best)
        )
        if powered < most and view.rules.must_power_most:
            raise IllegalMove("must_power_most", count=most)
        income = view.earnings(powered) + income_of(self.sale)
        wording = _("Power %(cities)s, earn %(income)d") if powered else _("Power nothing, earn %(income)d")
        self.button = wording % {"cities": words.cities(powered), "income": income}
        self.does_nothing = not (powered or income_of(self.sale))
        self.spend(-income, Change(_("Fuel stored"), me.fuel.total, me.fuel.total - self.move.fuel.total))
        if powered < most:
            warning = _("You could power %(cities)s and earn %(income)d.")
            self.warnings.append(
                warning % {"cities": words.cities(most), "income": view.earnings(most) + income_of(self.sale)}
            )
        if (
            note := view.rules.build_note(view.facts, view.facts, powered, len(me.cities))
        ) and note.is_warning:
            self.warnings.append(words.note(note))
