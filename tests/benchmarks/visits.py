"""How often players who plan must come to the site, and whether planning costs them games."""

from itertools import groupby
from multiprocessing import get_context
from random import Random

from games.bots.power_grid.judgment import hard
from games.bots.simulation import Tally
from games.catalog import GAMES
from games.engines.power_grid import IllegalMove, Settings, power_grid
from tests.benchmarks import _stand_in

SETTINGS = Settings(board="germany", edition="recharged", players=4)
SEED = 1
VISIT_GAMES, WIN_GAMES = 100, 1000
ORDERS = GAMES[power_grid.key].orders


class Table:
    """A game played as the site plays it, with no database. Those who do not plan come for every turn."""

    def __init__(self, seed, number, planners):
        self.planners, self.visits = planners, []
        self.state = power_grid.start(SETTINGS, power_grid.deal(SETTINGS, Random(f"{seed}/{number}")))
        self.orders = {seat: {} for seat in range(SETTINGS.players)}
        self.woken = set()

    def play_out(self):
        while seats := self.follow_orders():
            # Of several who are awaited, whoever is at the table already goes on.
            seat = self.visits[-1] if self.visits and self.visits[-1] in seats else seats[0]
            self.visits.append(seat)
            if seat in self.planners:
                self.visit(seat)
            else:
                self.play(hard(self.view(seat), Random(0)))
        return self

    def visit(self, seat):
        move, orders = _stand_in.take_turn(self.view(seat), self.orders[seat])
        self.play(move)
        self.instruct(seat, orders or {})
        if (seats := self.follow_orders()) and seat not in seats:
            self.instruct(seat, _stand_in.plan(self.view(seat), self.orders[seat]))

    def view(self, seat):
        return power_grid.view(self.state, seat)

    def play(self, move):
        self.state, _events = power_grid.apply(self.state, move)
        self.woken.discard(move.seat)
        for seat, orders in self.orders.items():
            self.orders[seat] = orders and ORDERS.live(self.view(seat), orders)

    def instruct(self, seat, changes):
        orders = {kind: order for kind, order in (self.orders[seat] | changes).items() if order is not None}
        self.orders[seat] = orders and ORDERS.live(self.view(seat), orders)

    def follow_orders(self):
        """Returns the seats that are then awaited."""
        while any(self.play_for(seat) for seat in self.state.to_move if seat not in self.woken):
            pass
        return self.state.to_move

    def play_for(self, seat):
        view = self.view(seat)
        try:
            if move := ORDERS.answer(view, self.orders[seat]) or ORDERS.only_move(view, reveal_cash=False):
                self.play(move)
        except IllegalMove:
            self.orders[seat] = ORDERS.called_off(view, self.orders[seat])
            self.woken.add(seat)
            return False
        return bool(move)


def count_visits(seed, number, planners):
    """A game's visits, and its rounds times its players."""
    table = Table(seed, number, planners).play_out()
    return len(list(groupby(table.visits))), table.state.round * SETTINGS.players


def share_of_win(seed, number):
    """Each deal is played with the planner in every seat, so planning at no cost gives par exactly."""
    deal, seat = divmod(number, SETTINGS.players)
    result = Table(seed, deal, {seat}).play_out().state.result
    return (result[seat].place == 1) / sum(score.place == 1 for score in result)


def run(visit_games=VISIT_GAMES, win_games=WIN_GAMES, seed=SEED):
    with get_context("fork").Pool() as pool:

        def per_round(planners):
            counts = pool.starmap(count_visits, [(seed, number, planners) for number in range(visit_games)])
            visits, rounds = map(sum, zip(*counts, strict=True))
            return round(visits / rounds, 2)

        planning, not_planning = per_round(set(range(SETTINGS.players))), per_round(set())
        tally = Tally(["planner"], games=win_games)
        tally.wins[0] = sum(pool.starmap(share_of_win, [(seed, number) for number in range(win_games)], 10))
    return {
        "visits_per_round": planning,
        "visits_per_round_without_orders": not_planning,
        "visit_games": visit_games,
        "win_share": round(tally.wins[0] / win_games, 3),
        "win_share_interval": [round(end, 3) for end in tally.interval(0)],
        "games": win_games,
    }
