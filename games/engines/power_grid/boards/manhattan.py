from random import Random

import msgspec
from msgspec.structs import replace

from games.engines.power_grid import plant_market, printed
from games.engines.power_grid.boards.tabled import Tabled, own_data
from games.engines.power_grid.deck import (
    Pile,
    plants_among,
)
from games.engines.power_grid.network import Grid, House, Network
from games.engines.power_grid.plants import STEP_3, Number
from games.engines.power_grid.redeal import reordered, with_deck_mixed
from games.engines.power_grid.signs import Note
from games.engines.power_grid.state import Facts, Setup, State
from games.engines.power_grid.working_copy import WorkingCopy
from games.engines.protocol import BadSettings, IllegalMove, Json, gettext_noop


class _Own(msgspec.Struct):
    blocked: dict[int, dict[int, int]]  # by players: how many spaces of each cost


BLOCKED = own_data("manhattan", _Own).blocked
CROSSING_COST = 5


class ManhattanFacts(Facts, frozen=True):
    blocked: tuple[str, ...] = ()
    runouts: int = 0  # of the deck, up to 2
    pile: tuple[Number, ...] = ()  # of discards, until it becomes the deck
    buried: tuple[Number, ...] = ()  # since then

    def counts(self) -> dict[str, int]:
        return {"runouts": self.runouts}


class _StreetGrid(Grid):
    def crossing_cost(self, city: str) -> int:
        return CROSSING_COST  # MH3


class Manhattan(Tabled):
    key = "manhattan"
    name = gettext_noop("Manhattan")
    tagline = gettext_noop("One house to a space")
    summary = gettext_noop("A grid of streets with one house to a space, and no Steps.")
    special_phases = ("auction", "building")
    facts_type = ManhattanFacts
    record_keys = ("blocked",)
    grid_type = _StreetGrid
    region_count = dict.fromkeys(printed.REGIONS, 1)  # MH1
    step_2_cities = {}
    has_steps = False
    removed_low = dict.fromkeys(printed.REMOVED, 4)  # MH4
    removed_high = dict.fromkeys(printed.REMOVED, 0)
    route_note = gettext_noop("A route pays 5 for each space that it crosses.")
    reasons = {"space_blocked": gettext_noop("%(city)s is blocked for the whole game.")}
    wordings = {
        "declined": gettext_noop("%(name)s is done with buying plants this round"),
        "piled": gettext_noop("Plant %(plant)s went to the discard pile"),
        "pile_shuffled": gettext_noop("The deck ran out, and the discard pile was shuffled to replace it"),
        "deck_gone": gettext_noop("The deck ran out again: all of the market is now for sale"),
    }

    def notes(self) -> list[str]:
        return [
            gettext_noop(
                "Each space takes one house, at its own cost. With up to four players, some spaces are "
                "blocked."
            ),
            gettext_noop(
                "Links cost nothing. A route pays 5 for each space that it crosses, so a space next to yours "
                "costs only its slot."
            ),
            gettext_noop("If you buy the discounted plant, you may buy another in the same round."),
            gettext_noop(
                "The game stays in Step 1. At first, each round sends the two highest plants to a discard "
                "pile. When the deck runs out, that pile becomes the deck."
            ),
            gettext_noop(
                "When the deck runs out again, all of the market is for sale, and each round removes the "
                "lowest plant."
            ),
        ]

    def position(self, state: State) -> Json:
        return {"runouts": _facts(state).runouts}

    def finish_deal(self, setup: Setup, chance: Random) -> Setup:
        blocked: list[str] = []
        for cost, count in BLOCKED[len(setup.order)].items():  # MH2
            blocked += chance.sample(
                [city.id for city in self.map.cities.values() if city.slots[0].cost == cost], count
            )
        return replace(setup, deck=setup.deck[:-1], blocked=tuple(sorted(blocked)))

    def check_setup(self, setup: Setup) -> None:
        if STEP_3 in setup.deck:
            raise BadSettings("never_dealt", place="setup.deck", value=STEP_3)

    def opening_facts(self, setup: Setup) -> Facts:
        return ManhattanFacts(blocked=setup.blocked)

    def redeal(self, setup: Setup, state: State, chance: Random) -> Setup:
        facts = _facts(state)
        if not facts.runouts:
            return with_deck_mixed(setup, len(setup.deck) - len(state.deck), self, chance)
        undrawn = [card for card in state.deck if card not in facts.buried]
        return replace(setup, reshuffle=reordered(setup.reshuffle, undrawn, self, chance))

    def closed_cities(self, facts: Facts) -> tuple[str, ...]:
        return ManhattanFacts.of(facts).blocked

    def price_house(self, network: Network, city: str, *, jump: bool = False) -> House:
        if city in self.closed_cities(network.facts):
            raise IllegalMove("space_blocked", city=self.map.cities[city].name)
        return super().price_house(network, city, jump=jump)

    def price_note(self, grid: Grid, house: House) -> Note | None:
        if not house.origin:
            return None
        if not house.link:
            return Note(gettext_noop("Next to %(origin)s: nothing to cross"))
        wording = gettext_noop("%(count)d × 5 to cross from %(origin)s + %(slot)d house")
        return Note(wording, {"count": house.link // CROSSING_COST})

    def is_extra_purchase(self, plant: Number, discount: Number | None) -> bool:
        return plant == discount  # MH5

    def known_in_deck(self, state: State) -> tuple[Number, ...]:
        return plants_among(state.deck) if _facts(state).runouts else ()

    def piles(self, facts: Facts) -> tuple[Pile, ...]:
        pile = ManhattanFacts.of(facts).pile
        return (Pile(gettext_noop("Discard pile, which becomes the deck"), pile),) if pile else ()

    def for_sale(self, state: State) -> tuple[Number, ...]:
        return state.market if _facts(state).runouts == 2 else super().for_sale(state)  # MH8

    def renew_market(self, game: WorkingCopy) -> None:
        state, facts = game.state, _facts(game.state)
        if facts.runouts == 0:  # MH6
            highest = state.market[-2:]
            state.facts = replace(facts, pile=tuple(sorted((*facts.pile, *highest))))
            for plant in highest:
                plant_market.take(game, plant)
                game.tell("piled", plant=plant)
            for _plant in highest:
                plant_market.draw(game)
        elif facts.runouts == 1:  # MH7
            state.facts = replace(facts, buried=tuple(sorted({*facts.buried, *state.market[-1:]})))
            super().renew_market(game)
        else:
            plant_market.replace_lowest(game, "round_end")
        plant_market.note_empty_deck(game)

    def deck_ran_out(self, game: WorkingCopy) -> None:
        state, facts = game.state, _facts(game.state)
        if facts.runouts == 0:
            state.deck, state.facts = facts.pile, replace(facts, runouts=1, pile=())
            plant_market.shuffle_deck(game)
            game.tell("pile_shuffled")
        elif facts.runouts == 1:
            state.facts = replace(facts, runouts=2)
            game.tell("deck_gone")


def _facts(state: State) -> ManhattanFacts:
    return ManhattanFacts.of(state.facts)
