"""Offering, bidding and scrapping."""

from bisect import bisect_left
from dataclasses import dataclass, replace
from statistics import fmean

from msgspec.structs import replace as changed

from games.bots.power_grid.plant_supply import chance_of_another, is_ours_alone, likely_deck, uncovered
from games.bots.power_grid.plant_values import Outlook, outlook_of, with_plant, worth
from games.bots.power_grid.race import stage_of
from games.bots.power_grid.weights import Weights, by_stage
from games.engines.hint import Hint
from games.engines.power_grid import Bid, Offer, Pass, Scrap, View
from games.engines.power_grid.advice import fuel_worth
from games.engines.power_grid.choices import OfferChoices, ScrapChoices, without
from games.engines.power_grid.plants import Number
from games.engines.power_grid.storage import Plants

# With more Elektro than this beyond the houses that it can power, a player stops waiting for bargains.
IDLE_CASH_LIMIT = 150


@dataclass(frozen=True)
class Buyer:
    view: View
    weights: Weights
    outlook: Outlook

    def minimum(self, plant: Number) -> int:
        return self.view.for_sale.get(plant, self.view.cards[plant].minimum_bid)

    def kept(self, plant: Number) -> Plants:
        return with_plant(self.outlook, self.view.me.plants, plant, self.view.money - self.minimum(plant))

    def gain(self, plant: Number, price: int) -> float:
        """How much better off the plant leaves us at this price."""
        before = worth(self.outlook, self.view.me.plants, self.view.money)
        return worth(self.outlook, self.kept(plant), self.view.money - price) - before

    def gains(self, plants: list[Number]) -> dict[Number, float]:
        """At their minimum bids, for those that we can pay and may bid on."""
        view = self.view
        allowed = (plant for plant in plants if view.rules.may_bid(view.cards[plant], view.me.cities))
        affordable = (plant for plant in allowed if self.minimum(plant) <= view.money)
        return {plant: self.gain(plant, self.minimum(plant)) for plant in affordable}

    @property
    def bargain(self) -> float:
        """The gain for which buying now beats waiting for a later auction."""
        least = by_stage(self.weights.bargain_early, self.weights.bargain_late, stage_of(self.view))
        alone = len(self.view.waiting) == 1
        least += self.weights.last_choice if alone else self.weights.gift * self._uncovered
        houses = self.outlook.houses_now.cost(self.view.me.capacity - self.outlook.cities)
        if self.view.money - houses > IDLE_CASH_LIMIT:
            least = min(0, least)
        return least * min(1, self.outlook.rounds_after)

    @property
    def _uncovered(self) -> int:
        """How much larger the plant that a sale brings forward is than any now for sale."""
        largest = max(self.view.cards[plant].powers for plant in self.view.for_sale)
        return max(0, self.view.cards.capacity(uncovered(self.view)) - largest)

    def fallback(self, plant: Number) -> tuple[float, Number | None]:
        """The gain to be expected from letting a plant go, and the plant that it would come from."""
        view = self.view
        if view.rules.is_extra_purchase(plant, view.discount):
            return self.crowded_out(plant), None
        others = self.gains([other for other in view.for_sale if other != plant])
        coming = self.gains(uncovered(view)) if self.weights.coming_plant else {}
        # A buyer must take some plant in round 1, so there the measure is the worst plant, not none.
        floor = self.bargain if view.round > 1 or view.me.plants else min(others.values(), default=0)
        choices: list[tuple[float, Number | None]] = [(floor, None)]
        another = self.weights.other_plant * chance_of_another(view)
        for gains, trust in ((others, another), (coming, self.weights.coming_plant)):
            choices += [
                (floor + (1 if is_ours_alone(view, other) else trust) * (gain - floor), other)
                for other, gain in gains.items()
                if gain > floor
            ]
        return max(choices, key=lambda choice: choice[0])

    def crowded_out(self, extra: Number) -> float:
        """For a plant that leaves us free to buy another: how much less that other would then gain."""
        view, others = self.view, [plant for plant in self.view.for_sale if plant != extra]
        me = changed(view.me, plants=self.kept(extra), money=view.money - self.minimum(extra))
        then = replace(view, players=tuple(me if player is view.me else player for player in view.players))
        now, later = (
            max([self.bargain, *buyer.gains(others).values()]) for buyer in (self, replace(self, view=then))
        )
        return max(0, now - later)

    def with_a_draw(self, fallback: float) -> float:
        """In Step 3 a sale puts the deck's next plant up for sale at once, and it may beat the fallback."""
        trust, deck = self.weights.drawn_plant, likely_deck(self.view)
        if not trust or self.view.step < 3 or not deck:
            return fallback
        floor, gains = self.bargain, self.gains(deck)
        return fmean(max(fallback, floor + trust * (gains.get(plant, floor) - floor)) for plant in deck)

    def limit(self, plant: Number, fallback: float) -> int:
        """The highest bid that is better than the fallback; below the minimum bid if there is none."""
        least = self.minimum(plant)
        overbid = by_stage(self.weights.overbid_early, self.weights.overbid_late, stage_of(self.view))

        def too_dear(price: int) -> bool:
            return self.gain(plant, price) - overbid * (price - least) < fallback

        if least > self.view.money or too_dear(least):
            return least - 1
        return least + bisect_left(range(least + 1, self.view.money + 1), True, key=too_dear)

    def offering(self, plant: Number) -> Hint:
        view, move = self.view, Offer(self.view.me.seat, plant, self.minimum(plant))
        if view.rules.has_sale([plant]):
            return Hint(move, "sells")
        before, after = view.me.capacity, view.cards.capacity(self.kept(plant))
        code = "first_plant" if not before else "more_capacity" if after > before else "cheaper_to_run"
        return Hint(move, code, {"before": before, "after": after})


