"""Fit the networks to practice games, towards each result blended with their own later estimates (TD-λ)."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from games.bots.power_grid.expert.features import Numbers, features
from games.bots.power_grid.expert.network import Networks, result_of, softmax
from games.engines.power_grid.state import State

NETWORKS = 4
FIRST_UNITS, SECOND_UNITS = 64, 32
PASSES = 10
BATCH_POSITIONS = 256
FIRST_RATE = 0.002
DECAY = 0.1  # of the weights, as a share of the rate
TRUST_IN_RESULT = 0.5  # λ: the share of a target that comes from beyond the next position's estimate
LEAD_WEIGHT = 0.1  # against the chance: leads tell more from each game than wins alone
LAYERS = ("first", "first_bias", "second", "second_bias", "last", "last_bias")


class Lesson(NamedTuple):
    """One game."""

    rows: Numbers  # by position, player and feature
    result: Numbers

    @classmethod
    def of(cls, landmarks: Sequence[State]) -> "Lesson":
        return cls(np.array([features(state) for state in landmarks[:-1]]), result_of(landmarks[-1]))


def fit(lessons: Sequence[Lesson], seed: int) -> Iterator[Networks]:
    """Gives the networks after each pass through the games."""
    chance = np.random.default_rng(seed)
    networks = _untrained(lessons, chance)
    sizes = sorted({lesson.rows.shape[1] for lesson in lessons})
    tables = [
        _Tables.of([each for each in lessons if each.rows.shape[1] == size], networks) for size in sizes
    ]
    learner = _Adam(networks)
    for done in range(PASSES):
        # Untrained estimates are worth nothing, so the first pass learns from results alone.
        targets = [table.targets(networks, TRUST_IN_RESULT if done else 1) for table in tables]
        batches = [(at, batch) for at, table in enumerate(tables) for batch in table.batches(chance)]
        for step, index in enumerate(chance.permutation(len(batches))):
            at, batch = batches[index]
            rate = FIRST_RATE * (1 - (done + step / len(batches)) / PASSES)
            learner.step(
                _slopes(networks, tables[at].inputs[batch], targets[at][np.arange(NETWORKS)[:, None], batch]),
                rate,
            )
        yield networks


def _untrained(lessons: Sequence[Lesson], chance: np.random.Generator) -> Networks:
    rows = np.concatenate([lesson.rows[:, 0] for lesson in lessons])

    def layer(inputs: int, units: int, size: float = 1) -> tuple[Numbers, Numbers]:
        weights = chance.normal(0, size / np.sqrt(inputs), (NETWORKS, inputs, units))
        return weights.astype(np.float32), np.zeros((NETWORKS, 1, units), np.float32)

    # Rounded as the file will hold them.
    centre, scale = (
        each.astype(np.float16).astype(np.float32)
        for each in (rows.mean(0, np.float64), rows.std(0, np.float64) + 0.01)
    )
    return Networks(
        centre,
        scale,
        *layer(rows.shape[1], FIRST_UNITS, 0.5),
        *layer(FIRST_UNITS, SECOND_UNITS),
        *layer(SECOND_UNITS, 2, 0.1),
    )


@dataclass
class _Tables:
    """The games of one table size, position after position."""

    inputs: Numbers
    results: list[Numbers]
    ends: list[int]

    @classmethod
    def of(cls, lessons: Sequence[Lesson], networks: Networks) -> "_Tables":
        inputs = np.concatenate([networks.inputs(lesson.rows) for lesson in lessons])
        return cls(
            inputs,
            [lesson.result for lesson in lessons],
            np.cumsum([len(lesson.rows) for lesson in lessons]).tolist(),
        )

    def batches(self, chance: np.random.Generator) -> list[np.ndarray]:
        """Each network meets the positions in an order of its own."""
        orders = np.array([chance.permutation(len(self.inputs)) for _ in range(NETWORKS)])
        return np.array_split(orders, 1 + len(self.inputs) // BATCH_POSITIONS, axis=1)

    def targets(self, networks: Networks, trust: float) -> Numbers:
        """By network and position: the players' chances, then their leads."""
        targets = np.empty((NETWORKS, len(self.inputs), 2, self.inputs.shape[1]), np.float32)
        for start, end, result in zip([0, *self.ends], self.ends, self.results, strict=False):
            inputs = self.inputs[start:end]
            outputs = networks.layers(inputs.reshape(-1, inputs.shape[-1]))[-1]
            estimates, target = _estimates(outputs, inputs.shape[1]), result
            for at in reversed(range(end - start)):
                targets[:, start + at] = target
                target = trust * target + (1 - trust) * estimates[:, at]
        return targets


def _estimates(outputs: Numbers, players: int) -> Numbers:
    outputs = outputs.reshape(NETWORKS, -1, players, 2)
    return np.stack([softmax(outputs[..., 0]), outputs[..., 1]], axis=2)


def _slopes(networks: Networks, inputs: Numbers, targets: Numbers) -> Iterable[Numbers]:
    """Of the chances' cross-entropy and the leads' squared error, in the order of `LAYERS`."""
    rows = inputs.reshape(NETWORKS, -1, inputs.shape[-1])
    first, second, outputs = networks.layers(rows)
    errors = (_estimates(outputs, inputs.shape[2]) - targets) / BATCH_POSITIONS
    errors[:, :, 1] *= LEAD_WEIGHT
    at_last = errors.swapaxes(2, 3).reshape(outputs.shape)
    at_second = at_last @ networks.last.swapaxes(1, 2) * (second > 0)
    at_first = at_second @ networks.second.swapaxes(1, 2) * (first > 0)
    for below, slope in ((rows, at_first), (first, at_second), (second, at_last)):
        yield below.swapaxes(1, 2) @ slope
        yield slope.sum(axis=1, keepdims=True)


class _Adam:
    """Kingma and Ba's method, with their constants."""

    def __init__(self, networks: Networks) -> None:
        self.weights: list[Numbers] = [getattr(networks, name) for name in LAYERS]
        self.means = [np.zeros_like(each) for each in self.weights]
        self.squares = [np.zeros_like(each) for each in self.weights]
        self.steps = 0

    def step(self, slopes: Iterable[Numbers], rate: float) -> None:
        self.steps += 1
        size = rate * (1 - 0.999**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        for weights, mean, square, slope in zip(
            self.weights, self.means, self.squares, list(slopes), strict=True
        ):
            mean += 0.1 * (slope - mean)
            square += 0.001 * (slope**2 - square)
            weights -= size * mean / (np.sqrt(square) + 1e-8) + rate * DECAY * weights
