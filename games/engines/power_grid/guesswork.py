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
    has_card = view.cards_before_step_3 is not None
    known = shuffled(view.known_in_deck, chance)
    unknown = view.deck_size - has_card - len(view.next_plants) - len(known)
    cards: list[Card] = [*_unseen(view, chance)[: max(0, unknown)], *known]
    before = len(cards)
    if view.cards_before_step_3 is not None:
        before = view.cards_before_step_3 - len(view.next_plants)
    fitting = (at for at, card in enumerate(cards[:before]) if is_low(card) == (view.top_card == "low"))
    if view.top_card and not view.next_plants and (top := next(fitting, None)):
        cards[0], cards[top] = cards[top], cards[0]
    if has_card:
        cards.insert(before, STEP_3)
    return (*view.next_plants, *cards)


def _unseen(view: View, chance: Random) -> list[Number]:
    """Shuffled, with as many last as set-up has removed."""
    rules, players = view.rules, len(view.players)
    seen = {*view.for_sale, *view.future, *view.discards, *view.known_in_deck, *view.next_plants}
    seen.update(plant for holder in (*view.players, *view.piles) for plant in holder.plants)
    box = [*rules.plants_for(players), *[FLUX_GENERATOR] * view.options.flux_generator]
    unseen = shuffled((plant for plant in box if plant not in seen), chance)
    spared = (FLUX_GENERATOR, *rules.spared_plants)
    if rules.edition.low_backs:
        low = [plant for plant in unseen if is_low(plant)]
        kept = after_removal(low, rules.removed_low[players], spared)
        kept += after_removal(
            [plant for plant in unseen if plant not in low], rules.removed_high[players], spared
        )
    else:
        kept = after_removal(unseen, rules.removed[players], spared)
    return [*shuffled(kept, chance), *(plant for plant in unseen if plant not in kept)]
