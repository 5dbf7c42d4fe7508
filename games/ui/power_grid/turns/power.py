from django.http import QueryDict
from django.utils.translation import gettext as _

from games.engines.power_grid import Fuel, Power, View
from games.engines.power_grid.advice import best_run, fuel_worth
from games.engines.power_grid.choices import PowerChoices
from games.engines.power_grid.fuel import NO_FUEL
from games.engines.power_grid.phases.power import check_run
from games.ui.power_grid import words
from games.ui.power_grid.cards import owned_cards
from games.ui.power_grid.fields import FuelField, fuel_code, offer_plants, plants_field
from games.ui.power_grid.turns.base import PowerGridTurn
from games.ui.turn import Change, Circumstances


class PowerTurn(PowerGridTurn):
    key = "power"

    plants = plants_field()
    mix = FuelField()

    def __init__(self, view: View, entered: QueryDict | None, circumstances: Circumstances) -> None:
        assert isinstance(view.choices, PowerChoices)
        self.runs = view.choices.runs
        self.best = best_run(view)
        super().__init__(view, entered, circumstances)
        offer_plants(self, view, "plants")
        fuelled = {plant for run in self.runs for plant in run.plants}
        self.cards = [(card, card.plant.number in fuelled) for card in owned_cards(view.cards, view.me)]
        self.button = _("Power")

    def suggest(self, draft: QueryDict, *, fresh: bool) -> None:
        if fresh:
            draft.setlist("plants", [str(plant) for plant in self.best.plants])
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
        self.move = Power(self.seat, tuple(sorted(self.cleaned_data["plants"])), self.cleaned_data["mix"])
        check_run(view.cards, me.plants, me.fuel, self.move, pooled=view.options.pooled_fuel)
        powered, most = (
            min(view.cards.capacity(run.plants), len(me.cities)) for run in (self.move, self.best)
        )
        income = view.rules.income(powered)
        wording = _("Power %(cities)s, earn %(income)d") if powered else _("Power nothing, earn %(income)d")
        self.button = wording % {"cities": words.cities(powered), "income": income}
        self.does_nothing = not powered
        self.spend(-income, Change(_("Fuel stored"), me.fuel.total, me.fuel.total - self.move.fuel.total))
        if powered < most:
            warning = _("You could power %(cities)s and earn %(income)d.")
            self.warnings.append(warning % {"cities": words.cities(most), "income": view.rules.income(most)})
