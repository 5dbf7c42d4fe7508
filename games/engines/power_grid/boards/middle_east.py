from collections.abc import Sequence
from random import Random
from typing import Any, Literal

from msgspec.structs import replace

from games.engines.power_grid import plant_market
from games.engines.power_grid.boards.tabled import Tabled
from games.engines.power_grid.deck import plants_among, shuffled
from games.engines.power_grid.fuel_market import FuelMarket, FuelNote, FuelPrices, Spaces, prices_on
from games.engines.power_grid.plants import STEP_3, Number, Plant
from games.engines.power_grid.redeal import reordered
from games.engines.power_grid.state import Facts, Setup, State
from games.engines.power_grid.working_copy import WorkingCopy
from games.engines.protocol import Json, gettext_noop

LATE_FUELS = ("garbage", "uranium")
NEVER_SOLD_EARLY = (6, 11, 14)


class MiddleEastFacts(Facts, frozen=True):
    # The Step 3 card's first coming: it stands in the market, makes its changes, and has brought Step 2.
    card: Literal["unseen", "standing", "leaving", "gone"] = "unseen"
    buried: tuple[Number, ...] = ()  # since the last shuffle
    oil_gap: int = 0  # the spaces that stay empty at the dear end of the oil row


class MiddleEast(Tabled):
    key = "middle-east"
    name = gettext_noop("Middle East")
    tagline = gettext_noop("Oil in plenty")
    summary = gettext_noop("Oil gushes at first. Garbage and uranium must wait for Step 2.")
    special_phases = ("auction", "fuel")
    facts_type = MiddleEastFacts
    record_keys = ("second_reshuffle",)
    step_2_cities = {}  # ME2
    makes_up_step_2 = False
    wordings = {
        "too_early": gettext_noop("Plant %(plant)s left the market: its kind is not sold in Step 1"),
        "step_2_card": gettext_noop("The Step 3 card was drawn for the first time: it brings Step 2"),
        "oil_slid": gettext_noop("The supply was %(count)s oil short, so oil got cheaper"),
    }

    def notes(self) -> list[str]:
        return [
            gettext_noop(
                "In Step 1, no garbage or uranium plant comes up for sale: 6, 11 and 14 leave the game, and "
                "the others go under the deck."
            ),
            gettext_noop(
                "No network starts Step 2. The Step 3 card does, when it is first drawn; it then goes back "
                "under the deck, and the two lowest plants are replaced."
            ),
            gettext_noop("In Step 2, two plants go under the deck at the end of each round."),
            gettext_noop(
                "For each oil token that the supply lacks, the dearest one on the market moves to the cheap "
                "end."
            ),
        ]

    def position(self, state: State) -> Json:
        return {"oil_prices": list(self.fuel_prices(state)["oil"])}

    def finish_deal(self, setup: Setup, chance: Random) -> Setup:
        return replace(setup, second_reshuffle=tuple(shuffled(self.plant_cards, chance)))

    def redeal(self, setup: Setup, state: State, chance: Random) -> Setup:
        facts = _facts(state)
        undrawn = [card for card in state.deck if card not in facts.buried]
        if facts.card == "unseen":
            setup = super().redeal(setup, state, chance)
        elif self.coming_step(state) < 3:
            setup = replace(setup, reshuffle=reordered(setup.reshuffle, undrawn, self, chance))
        else:
            return replace(setup, second_reshuffle=reordered(setup.second_reshuffle, undrawn, self, chance))
        return self.finish_deal(setup, chance)

    def known_in_deck(self, state: State) -> tuple[Number, ...]:
        facts = _facts(state)
        return plants_among(facts.buried if facts.card == "unseen" else state.deck)

    # ME1

    def after_setup(self, game: WorkingCopy) -> None:
        self.after_draw(game)

    def after_draw(self, game: WorkingCopy) -> None:
        state, cards = game.state, game.cards
        if _facts(state).card == "gone":
            return
        late = [plant for plant in state.market[: self.plants_for_sale] if cards[plant].fuel in LATE_FUELS]
        if late and any(cards[plant].fuel not in LATE_FUELS for plant in plants_among(state.deck)):
            if late[0] in NEVER_SOLD_EARLY:
                plant_market.remove(game, late[0], "too_early")
            else:
                _bury(game, late[0])
            plant_market.draw(game)

    def is_withheld(self, facts: Facts, plant: Plant) -> bool:
        return plant.fuel in LATE_FUELS and MiddleEastFacts.of(facts).card != "gone"

    # ME2, ME3

    def step_of_card(self, facts: Facts) -> int:
        return 2 if MiddleEastFacts.of(facts).card == "unseen" else 3

    def coming_step(self, state: State) -> int:
        return max(super().coming_step(state), 1 if _facts(state).card == "unseen" else 2)

    def draw_step_3_card(self, game: WorkingCopy) -> None:
        state = game.state
        _note(game, buried=())
        if _facts(state).card != "unseen":
            state.reshuffle = state.second_reshuffle
            super().draw_step_3_card(game)
            return
        plant_market.shuffle_deck(game)
        _note(game, card="standing")
        game.tell("step_2_card")
        if state.phase != "auction":
            _send_card_back(game)

    def after_auction(self, game: WorkingCopy) -> None:
        super().after_auction(game)
        if _facts(game.state).card == "standing":
            _send_card_back(game)

    def after_phase(self, game: WorkingCopy) -> None:
        state = game.state
        if state.step == 1 and _facts(state).card == "gone" and not state.result:
            game.start_step(2)

    def renew_market(self, game: WorkingCopy) -> None:
        for _time in range(game.state.step):
            for plant in game.state.market[-1:]:
                _bury(game, plant)
                plant_market.draw(game)

    # ME4

    def fuel_prices(self, state: State) -> FuelPrices:
        return prices_on(self._spaces(state), state.fuel)

    def fuel_markets(self, state: State, cities: Sequence[str]) -> tuple[FuelMarket, ...]:
        (market,) = super().fuel_markets(state, cities)
        return (market._replace(spaces=self._spaces(state)),)

    def fuel_notes(self, facts: Facts, step: int, cities: Sequence[str]) -> tuple[FuelNote, ...]:
        if MiddleEastFacts.of(facts).oil_gap:
            return (
                FuelNote(gettext_noop("The supply lacked oil, so the row has slid to the cheap end."), "oil"),
            )
        return (FuelNote(gettext_noop("If the supply lacks oil, the row slides to the cheap end."), "oil"),)

    def _spaces(self, state: State) -> Spaces:
        """The oil row loses a space at the dear end for each that it gains at the lowest price."""
        row, gap = self.fuel_spaces["oil"], _facts(state).oil_gap
        return {**self.fuel_spaces, "oil": (row[:1] * gap + row)[: len(row)]}

    def refill_fuel(self, game: WorkingCopy) -> None:
        state = game.state
        gap = _facts(state).oil_gap if state.fuel.oil else 0
        lacking = max(0, self.resupply(state, state.step).oil - state.supply.oil)
        super().refill_fuel(game)
        if lacking and state.fuel.oil:
            gap = min(gap + lacking, len(self.fuel_spaces["oil"]))
            game.tell("oil_slid", count=lacking)
        _note(game, oil_gap=gap)


def _facts(state: State) -> MiddleEastFacts:
    return MiddleEastFacts.of(state.facts)


def _note(game: WorkingCopy, **changes: Any) -> None:
    game.state.facts = replace(_facts(game.state), **changes)


def _bury(game: WorkingCopy, plant: Number) -> None:
    plant_market.bury(game, plant)
    _note(game, buried=(*_facts(game.state).buried, plant))


def _send_card_back(game: WorkingCopy) -> None:
    _note(game, card="leaving")
    if not game.blind:  # or it would be drawn at once, from a deck that is not known
        game.state.deck += (STEP_3,)
    plant_market.draw(game)
    _note(game, card="gone")
    plant_market.replace_lowest(game, "step_2")
    plant_market.replace_lowest(game, "step_2")
