from games.engines.power_grid import plant_market
from games.engines.power_grid.boards.tabled import Tabled
from games.engines.power_grid.plants import Number
from games.engines.power_grid.state import Facts, State
from games.engines.power_grid.working_copy import WorkingCopy
from games.engines.protocol import gettext_noop


class BeneluxFacts(Facts, frozen=True):
    discount_lapsed_in: int = 0  # the last round in which nobody bought the discounted plant


class Benelux(Tabled):
    key = "benelux"
    name = gettext_noop("Benelux")
    tagline = gettext_noop("Eco plants come early")
    summary = gettext_noop("Short links, a fast market, and eco plants for sale early.")
    special_phases = ("auction",)
    facts_type = BeneluxFacts

    def notes(self) -> list[str]:
        notes = [
            gettext_noop(
                "In Steps 1 and 2, the fifth plant of the market is for sale too if it is an eco plant."
            ),
            gettext_noop("In Steps 1 and 2, each round also ends with the lowest plant leaving the market."),
        ]
        if self.has_discount:
            notes.append(
                gettext_noop("It stays in a round in which the discounted plant has already left unsold.")
            )
        return notes

    def for_sale(self, state: State) -> tuple[Number, ...]:
        usual = super().for_sale(state)
        following = state.market[len(usual) : len(usual) + 1]
        return (*usual, *(plant for plant in following if self.plant_cards[plant].fuel == "eco"))  # BX1

    def after_auction(self, game: WorkingCopy) -> None:
        if game.state.discount is not None:
            game.state.facts = BeneluxFacts(game.state.round)
        super().after_auction(game)

    def renew_market(self, game: WorkingCopy) -> None:
        state = game.state
        if BeneluxFacts.of(state.facts).discount_lapsed_in == state.round or len(state.market) < 2:  # BX3
            super().renew_market(game)
            return
        plant_market.remove(game, state.market[0], "round_end")  # BX2
        plant_market.bury(game, state.market[-1])
        plant_market.draw(game)
        plant_market.draw(game)
