"""The level that searches: it plays a few moves out, and asks a small network what they lead to.

Its modules are imported at their first use. numpy takes 12 MB, and most web processes never need it.
"""

from games.bots import Log, Thinker
from games.engines.hint import Hint
from games.engines.power_grid import Move, View
from games.engines.record import Record
from games.engines.study import Study


def _advise(view: View, log: Log | None) -> Hint:
    from games.bots.power_grid.expert.search import advise

    return advise(view, log)


def _choose(view: View, log: Log | None) -> Move:
    move: Move = _advise(view, log).move
    return move


def study_of(record: Record) -> Study:
    from games.bots.power_grid.expert.study import PowerGridStudy

    return PowerGridStudy(record)


best_move = Thinker(_choose)
hint = Thinker(_advise)
