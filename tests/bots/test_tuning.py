"""The tune command, the figures of a simulation, and the benchmark."""

import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.bots.power_grid import LEVELS, tuning
from games.bots.power_grid.weights import LEAST, NUDGES, SOUND, TUNED_FILE
from games.bots.simulation import Outcome, Tally
from games.engines.protocol import Standing
from tests.benchmarks import bots as benchmark


def tune(*arguments):
    call_command("tune", *map(str, arguments), stdout=StringIO(), verbosity=0)


def test_the_committed_file_has_every_weight_within_its_bounds():
    weights = json.loads(TUNED_FILE.read_text("utf-8"))["weights"]
    assert list(weights) == list(NUDGES)
    assert [name for name in weights if weights[name] < LEAST[name]] == []


def test_the_seed_decides_the_weights(tmp_path):
    def written(seed):
        tune("--games", 2, "--seed", seed, "--output", tmp_path / "weights.json")
        return json.loads((tmp_path / "weights.json").read_text("utf-8"))

    first, other, again = written(1), written(2), written(1)
    assert first == again
    assert first["weights"] != other["weights"]
    assert first["runs"] == [{"games": 2, "seed": 1}]


def test_resuming_starts_from_the_committed_weights(tmp_path):
    tune("--games", 1, "--resume", "--output", tmp_path / "weights.json")
    before, after = (json.loads(path.read_text("utf-8")) for path in (TUNED_FILE, tmp_path / "weights.json"))
    assert after["runs"] == [*before["runs"], {"games": 1, "seed": 0}]
    assert all(abs(after["weights"][name] - before["weights"][name]) < NUDGES[name] / 4 for name in NUDGES)


def test_a_weight_moves_towards_the_side_that_wins(monkeypatch):
    def thriftiest_wins(engine, settings, bots, entries, seed, number):
        thrifts = [getattr(bots[entry], "thrift", -1) for entry in entries]
        return Outcome(None, 10, [Standing(15, 1 if thrift == max(thrifts) else 2) for thrift in thrifts])

    monkeypatch.setattr(tuning, "_bot", lambda values: tuning.Weights(**values))
    monkeypatch.setattr(tuning, "play_game", thriftiest_wins)
    *_, values = tuning.tune(SOUND, 100, 0)
    moved = {name: (values[name] - getattr(SOUND, name)) / NUDGES[name] for name in NUDGES}
    assert max(moved, key=moved.get) == "thrift"


@pytest.mark.parametrize(("option", "value"), [("--games", "0"), ("--output", "no/such/folder/weights.json")])
def test_bad_arguments_are_refused_before_any_game(option, value):
    with pytest.raises(CommandError, match=option):
        tune(option, value)


def test_the_intervals_of_a_tally():
    tally = Tally(["a", "b"])
    for number in range(100):
        places = (1, 2) if number % 2 else (2, 1)
        tally.add(Outcome(None, 9 + 2 * (number % 2), [Standing(17, place) for place in places]))
    assert tally.interval(0) == pytest.approx((0.404, 0.596), abs=0.001)
    assert tally.rounds_interval() == pytest.approx((9.803, 10.197), abs=0.001)
    assert tally.score_interval() == (17, 17)


@pytest.mark.slow
def test_the_benchmark_times_every_level():
    figures = benchmark.run(boards=("usa", "germany", "france"))
    assert all(figures[level]["moves"] > 100 for level in LEVELS)
