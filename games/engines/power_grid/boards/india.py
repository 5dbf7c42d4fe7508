from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from games.engines.power_grid.boards.tabled import Tabled, own_data
from games.engines.power_grid.fuel import KINDS
from games.engines.power_grid.fuel_market import Basket, FuelMarket, FuelNote, FuelPrices
from games.engines.power_grid.moves import Buy
from games.engines.power_grid.network import House
from games.engines.power_grid.prices import fuel_price
from games.engines.power_grid.signs import Gauge, Note
from games.engines.power_grid.state import Facts, Setup, State
from games.engines.power_grid.storage import fuelled_capacity
from games.engines.power_grid.working_copy import WorkingCopy
from games.engines.protocol import IllegalMove, gettext_noop


class _Own(msgspec.Struct):
    price_ceiling: tuple[int, int, int]  # by Step


CEILING = own_data("india", _Own).price_ceiling
SAFE_HOUSES_EACH = 2
OUTAGE_PENALTY = 3  # for each city held


class IndiaFacts(Facts, frozen=True):
    safe_houses: int = 0  # that all players together can build in a round
    built: int = 0  # in this round
    baskets: tuple[Basket, ...] = ()  # by seat, during the fuel phase

    @property
    def outage(self) -> bool:
        return self.built > self.safe_houses  # IN5

    def counts(self) -> dict[str, int]:
        return {"safe_houses": self.safe_houses, "houses_built": self.built}


