"""Find the weights of `hard` by play (simultaneous perturbation, SPSA).

Two bots sit in each game whose weights lie a nudge to either side of the present ones, in a random
direction. The weights then move a little towards the bot that did better.
"""

import json
from collections.abc import Iterator, Mapping
from random import Random

from games.bots import Bot
from games.bots.power_grid.judgment import judge, normal
from games.bots.power_grid.weights import LEAST, NUDGES, Weights, as_hard
from games.bots.simulation import play_game
from games.engines.power_grid import Settings, power_grid
from games.engines.power_grid.boards import BOARDS
from games.engines.protocol import Standing

PLAYERS = 4
FIRST_RATE, LAST_RATE = 0.045, 0.008  # nudges moved for a difference of one win
AVERAGED_SHARE = 0.3  # the result is the mean over this last share of the games, which evens out their luck
KEPT_SHARE = 0.7  # the share of the way from the start that is kept: the rest of it is mostly luck
WINS_PER_CITY = 0.12  # a city's lead, in wins: margins tell more from each game than wins alone
CLEAR_LEAD_CITIES = 3  # cities

Values = dict[str, float]


def tune(start: Weights, games: int, seed: int) -> Iterator[Values]:
    """Play the games, giving the best guess so far after each."""
    # `simulate` takes whole numbers for seeds, so it can never deal one of these games.
    series = f"tuning {seed}"
    chance = Random(series)
    first: Values = {name: getattr(start, name) for name in NUDGES}
    values, mean, averaged = first, first, 0
    for number in range(games):
        rate = FIRST_RATE + (LAST_RATE - FIRST_RATE) * number / games
        for direction, lead in _trial(values, chance, series, number):
            values = _moved(values, direction, rate * lead)
        averaged = averaged + 1 if number >= games * (1 - AVERAGED_SHARE) else 1
        mean = {name: mean[name] + (values[name] - mean[name]) / averaged for name in values}
        yield {name: first[name] + KEPT_SHARE * (mean[name] - first[name]) for name in first}


def as_file(values: Values, runs: list[dict[str, int]]) -> str:
    weights = {name: round(value, 3) for name, value in values.items()}
    return json.dumps({"runs": runs, "weights": weights}, indent=2) + "\n"


def _trial(values: Values, chance: Random, series: str, number: int) -> list[tuple[Values, float]]:
    """One game: each direction tried, and how much better it did than its opposite."""
    # Half the games have two pairs and no `normal`, so that the weights do not just fit its habits.
    pairs = chance.choice((1, 2))
    directions = [{name: chance.choice((-1.0, 1.0)) for name in NUDGES} for _ in range(pairs)]
    seated = [_bot(_moved(values, direction, side)) for direction in directions for side in (1, -1)]
    bots = {str(at): bot for at, bot in enumerate(seated + [normal] * (PLAYERS - len(seated)))}
    board = chance.choice(power_grid.boards)
    edition = chance.choice(BOARDS[board].editions)
    settings = Settings(board=board, edition=edition, players=PLAYERS, revision=power_grid.revision)
    entries = chance.sample(list(bots), PLAYERS)
    standings = play_game(power_grid, settings, bots, entries, series, number).standings
    results = [_result(standings, entries.index(name)) for name in bots]
    return [(direction, results[2 * at] - results[2 * at + 1]) for at, direction in enumerate(directions)]


def _moved(values: Values, direction: Mapping[str, float], nudges: float) -> Values:
    return {name: max(LEAST[name], values[name] + nudges * NUDGES[name] * direction[name]) for name in values}


def _bot(values: Values) -> Bot:
    weights = as_hard(values)
    return lambda view, chance: judge(view, weights).move


def _result(standings: list[Standing], entry: int) -> float:
    lead = standings[entry].score - max(other.score for at, other in enumerate(standings) if at != entry)
    return (standings[entry].place == 1) + WINS_PER_CITY * max(
        -CLEAR_LEAD_CITIES, min(CLEAR_LEAD_CITIES, lead)
    )
