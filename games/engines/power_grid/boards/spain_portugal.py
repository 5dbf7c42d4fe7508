from random import Random

from games.engines.power_grid.boards.nuclear_free import NuclearFreeRegions
from games.engines.power_grid.deck import Pile, Piles, deal_classic, deal_recharged
from games.engines.power_grid.plants import Number
from games.engines.power_grid.state import Facts, Setup
from games.engines.power_grid.working_copy import WorkingCopy
from games.engines.protocol import BadSettings, gettext_noop

SET_ASIDE = (18, 22, 27)


class SpainFacts(Facts, frozen=True):
    set_aside: tuple[Number, ...] = SET_ASIDE


class SpainPortugal(NuclearFreeRegions):
    key = "spain-portugal"
    name = gettext_noop("Spain & Portugal")
    tagline = gettext_noop("Eco plants wait for Step 2")
    summary = gettext_noop("Wind power comes with Step 2, and Portugal is nuclear-free.")
    special_phases = ("auction", "fuel")
    facts_type = SpainFacts
    laid_on_top = SET_ASIDE
    wordings = {"laid_on_top": gettext_noop("Plants 18, 22 and 27 went on top of the deck")}

    def notes(self) -> list[str]:
        return [
            gettext_noop("To offer or bid on a uranium plant, you need a city outside Portugal."),
            gettext_noop("No uranium is resupplied in Step 1."),
            gettext_noop(
                "Plants 18, 22 and 27 are set aside. They go on top of the deck when Step 2 starts."
            ),
        ]

    def deal_plants(self, players: int, chance: Random) -> Piles:
        plants = [plant for plant in self.plants if plant not in SET_ASIDE]  # SP2
        if self.edition.low_backs:
            removed = self.removed_low[players], self.removed_high[players]
            return deal_recharged(plants, chance, market_size=8, removed=removed)
        return deal_classic(plants, chance, market_size=8, removed=self.removed[players])

    def check_setup(self, setup: Setup) -> None:
        for place, cards in (("setup.market", setup.market), ("setup.deck", setup.deck)):
            if dealt := [plant for plant in SET_ASIDE if plant in cards]:
                raise BadSettings("never_dealt", place=place, value=dealt[0])

    def piles(self, facts: Facts) -> tuple[Pile, ...]:
        plants = SpainFacts.of(facts).set_aside
        return (Pile(gettext_noop("Set aside for Step 2"), plants),) if plants else ()

    def begin_step_2(self, game: WorkingCopy) -> None:
        game.state.deck = (*SET_ASIDE, *game.state.deck)
        game.state.facts = SpainFacts(set_aside=())
        game.tell("laid_on_top")
        super().begin_step_2(game)
