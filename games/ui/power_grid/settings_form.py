"""The host's choice of board, edition, regions and options."""

import math
import unicodedata
from functools import cached_property
from random import SystemRandom

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from games.engines.power_grid import Settings, power_grid
from games.engines.power_grid.boards import BOARDS
from games.engines.power_grid.editions import CLASSIC, EDITIONS
from games.engines.power_grid.phases.picking import outcomes
from games.engines.power_grid.rules import Rules
from games.engines.power_grid.setup import regions_from_code
from games.engines.power_grid.state import Options
from games.ui.errors import REASONS
from games.ui.lists import listed
from games.ui.power_grid import board_picker, drawing, regions, words
from games.ui.power_grid.special_rules import special_rules
from games.ui.protocol import Context, SettingsForm

FLUX = "flux_generator"
MOST_NAMED = 6  # boards, in the sentence on a random draw


class PowerGridSettingsForm(SettingsForm):
    template_name = "games/power_grid/settings.html"

    board = forms.ChoiceField(
        label=_("Board"),
        choices=[(key, _(board.name)) for key, board in BOARDS.items()],
        initial=next(iter(BOARDS)),
    )
    random_board = forms.BooleanField(
        label=_("A random board"), help_text=_("Tick the boards to draw it from."), required=False
    )
    among = forms.MultipleChoiceField(choices=[(key, key) for key in BOARDS], required=False)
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
    pick_regions = forms.BooleanField(
        label=_("Region draft"),
        help_text=_("Players see the market and the turn order, then pick the regions in turn."),
        required=False,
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
    # What the host chose, but the board shown does not offer. It comes back with a board that does.
    set_aside = forms.Field(required=False, widget=forms.MultipleHiddenInput)

    def settings(self, players: int) -> Settings:
        data = self.cleaned_data
        options = {name: data[name] for name in power_grid.options}
        if not options["pick_regions"]:  # so that other games' options read as they always have
            del options["pick_regions"]
        settings = Settings(
            board=data["board"],
            edition=data["edition"],
            players=players,
            options=options,
            regions=self._regions(),
            revision=power_grid.revision,
        )
        if data["random_board"]:
            settings = self._on_random_board(settings)
        power_grid.check(settings)
        return settings

    def get_context(self) -> Context:
        return {**super().get_context(), **self._board_context(), **self._regions_context()}

    def _on_random_board(self, settings: Settings) -> Settings:
        if settings.regions:
            raise ValidationError(_("Regions cannot be chosen for a random board. Leave them to the draw."))
        tables = (replace(settings, board=board) for board in self._among or BOARDS)
        if not (fitting := [table for table in tables if power_grid.allows(table)]):
            raise ValidationError(_none_fits())
        return SystemRandom().choice(fitting)

    def _board_context(self) -> Context:
        rules, is_random = self._rules, self._is_random
        picker = board_picker.context(self.played, self._edition)
        cards = picker["board_cards"]
        lacks = {} if is_random else self._not_offered(rules)
        shelf = self.data.get("shelf", "")
        return {
            **picker,
            "board_cards": [(card, self._misfit(card.rules) if is_random else "") for card in cards],
            "shelf": shelf if shelf in picker["shelves"] else "",
            "is_preset": not self.is_bound and "board" in self.initial,
            "is_random": is_random,
            "among": self._among,
            "pool": self._pool(cards),
            "kind": power_grid.key,
            "rules": rules,
            "rules_page": f"{rules.key}-{rules.edition.key}",
            "whole": _whole(rules),
            "edition": self._edition if is_random else rules.edition.key,
            "editions": [
                (key, _(edition.name), is_random or key in rules.editions)
                for key, edition in EDITIONS.items()
            ],
            "offers_flux": is_random or rules.offers_flux_generator,
            "wants_flux": self._wants_flux,
            "set_aside": list(lacks),
            "not_offered": [] if self.non_field_errors() else list(lacks.values()),
            "special_rules": [] if is_random else special_rules(rules, Options()),
        }

    def _regions_context(self) -> Context:
        rules, ticked = self._rules, self._ticked()
        needed = rules.region_count.get(self.players)
        playable = len(outcomes(rules, self.players)) if needed else 0
        is_fixed = playable == 1 and not self._is_random
        is_chosen = bool(ticked or self["region_code"].value())
        are_picked, places = self["pick_regions"].value(), _whole(rules).layout.regions
        summary, note = _("drawn at random"), ""
        if is_fixed:
            summary = _("the whole map")
            note = gettext("The whole map is in play, so there is nothing to pick.") if are_picked else ""
        elif is_chosen and not self._is_random:
            summary = _("chosen by you")
            is_news = are_picked and not self.non_field_errors()
            note = gettext(REASONS["regions_chosen_and_picked"]) if is_news else ""
        elif are_picked:
            summary = _("picked by the players")
        return {
            "regions_summary": summary,
            "regions_note": note,
            "host_may_choose": not self._is_random and (is_chosen or not (is_fixed or are_picked)),
            "ground": drawing.ground(rules.map, ticked or rules.map.region_ids),
            "ticked": ticked,
            "regions": [
                {
                    "id": region,
                    "value": f"{rules.key}/{region}",
                    "name": regions.name_of(region),
                    "note": _about_region(rules, region),
                    "at": places[region],
                }
                for region in rules.map.region_ids
            ],
            "needed": needed,
            "any_regions_do": needed and playable == math.comb(len(rules.map.regions), needed),
        }

    @property
    def _is_random(self) -> bool:
        return bool(self["random_board"].value())

    @property
    def _among(self) -> list[str]:
        return [board for board in BOARDS if board in (self["among"].value() or ())]

    @cached_property
    def _edition(self) -> str:
        """The one that the host wants, whether or not the board offers it."""
        wishes = (*(self["set_aside"].value() or ()), self["edition"].value())
        return next((wish for wish in wishes if wish in EDITIONS), CLASSIC.key)

    @cached_property
    def _wants_flux(self) -> bool:
        return bool(self[FLUX].value()) or FLUX in (self["set_aside"].value() or ())

    @cached_property
    def _rules(self) -> Rules:
        board = self["board"].value()
        return board_picker.rules_on(board if board in BOARDS else next(iter(BOARDS)), self._edition)

    def _not_offered(self, rules: Rules) -> dict[str, str]:
        """A sentence for each of the host's wishes that this board cannot meet."""
        names, lacks = {"board": _(rules.name), "edition": _(rules.edition.name)}, {}
        if self._edition not in rules.editions:
            lacks[self._edition] = gettext("%(board)s is played in the %(edition)s edition only.") % names
        if self._wants_flux and not rules.offers_flux_generator:
            lacks[FLUX] = gettext("%(board)s is played without the Flux Generator.") % names
        return lacks

    def _misfit(self, rules: Rules) -> str:
        if self._edition not in rules.editions:
            return gettext("%(edition)s only") % {"edition": _(rules.edition.name)}
        return gettext("No Flux Generator") if self._not_offered(rules) else ""

    def _pool(self, cards: list[board_picker.BoardCard]) -> str:
        """What a random board is drawn from."""
        among = self._among or BOARDS
        names = [card.name for card in cards if card.rules.key in among and not self._misfit(card.rules)]
        if not names:
            return _none_fits()
        if len(names) <= MOST_NAMED:
            return gettext("Drawn as you open the table, from: %(boards)s.") % {"boards": listed(names)}
        return ngettext(
            "Drawn as you open the table, from the %(count)d board that fits your settings.",
            "Drawn as you open the table, from the %(count)d boards that fit your settings.",
            len(names),
        ) % {"count": len(names)}

    def _ticked(self) -> tuple[str, ...]:
        """Each tick names its board, so that a change of board starts afresh."""
        rules, ticks = self._rules, self["regions"].value() or ()
        return tuple(region for region in rules.map.region_ids if f"{rules.key}/{region}" in ticks)

    def _regions(self) -> tuple[str, ...]:
        typed = unicodedata.normalize("NFKC", self.cleaned_data["region_code"]).lower().removeprefix("setmap")
        code = "".join(letter for letter in typed if letter not in " \t,-")
        if not code:
            return self._ticked()
        coded = regions_from_code(self._rules.map, code)
        if self._ticked() not in ((), coded):
            raise ValidationError(_("The code and the ticked regions differ. Use one or the other."))
        return coded


def _none_fits() -> str:
    return gettext(
        "None of the ticked boards fits your settings. Tick another, or change the edition or the options."
    )


def _about_region(rules: Rules, region: str) -> str:
    plants = listed(words.plant_name(plant.number) for plant in regions.plants_brought(rules, region))
    brings = gettext("Brings its own plants %(plants)s.") % {"plants": plants} if plants else ""
    note = rules.region_note(region)
    return f"{brings} {gettext(note) if note else ''}".strip()


def _whole(rules: Rules) -> drawing.Ground:
    return drawing.ground(rules.map, rules.map.region_ids)
