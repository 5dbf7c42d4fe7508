"""How often people must come to the site to play the two recorded human games, given standing orders.

Most of its figures use hindsight, since the record tells the later moves. `visits` uses none.
"""

from collections import defaultdict, deque
from itertools import groupby
from pathlib import Path

from django.core.management.base import CommandError

from games import catalog
from games.actions import play
from games.engines.power_grid import Bid, Offer
from games.engines.power_grid.orders import BuildPlan, FuelPlan, Maximum, Orders, RunPlan
from games.engines.power_grid.rounds import task
from games.engines.record import read_record
from tests.benchmarks._scratch import scratch_site
from tests.tables import NAMES, awaited, fresh, make_user, seat, start_game

HUMAN = Path(__file__).resolve().parents[3] / "shared" / "records" / "human"
GAMES = {"germany": "germany-recharged-4.json", "usa": "usa-classic-3.json"}


class Replay:
    """The recorded decisions, made through the site's own service."""

    def __init__(self, record, users, *, plans, knows_run=True):
        self.plans, self.knows_run, self.visits = plans, knows_run, []
        self.decisions = defaultdict(deque)  # by round, seat and task
        self.final_bids = defaultdict(int)  # by plant and seat
        self.prices = {}
        states = list(record.states())
        self.recorded = states[-1]
        for before, move, after in zip(states, record.moves, states[1:], strict=False):
            key = before.round, move.seat, task(before)
            self.decisions[key].append(move)
            self.prices[key] = before.players[move.seat].money - after.players[move.seat].money
            if isinstance(move, Offer | Bid):
                self.final_bids[before.auction.plant if before.auction else move.plant, move.seat] = move.bid
        settings = record.settings
        seated = users[: settings.players]
        self.game = start_game(seated, (), settings.board, settings.edition, settings.options, record.setup)

    def count_visits(self):
        while fresh(self.game).is_running:
            self.take_turn(awaited(self.game)[0])
        state = fresh(self.game).load_state()
        if [(sale.seat, sale.plant) for sale in state.sales] != [
            (sale.seat, sale.plant) for sale in self.recorded.sales
        ]:
            raise CommandError("The buyers differ from the record's.")
        if [score.place for score in state.result] != [score.place for score in self.recorded.result]:
            raise CommandError("The final places differ from the record's.")
        return len(list(groupby(self.visits)))

    def take_turn(self, number):
        view = fresh(self.game).view(number)
        move = self.decisions[view.round, number, view.task].popleft()
        self.visits.append(number)
        player, orders = seat(self.game, number), self.in_advance(view.round, number, view.task)
        if isinstance(move, Offer):
            orders |= self.maximum(view.round, move.plant, number)
        play.submit(player, player.decision, move, orders=orders)
        if isinstance(move, Offer) and (auction := fresh(self.game).load_state().auction):
            for bidder in auction.bidders:
                if bidder != number:
                    self.visits.append(bidder)
                    orders = self.maximum(view.round, move.plant, bidder) | self.in_advance(
                        view.round, bidder, "bid"
                    )
                    play.instruct(seat(self.game, bidder), orders)

    def maximum(self, in_round, plant, number):
        return Orders(maximum=Maximum(in_round, plant, self.final_bids[plant, number])).dump()

    def in_advance(self, in_round, number, asked):
        """The round's run, once its fuel is bought. With plans, its fuel and cities too."""
        orders = {}
        if self.plans:
            for move in self.decisions[key := (in_round, number, "buy")]:
                orders["fuel"] = FuelPlan(in_round, move.fuel, self.prices[key])
            for move in self.decisions[key := (in_round, number, "build")]:
                orders["build"] = BuildPlan(in_round, move.cities, self.prices[key])
        if self.knows_run and (self.plans or asked in ("buy", "build")):
            for move in self.decisions[in_round, number, "power"]:
                orders["run"] = RunPlan(in_round, move.plants, move.fuel)
        return Orders(**orders).dump()


def measure():
    if not HUMAN.is_dir():
        raise CommandError(f"This benchmark needs the recorded games in {HUMAN}.")
    users, figures = [make_user(name) for name in NAMES], {"with_plans": {}, "as_recorded": {}}
    figures["without_hindsight"] = {}
    for name, file in GAMES.items():
        record = read_record((HUMAN / file).read_bytes(), catalog.ENGINES)
        figures[name] = Replay(record, users, plans=False).count_visits()
        figures["with_plans"][name] = Replay(record, users, plans=True).count_visits()
        figures["without_hindsight"][name] = Replay(
            record, users, plans=False, knows_run=False
        ).count_visits()
        figures["as_recorded"][name] = len(list(groupby(move.seat for move in record.moves)))
    return figures


def run():
    with scratch_site():
        return measure()
