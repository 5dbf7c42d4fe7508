"""A hint is the expert's move, and every reason has words."""

import ast
import re
from pathlib import Path
from random import Random

import pytest

from games.bots import power_grid as bots
from games.bots.power_grid import BOTS, hint
from games.bots.power_grid.expert.candidates import candidates
from games.engines.hint import Hint
from games.engines.power_grid import Bid, Build, Buy, Fuel, Offer, Pass, Power, power_grid
from games.ui.power_grid.hints import REASONS, word_hint
from tests.bots.games import turns
from tests.engines.positions import new_game

VALUES = {"plant", "other", "limit", "bid", "before", "after", "powered", "income", "extra"}


def test_the_reasons_with_words_are_just_those_that_the_bot_can_give():
    sources = (
        Path(bots.__file__).parent / f"{name}.py"
        for name in ("picking", "auction", "buying", "building", "expert/candidates")
    )
    nodes = (node for source in sources for node in ast.walk(ast.parse(source.read_text("utf-8"))))
    strings = {node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}
    assert {text for text in strings if re.fullmatch(r"\w+", text)} - VALUES == set(REASONS)


@pytest.mark.parametrize(
    ("players", "board"), [("hard,normal,easy", "usa"), ("random,random,random,easy", "japan")]
)
def test_every_move_that_the_expert_considers_is_legal_and_has_two_sentences(players, board):
    for state, seat in turns(players, board, "recharged")[:300]:
        view = power_grid.view(state, seat)
        considered = candidates(view)
        assert considered[0].move == BOTS["hard"](view, Random(0))
        for each in considered:
            power_grid.apply(state, each.move)
            assert re.fullmatch(r"[A-Z][^%{]+\. [A-Z][^%{.]+\.", word_hint(view, each.hint))


def test_a_hint_is_the_move_of_the_expert():
    for state, seat in turns("hard,normal,easy", "usa", "recharged")[::25]:
        view = power_grid.view(state, seat)
        assert hint(view, Random(0)).move == BOTS["expert"](view, Random(1))


@pytest.mark.parametrize(
    ("advice", "text"),
    [
        (
            Hint(Offer(0, 33.5, 33), "more_capacity", {"before": 7, "after": 11}),
            "Offer plant 33½ at 33. It is the best buy for sale, and takes your capacity from 7 to 11.",
        ),
        (
            Hint(Bid(0, 27), "worth_more", {"plant": 26, "limit": 34}),
            "Bid 27. Plant 26 is worth up to 34 Elektro to you.",
        ),
        (Hint(Pass(0), "cannot_outbid"), "Pass. You cannot pay a higher bid."),
        (
            Hint(Buy(0, Fuel(coal=2, oil=1)), "fuel_to_run", {"powered": 1}),
            "Buy 2 coal and 1 oil. That lets you power 1 city this round, once you have built.",
        ),
        (
            Hint(Build(0, ("kobe", "osaka"), "kobe"), "more_income", {"powered": 4}),
            "Build in Kobe and Osaka, starting your second network in Kobe. "
            "You can then power 4 cities, which raises your income.",
        ),
        (
            Hint(Power(0, (10, 13), Fuel(coal=2)), "most_income", {"powered": 3, "income": 44}),
            "Run plants 10 and 13 on 2 coal. "
            "That powers 3 cities for 44 Elektro, the most that you can earn.",
        ),
    ],
)
def test_the_wording(advice, text):
    assert word_hint(power_grid.view(new_game("japan"), 0), advice) == text
