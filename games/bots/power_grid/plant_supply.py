"""Which plants will come up for sale, and who else can bid on them."""

from games.engines.power_grid import View
from games.engines.power_grid.plants import Number


def likely_deck(view: View) -> list[Number]:
    """Step 3's deck was buried from the top of the market: take the highest plants not accounted for."""
    gone = {*view.for_sale, *view.future, *view.discards}
    gone.update(plant for player in view.players for plant in player.plants)
    gone.update(plant for pile in view.piles for plant in pile.plants)
    unseen = [plant for plant in view.rules.plants_for(len(view.players)) if plant not in gone]
    return unseen[max(0, len(unseen) - view.deck_size) :]


def uncovered(view: View) -> list[Number]:
    """The plant of the future market that a sale would put up for sale, if any."""
    return [plant for plant in view.future if not view.rules.is_withheld(view.facts, view.cards[plant])][:1]


def next_for_sale(view: View) -> tuple[Number, ...]:
    """The plants known to be on offer in the next round: with no future market, the top of the deck."""
    return () if view.future else view.next_plants[: len(view.players) - 1]


def is_ours_alone(view: View, plant: Number) -> bool:
    """Whether rivals have yet to buy, and all of them are barred from this plant."""
    rivals = [view.players[seat] for seat in view.waiting if seat != view.me.seat]
    return bool(rivals) and not any(view.rules.may_bid(view.cards[plant], rival.cities) for rival in rivals)


def chance_of_another(view: View) -> float:
    """That a plant is left for us after this sale, where the deck is known and sales draw nothing from it."""
    if view.future or not view.next_plants:
        return 1
    return min(1, (len(view.for_sale) - 1) / max(1, len(view.waiting) - 1))
