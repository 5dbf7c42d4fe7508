"""What a careful player can work out, or guess, of the things that their view hides."""

from collections.abc import Iterable, Sequence
from random import Random

from msgspec.structs import replace

from games.engines.power_grid.deck import after_removal, shuffled
from games.engines.power_grid.foresight import known_state
from games.engines.power_grid.plants import FLUX_GENERATOR, STEP_3, Card, Number, is_low
from games.engines.power_grid.state import State
from games.engines.power_grid.view import View
from games.engines.protocol import Event


def added_up(view: View, log: Iterable[Event]) -> list[int]:
    """Each seat's money, from the prices and incomes that the log has told everyone."""
    money = [view.rules.starting_money] * len(view.players)
    for event in log:
        if event.seat is not None:
            money[event.seat] += event.values.get("income", 0) - event.values.get("price", 0)
    return money


def possible_state(view: View, money: Sequence[int], chance: Random) -> State:
    """A state of which this could be the view."""
    state = known_state(view)
    state.market = tuple(sorted(state.market))
    state.auction, state.scrapping = view.auction, view.scrapping
    state.players = tuple(
        replace(player, money=cash) for player, cash in zip(state.players, money, strict=True)
    )
    state.deck = view.rules.stack(_deck(view, chance), chance)
    state.reshuffle = state.second_reshuffle = tuple(shuffled(view.cards, chance))
    return state


def _deck(view: View, chance: Random) -> tuple[Card, ...]:
    top, before = view.next_plants, view.cards_before_step_3
    known = shuffled(view.known_in_deck, chance)
    unknown = max(0, view.deck_size - (before is not None) - len(top) - len(known))
    unseen = _unseen(view, chance)
    _lay_on_top(view, unseen if unknown else known)
    cards: list[Card] = [*top, *unseen[:unknown], *known]
    if before is not None:
        cards.insert(before, STEP_3)
    return tuple(cards)


def _lay_on_top(view: View, plants: list[Number]) -> None:
    """Bring forward the first plant with the back that everyone can see."""
    if plants and view.top_card and not view.next_plants:
        fitting = (at for at, plant in enumerate(plants) if is_low(plant) == (view.top_card == "low"))
        plants.insert(0, plants.pop(next(fitting, 0)))


def _unseen(view: View, chance: Random) -> list[Number]:
    """In an order that the deal could have given them, with as many last as it has removed."""
    rules, players = view.rules, len(view.players)
    seen = {*view.for_sale, *view.future, *view.discards, *view.known_in_deck, *view.next_plants}
    seen.update(plant for player in view.players for plant in player.plants)
    seen.update(plant for pile in view.piles for plant in pile.plants)
    box = [*rules.plants_for(players), *[FLUX_GENERATOR] * view.options.flux_generator]
    top = [] if rules.edition.low_backs else rules.deal_plants(players, chance).top
    top = [plant for plant in top if plant not in seen]
    unseen = shuffled((plant for plant in box if plant not in seen and plant not in top), chance)
    spared = (FLUX_GENERATOR, *rules.spared_plants)
    if rules.edition.low_backs:
        low = [plant for plant in unseen if is_low(plant)]
        high = [plant for plant in unseen if not is_low(plant)]
        kept = after_removal(low, rules.removed_low[players], spared)
        kept += after_removal(high, rules.removed_high[players], spared)
    else:
        kept = after_removal(unseen, rules.removed[players], spared)
    return [*top, *shuffled(kept, chance), *(plant for plant in unseen if plant not in kept)]
