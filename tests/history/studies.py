"""A quick stand-in for the expert's study, and a way to put it in the catalog."""

from dataclasses import replace
from random import Random

from games import catalog
from games.actions import reviewing
from games.bots.power_grid import BOTS
from games.engines.power_grid import power_grid
from games.engines.study import Chances, TurningPoint


class QuickStudy:
    """Every move that `hard` would not make is a turning point, and later ones weigh more."""

    def __init__(self, record):
        self.moves, self.states = record.moves, list(record.states())

    def chances(self):
        seats, last = len(self.states[0].players), self.states[-1]
        won = tuple(float(score.place == 1) for score in last.result)
        return [Chances(0, 0, False, (1 / seats,) * seats), Chances(len(self.moves), last.round, False, won)]

    def decisions(self, seat):
        return [at for at, move in enumerate(self.moves) if move.seat == seat][-12:]

    def judge(self, at):
        move, state = self.moves[at], self.states[at]
        other = BOTS["hard"](power_grid.view(state, move.seat), Random(0))
        if other == move:
            return None
        moves = power_grid.dump(move), power_grid.dump(other)
        return TurningPoint(at, state.round, move.seat, *moves, 0.2, 0.3 + at / 10_000)


def use(monkeypatch, study=QuickStudy):
    monkeypatch.setitem(catalog.GAMES, "powergrid", replace(catalog.GAMES["powergrid"], study=study))


def work_off():
    while reviewing.due().exists():
        reviewing.work()
