"""The host's choice of board, edition, regions and options."""

import unicodedata

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.engines.power_grid import Settings, power_grid
from games.engines.power_grid.boards import BOARDS, latest_rules
from games.engines.power_grid.editions import CLASSIC, EDITIONS
from games.engines.power_grid.rules import Rules
from games.engines.power_grid.setup import regions_from_code
from games.engines.power_grid.state import Options
from games.ui.power_grid import drawing
from games.ui.power_grid.special_rules import special_rules
from games.ui.protocol import Context, SettingsForm

COMPASS = {
    "centre": _("Centre"),
    "east": _("East"),
    "east-siberia": _("East Siberia"),
    "far-south": _("Far south"),
    "north": _("North"),
    "north-centre": _("North centre"),
    "north-east": _("North-east"),
    "north-west": _("North-west"),
    "south": _("South"),
    "south-east": _("South-east"),
    "south-west": _("South-west"),
    "urals": pgettext_lazy("region", "Urals"),
    "west": _("West"),
    "west-siberia": _("West Siberia"),
}


class PowerGridSettingsForm(SettingsForm):
    template_name = "games/power_grid/settings.html"

    board = forms.ChoiceField(
        label=_("Board"),
        choices=[(key, _(board.name)) for key, board in BOARDS.items()],
        initial=next(iter(BOARDS)),
    )
    edition = forms.ChoiceField(
        label=_("Edition"),
        choices=[(key, _(edition.name)) for key, edition in EDITIONS.items()],
        initial=CLASSIC.key,
        widget=forms.RadioSelect,
    )
    regions = forms.Field(required=False, widget=forms.CheckboxSelectMultiple)
    region_code = forms.CharField(
        label=_("Or type a setmap code"),
        required=False,
        max_length=40,
        widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off"}),
        help_text=_("A digit for each region, in the order of the list: 1 is in play. For example 101100."),
    )
    bidding = forms.ChoiceField(
        label=_("Bidding"),
        choices=[("clockwise", _("Clockwise")), ("turn_order", _("In turn order"))],
        initial="clockwise",
        widget=forms.RadioSelect,
    )
    open_money = forms.BooleanField(
        label=_("Open money"), help_text=_("Everyone sees everyone’s cash."), required=False
    )
    flux_generator = forms.BooleanField(
        label=_("Flux Generator"),
        help_text=_("An extra plant that burns any 3 fuel and powers 6."),
        required=False,
    )
    pooled_fuel = forms.BooleanField(
        label=_("Pooled fuel"),
        help_text=_("A house rule: it does not matter which plant your fuel lies on."),
        required=False,
    )

    def settings(self, players: int) -> Settings:
        data = self.cleaned_data
        settings = Settings(
            board=data["board"],
            edition=data["edition"],
            players=players,
            options={name: data[name] for name in power_grid.options},
            regions=self._regions(),
            revision=power_grid.revision,
        )
        power_grid.check(settings)
        return settings

    def get_context(self) -> Context:
        rules = self._rules()
        ticked, places = self._ticked(), _whole(rules).layout.regions
        return {
            **super().get_context(),
            "boards": [
                (board, _whole(board)) for board in (latest_rules(key, rules.edition.key) for key in BOARDS)
            ],
            "rules": rules,
            "special_rules": special_rules(rules, Options()),
            "ground": drawing.ground(rules.map, ticked or rules.map.region_ids),
            "ticked": ticked,
            "regions": [
                {
                    "id": region,
                    "value": f"{rules.key}/{region}",
                    "name": COMPASS.get(region, region),
                    "at": places[region],
                }
                for region in rules.map.region_ids
            ],
            "needed": rules.region_count.get(self.players),
        }

    def _rules(self) -> Rules:
        board, edition = self["board"].value(), self["edition"].value()
        return latest_rules(
            board if board in BOARDS else next(iter(BOARDS)), edition if edition in EDITIONS else CLASSIC.key
        )

    def _ticked(self) -> tuple[str, ...]:
        """Each tick names its board, so that a change of board starts afresh."""
        rules, ticks = self._rules(), self["regions"].value() or ()
        return tuple(region for region in rules.map.region_ids if f"{rules.key}/{region}" in ticks)

    def _regions(self) -> tuple[str, ...]:
        typed = unicodedata.normalize("NFKC", self.cleaned_data["region_code"]).lower().removeprefix("setmap")
        code = "".join(letter for letter in typed if letter not in " \t,-")
        if not code:
            return self._ticked()
        regions = regions_from_code(self._rules().map, code)
        if self._ticked() not in ((), regions):
            raise ValidationError(_("The code and the ticked regions differ. Use one or the other."))
        return regions


def _whole(rules: Rules) -> drawing.Ground:
    return drawing.ground(rules.map, rules.map.region_ids)
