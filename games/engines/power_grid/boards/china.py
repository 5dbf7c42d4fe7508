from random import Random

from msgspec.structs import replace

from games.engines.power_grid import plant_market, printed
from games.engines.power_grid.boards.tabled import Tabled
from games.engines.power_grid.deck import Piles, plants_among, shuffled
from games.engines.power_grid.plants import PLANTS, STEP_3, Card, Number
from games.engines.power_grid.state import Setup, State
from games.engines.power_grid.working_copy import WorkingCopy
from games.engines.protocol import gettext_noop

LAST_IN_ORDER = 30
LAST_WITH_THE_CARD = 35  # the plants up to this one are shuffled with the Step 3 card
MARKET_SIZE = {2: 2, 3: 2, 4: 3, 5: 4, 6: 5}
LEAST_DRAW = {2: 1, 3: 1, 4: 2, 5: 2, 6: 3}
STEP_3_MARKET_SIZE = 4


class China(Tabled):
    key = "china"
    name = gettext_noop("China")
    tagline = gettext_noop("Plants come in order")
    summary = gettext_noop("A planned economy: plants come in order, and too few of them.")
    special_phases = ("auction",)
    has_discount = False  # CN2
    has_obsolete_plants = False
    laid_on_top = tuple(number for number in PLANTS if number <= LAST_IN_ORDER)
    hides_step_3_card = True
    removed = removed_low = removed_high = dict.fromkeys(printed.REMOVED, 0)  # CN1
    wordings = {
        "step_3_card": gettext_noop("The Step 3 card was drawn"),
        "too_many": gettext_noop("Plant %(plant)s left the market, which had too many"),
    }

    def notes(self) -> list[str]:
        return [
            gettext_noop(
                "The plants up to 30 come in rising order. The Step 3 card is among the next five cards."
            ),
            gettext_noop(
                "All of the market is for sale. There is no discount, and low plants never become obsolete."
            ),
            gettext_noop(
                "Until Step 3, a sold plant is not replaced. The market is refilled after building, to one "
                "plant fewer than there are players, but at least two. If few were sold, the lowest plants "
                "make way for new ones."
            ),
            gettext_noop("In Step 3 the market holds four plants, and works as usual."),
        ]

    def deal_plants(self, players: int, chance: Random) -> Piles:
        plants = self.plants_for(players)
        return Piles(plants[:players], plants[players:], [])

    def finish_deal(self, setup: Setup, chance: Random) -> Setup:
        return replace(setup, deck=_shuffled_from(0, setup.deck, chance), reshuffle=())  # CN1

    def redeal(self, setup: Setup, state: State, chance: Random) -> Setup:
        return replace(setup, deck=_shuffled_from(len(setup.deck) - len(state.deck), setup.deck, chance))

    def stack(self, deck: tuple[Card, ...], chance: Random) -> tuple[Card, ...]:
        return _shuffled_from(0, deck, chance)

    def known_in_deck(self, state: State) -> tuple[Number, ...]:
        return ()

    def for_sale(self, state: State) -> tuple[Number, ...]:
        return state.market

    def replace_sold(self, game: WorkingCopy) -> None:
        if game.state.step == 3:
            super().replace_sold(game)

    def after_auction(self, game: WorkingCopy) -> None:
        """P12 does not apply."""

    def renew_market(self, game: WorkingCopy) -> None:
        """CN3 takes the place of P22."""

    def after_phase(self, game: WorkingCopy) -> None:
        state, players = game.state, len(game.state.players)
        if state.phase != "building" or state.result:
            return
        for _card in range(max(MARKET_SIZE[players] - len(state.market), LEAST_DRAW[players])):  # CN3
            if self.coming_step(state) < 3:
                plant_market.draw(game)
        if self.coming_step(state) < 3:
            _cut_down(game, MARKET_SIZE[players])

    def draw_step_3_card(self, game: WorkingCopy) -> None:
        """CN4."""
        state = game.state
        state.step_3_due = True
        game.tell("step_3_card")
        for plant in state.market[:1]:
            plant_market.remove(game, plant, "step_3")
        _cut_down(game, STEP_3_MARKET_SIZE)
        for _card in range(STEP_3_MARKET_SIZE - len(state.market)):
            plant_market.draw(game)


def _cut_down(game: WorkingCopy, size: int) -> None:
    for plant in game.state.market[:-size]:
        plant_market.remove(game, plant, "too_many")


def _shuffled_from(start: int, deck: tuple[Card, ...], chance: Random) -> tuple[Card, ...]:
    """The deck with each of its two secret parts shuffled, but for the cards that have been drawn."""
    plants = plants_among(deck[start:])
    middle: list[Card] = [plant for plant in plants if LAST_IN_ORDER < plant <= LAST_WITH_THE_CARD]
    if STEP_3 in deck[start:]:
        middle.append(STEP_3)
    return (
        *deck[:start],
        *(plant for plant in plants if plant <= LAST_IN_ORDER),
        *shuffled(middle, chance),
        *shuffled((plant for plant in plants if plant > LAST_WITH_THE_CARD), chance),
    )