def offer(view: View, weights: Weights, choices: OfferChoices) -> Hint:
    seat = view.me.seat
    if not choices.plants:
        return Hint(Pass(seat), "no_plant_affordable")
    buyer = Buyer(view, weights, outlook_of(view, weights))
    gains = buyer.gains(list(choices.plants))
    plant = max(gains, key=gains.__getitem__)
    for extra, gain in gains.items():
        if view.rules.is_extra_purchase(extra, view.discount) and gain > buyer.crowded_out(extra):
            return Hint(Offer(seat, extra, choices.plants[extra]), "extra_plant")
    if choices.may_pass and gains[plant] <= buyer.bargain:
        return Hint(Pass(seat), "no_plant_worth_it")
    return buyer.offering(plant)


def bid(view: View, weights: Weights) -> Hint:
    assert view.auction
    seat, plant, price = view.me.seat, view.auction.plant, view.auction.bid + 1
    if plant in view.barred:
        return Hint(Pass(seat), "barred", {"plant": plant})
    if price > view.money:
        return Hint(Pass(seat), "cannot_outbid")
    buyer = Buyer(view, weights, outlook_of(view, weights))
    fallback, other = buyer.fallback(plant)
    limit = buyer.limit(plant, buyer.with_a_draw(fallback))
    if price <= limit:
        return Hint(Bid(seat, price), "worth_more", {"plant": plant, "limit": limit})
    if price <= buyer.limit(plant, fallback):
        return Hint(Pass(seat), "better_plant_in_deck", {"plant": plant})
    if other is not None and buyer.gain(plant, price) > buyer.bargain:
        code = "better_plant" if other in view.for_sale else "better_plant_coming"
        return Hint(Pass(seat), code, {"plant": plant, "other": other})
    return Hint(Pass(seat), "not_worth_more", {"plant": plant, "bid": price})


def scrap(view: View, weights: Weights, choices: ScrapChoices) -> Hint:
    outlook, me = outlook_of(view, weights), view.me
    plant = max(choices.drops, key=lambda plant: worth(outlook, without(me.plants, plant), view.money))
    drop = min(choices.drops[plant], key=lambda fuel: fuel_worth(view.fuel_prices, fuel))
    return Hint(
        Scrap(me.seat, plant, drop), "least_useful", {"after": view.cards.capacity(without(me.plants, plant))}
    )
