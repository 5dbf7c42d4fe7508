from collections import Counter
from functools import cache
from itertools import combinations, product
from math import ceil, comb
from random import Random
from statistics import fmean as mean

import pytest
from msgspec.structs import replace

from games.bots.dunkelflaute import BOTS
from games.bots.simulation import Tally, play_game
from games.engines.dunkelflaute import Fill, Spend, dunkelflaute
from games.engines.dunkelflaute.forecast import mean_score
from games.engines.dunkelflaute.placing import best_placing, solver_for
from games.engines.dunkelflaute.slots import FACES, SLOTS
from games.engines.dunkelflaute.solver import NO_LIMIT
from games.engines.dunkelflaute.tiles import TILES, places, slot_at, without
from tests.benchmarks.dunkelflaute import random_games
from tests.dunkelflaute.positions import fill, placed_best, placing, play, player, spending

MAKERS = [key for key, tile in TILES.items() if tile.makes_dice]
PLANTS = [key for key in TILES if key not in MAKERS]


def mean_of(energy, late_rolls, houses):
    return mean(min(houses, energy + sum(faces)) for faces in product(FACES, repeat=late_rolls))


@cache
def by_brute_force(hand, kinds, houses, energy=0, late_rolls=0):
    """The best of every order of filling. Emptying adds nothing, since any slot can be filled later."""
    best = mean_of(energy, late_rolls, houses)
    for at, slot in enumerate(map(SLOTS.get, kinds)):
        for dice in set(filter(slot.fits, combinations(hand, slot.dice))):
            kept = [*(Counter(hand) - Counter(dice)).elements(), *slot.gives]
            rest = without(kinds, at), houses, energy + slot.energy_of(dice), late_rolls + slot.late_roll
            rolls = product(FACES, repeat=slot.rolls)
            best = max(best, mean(by_brute_force(tuple(sorted([*kept, *new])), *rest) for new in rolls))
    return best


def outcomes(visit, move):
    rolls = product(FACES, repeat=slot_at(visit.park, (move.tile, move.slot)).rolls)
    return [replace(move, rolled=faces) for faces in rolls]


def by_the_bot(state):
    """The mean over every roll that its moves can meet."""
    if (partial := best_placing(dunkelflaute.view(state, 0))) is None:
        visit = state.visit(0)
        return mean_of(visit.energy, len(visit.late_rolls), visit.houses)
    moves = outcomes(state.visit(0), partial) if isinstance(partial, Fill) else [partial]
    return sum(by_the_bot(play(state, move)) for move in moves) / len(moves)


@pytest.mark.parametrize("maker", MAKERS)
def test_no_way_of_placing_beats_the_best_placings(maker):
    chance = Random(maker)
    for _ in range(2 if maker == "battery-bank" else 6):
        park = [maker, chance.choice(MAKERS[1:3]), *chance.sample(PLANTS, 2)]
        dice = chance.choices(FACES, k=2 if maker == "battery-bank" else 3)
        state = placing(park, tuple(dice), houses=chance.randint(3, 9))
        kinds = tuple(sorted(kind for _, kind in places(park)))
        best = by_brute_force(tuple(sorted(dice)), kinds, state.visit(0).houses)
        assert by_the_bot(state) == pytest.approx(best), (park, dice)


@pytest.mark.slow
def test_the_best_placings_reach_the_exact_mean_of_example_15():
    rolls = list(product(FACES, repeat=3))
    by_roll = cache(lambda roll: by_the_bot(placing(["nuclear-plant", "battery-bank"], roll)))
    assert round(mean(by_roll(tuple(sorted(roll))) for roll in rolls), 4) == 1.9087


def test_a_poor_start_is_undone_and_no_die_is_rolled_for_nothing():
    state = placing(["coal-plant", "substation", "nuclear-plant", "battery-bank"], (1, 2, 3, 5), houses=6)
    visit = placed_best(fill(fill(state, 1, 1, 2), 0, 0, 4)).visit(0)
    assert {filled.place: filled.faces for filled in visit.filled} == {(2, 0): (1, 2, 3), (0, 0): (5,)}


def test_the_forecast_is_exact_for_certain_energy():
    park = ("nuclear-plant", "geothermal-plant", "run-of-river-plant", "solar-tower")
    assert mean_score(park, 5, 9) == pytest.approx(solver_for(park, 9).mean(5))
    assert mean_score(park, 4, NO_LIMIT) == pytest.approx(solver_for(park, NO_LIMIT).mean(4))


def test_hard_buys_the_twelfth_house_only_when_it_is_likely_to_win():
    """The rival is close behind, and can roll two dice in one case and six in the other."""
    park = ("coal-plant", "hydro-dam", "wave-farm", "solar-tower", "biogas-digester", "rooftop-solar")
    strong = ("wood-chip-plant", "combined-cycle-plant", "rooftop-solar", "geothermal-plant", "hydro-dam")
    me = player(*park, houses=11, discs=(3, 4))
    for rival, move in (
        (player(*strong, houses=8, discs=(1, 2)), Spend(0, 4, 3)),
        (player(*strong, houses=8, discs=(1, 6)), Spend(0, 3, 4)),
    ):
        assert BOTS["hard"](dunkelflaute.view(spending(me, rival), 0), Random()) == move


@pytest.mark.parametrize(
    ("players", "edition", "games", "expected"),
    [
        (2, "base", 60, (12.7, 85, 4.8, 14)),
        pytest.param(3, "base", 300, (11.8, 87, 5.4, 16), marks=pytest.mark.slow),
        pytest.param(4, "carbon", 300, (11.9, 89, 5.7, 19), marks=pytest.mark.slow),
    ],
)
def test_random_games_go_as_the_rules_say(players, edition, games, expected):
    """Within three standard errors, and the table's rounding."""
    found = random_games(players, edition, games)
    deviations = {"rounds": 0.9, "pile": 36, "top_score": 2.1, "tie": 39}
    for (name, deviation), figure in zip(deviations.items(), expected, strict=True):
        assert found[name] == pytest.approx(figure, abs=3 * deviation / games**0.5 + 0.05), name


@pytest.mark.parametrize(
    ("entries", "games", "share"),
    [
        ("easy,random", 40, 0.7),
        pytest.param("normal,random,random,random", 40, 0.85, marks=pytest.mark.slow),
        pytest.param("hard,normal", 140, 0.6, marks=pytest.mark.slow),
    ],
)
def test_the_better_bot_wins(entries, games, share):
    tally = Tally(entries.split(","))
    par = 1 / len(tally.entries)
    passing = range(ceil(share * games), games + 1)
    assert (
        sum(comb(games, n) * par**n * (1 - par) ** (games - n) for n in passing) < 0.02
    )  # an equal bot's chance
    settings = dunkelflaute.usual_settings(len(tally.entries))
    for number in range(games):
        tally.add(play_game(dunkelflaute, settings, BOTS, tally.entries, 1, number))
    assert tally.wins[0] / games >= share
