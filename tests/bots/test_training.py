"""Training the expert's networks, and checking their chances."""

from io import StringIO

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from games.bots.calibration import Calibration
from games.bots.power_grid.expert import training
from games.bots.power_grid.expert.network import WEIGHTS_FILE, Networks, softmax
from games.engines.study import Chances


def train(*arguments):
    call_command("train", *map(str, arguments), stdout=StringIO(), verbosity=0)


def test_the_seed_decides_the_weights_and_they_fit_the_committed_ones(tmp_path):
    def written(seed):
        train("--games", 1, "--seed", seed, "--output", tmp_path / "weights")
        return Networks.load(tmp_path / "weights").first

    first, other, again = written(1), written(2), written(1)
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)
    assert first.shape == Networks.load(WEIGHTS_FILE).first.shape


@pytest.mark.parametrize(("option", "value"), [("--games", 0), ("--seed", -1), ("--output", "no/such/file")])
def test_bad_arguments_are_refused_before_any_game(option, value):
    with pytest.raises(CommandError, match=option):
        train(option, value)


def test_the_networks_learn_which_feature_wins():
    chance, lessons = np.random.default_rng(0), []
    for _ in range(600):
        rows = chance.normal(size=(8, 3, 4)).astype(np.float32)
        rows[:, :, 2] = rows[0, :, 2]
        won = rows[0, :, 2] == rows[0, :, 2].max()
        lessons.append(training.Lesson(rows, np.array([won, won - 0.5], np.float32)))
    *_, networks = training.fit(lessons, 0)
    rows = np.zeros((3, 4), np.float32)
    rows[1, 2] = 1.5
    assert softmax(networks.layers(networks.inputs(rows))[-1][..., 0])[:, 1].min() > 0.7


def test_calibration_sets_each_tenth_against_the_wins():
    calibration = Calibration()
    for won in (1, 1, 1, 0):
        shares = [(0.5, 0.5), (0.72, 0.28), (0.78, 0.22), (won, 1 - won)]
        calibration.add([Chances(at, at, False, each) for at, each in enumerate(shares)])
    low, high = calibration.tenths()
    assert low[:4] == pytest.approx((0.2, 8, 0.25, 0.25))
    assert high[:4] == pytest.approx((0.7, 8, 0.75, 0.75))
    assert high.interval == pytest.approx((0.326, 1), abs=0.001)  # four games, and not eight estimates
