"""Buying where a move takes one token, round and round."""

from games.bots.power_grid.fuel_market import demand
from games.engines.power_grid import Buy, Fuel, View
from games.engines.power_grid.fuel import KINDS


def next_purchase(view: View, basket: Fuel) -> Buy:
    """The move towards this basket: all of it, or the token that can least wait."""
    if not view.rules.buys_singly or basket.total <= 1:
        return view.buying(basket)
    rivals = [view.players[seat] for seat in view.waiting if seat != view.me.seat]
    needs = [demand(view, [rival], less_stock=True) for rival in rivals]

    def haste(kind: str) -> tuple[int, int]:
        # Each rival who needs the kind may take one token for each of ours.
        taken = sum(min(need[KINDS.index(kind)], basket.total) for need in needs)
        left = len(view.fuel_prices[kind]) - taken - basket[kind]
        return max(0, -left) if taken else 0, taken

    return view.buying(Fuel(**{max(basket.counts(), key=haste): 1}))