class India(Tabled):
    key = "india"
    name = gettext_noop("India")
    tagline = gettext_noop("Fast building cuts income")
    summary = gettext_noop("Fuel is rationed, and too much building brings an outage.")
    special_phases = ("fuel", "building", "power")
    facts_type = IndiaFacts
    buys_singly = True  # IN2
    must_power_most = True  # IN4
    reasons = {
        "above_ceiling": gettext_noop("In this Step, no token that costs more than %(price)s can be bought.")
    }
    wordings = {
        "outage": gettext_noop("Outage: %(count)s houses were built, so each city held earns 3 less"),
        "paid_in_outage": gettext_noop("%(name)s earned %(income)s in the last round’s outage"),
    }

    def notes(self) -> list[str]:
        return [
            gettext_noop("Players take turns to buy one token of fuel, until all have had enough."),
            gettext_noop("No token dearer than 3 can be bought in Step 1, and none dearer than 5 in Step 2."),
            gettext_noop(
                "A garbage plant burns one token more than usual, but stores no more. Plant 11 is out of the "
                "game."
            ),
            gettext_noop("You must power as many cities as you can."),
            gettext_noop(
                "If a round’s new houses number more than twice the players, there is an outage: everyone "
                "earns 3 less for each city that they hold. In the last round, that income is paid before "
                "ties are broken."
            ),
        ]

    def gauge(self, facts: Facts, players: int, step: int) -> Gauge:
        own = IndiaFacts.of(facts)
        values = {"built": own.built, "safe": own.safe_houses}
        if own.outage:
            reading = gettext_noop("Outage: %(built)d built")
            about = gettext_noop("This round, each city held earns 3 less.")
        else:
            reading = gettext_noop("%(built)d of %(safe)d")
            about = gettext_noop("Beyond %(safe)d, each city held earns 3 less.")
        return Gauge(
            gettext_noop("Houses this round"),
            "city",
            (*map(str, range(1, own.safe_houses + 1)), "!"),
            range(own.built),
            Note(reading, values, is_warning=own.outage),
            Note(about, values),
            marked=own.safe_houses,
        )

    def opening_facts(self, setup: Setup) -> Facts:
        return IndiaFacts(safe_houses=SAFE_HOUSES_EACH * len(setup.order))

    def fuel_prices(self, state: State) -> FuelPrices:
        ceiling = CEILING[state.step - 1]  # IN3
        return {
            kind: tuple([price for price in prices if price <= ceiling])
            for kind, prices in super().fuel_prices(state).items()
        }

    def fuel_markets(self, state: State, cities: Sequence[str]) -> tuple[FuelMarket, ...]:
        (market,) = super().fuel_markets(state, cities)
        return (market._replace(ceiling=CEILING[state.step - 1]),)

    def fuel_notes(self, facts: Facts, step: int, cities: Sequence[str]) -> tuple[FuelNote, ...]:
        text = gettext_noop("In Step %(step)s, no token over %(price)s can be bought.")
        return (FuelNote(text, values={"step": step, "price": CEILING[step - 1]}),) if step < 3 else ()

    def basket(self, facts: Facts, seat: int) -> Basket:
        baskets = IndiaFacts.of(facts).baskets
        return baskets[seat] if baskets else Basket()

    def take_fuel(self, game: WorkingCopy, move: Buy) -> None:
        state, price = game.state, fuel_price(self.fuel_prices(game.state), move.fuel)
        baskets = [self.basket(state.facts, seat) for seat in range(len(state.players))]
        baskets[move.seat] = Basket(baskets[move.seat].fuel + move.fuel, baskets[move.seat].price + price)
        state.facts = replace(IndiaFacts.of(state.facts), baskets=tuple(baskets))
        super().take_fuel(game, move)

    def check_purchase(self, state: State, move: Buy) -> None:
        prices = self.fuel_prices(state)
        if any(len(prices[kind]) < move.fuel[kind] <= state.fuel[kind] for kind in KINDS):
            raise IllegalMove("above_ceiling", price=CEILING[state.step - 1])

    def facts_after(self, facts: Facts, seat: int, house: House) -> Facts:
        own = IndiaFacts.of(facts)
        return replace(own, built=own.built + 1)

    def build_note(self, before: Facts, after: Facts, powered: int, held: int) -> Note:
        own = IndiaFacts.of(after)
        dark = replace(own, built=own.safe_houses + 1)
        loss = self.income(powered) - self.earnings(dark, powered, held)
        if IndiaFacts.of(before).outage:
            wording = gettext_noop(
                "There is an outage: each city held earns 3 less, which costs you %(loss)d."
            )
        elif own.outage:
            wording = gettext_noop(
                "This build brings an outage: everyone earns 3 less a city, which costs you %(loss)d."
            )
        else:
            wording = gettext_noop(
                "Houses this round: %(built)d. More than %(safe)d bring an outage, which would cost you "
                "%(loss)d."
            )
        return Note(wording, {"built": own.built, "safe": own.safe_houses, "loss": loss}, own.outage)

    def after_phase(self, game: WorkingCopy) -> None:
        state, facts = game.state, IndiaFacts.of(game.state.facts)
        if state.phase == "building" and facts.outage and not state.result:
            game.tell("outage", count=facts.built)
        elif state.phase == "fuel":
            state.facts = replace(facts, baskets=())
        elif state.phase == "power":
            state.facts = replace(facts, built=0)

    def earnings(self, facts: Facts, powered: int, held: int) -> int:
        return max(0, self.income(powered) - OUTAGE_PENALTY * held * IndiaFacts.of(facts).outage)

    def last_earnings(self, facts: Facts, powered: int, held: int) -> int:
        return self.earnings(facts, powered, held) if IndiaFacts.of(facts).outage else 0

    def before_scoring(self, game: WorkingCopy) -> None:
        """IN6."""
        state = game.state
        if IndiaFacts.of(state.facts).outage:
            for seat, player in enumerate(state.players):
                held = len(player.cities)
                powered = min(held, fuelled_capacity(game.cards, player.plants, player.fuel))
                income = self.last_earnings(state.facts, powered, held)
                game.pay(seat, income)
                game.tell("paid_in_outage", seat, income=income)

    def building_penalty(self, facts: Facts, houses: int) -> int:
        own = IndiaFacts.of(facts)
        return OUTAGE_PENALTY * replace(own, built=own.built + houses).outage
