"""A few small networks that each rate a position. Their mean is the estimate, and their spread its noise."""

from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from games.bots.power_grid.expert.features import Numbers, features
from games.engines.power_grid.state import State

WEIGHTS_FILE = Path(__file__).with_name("network.npz")
LARGEST_INPUT = 5  # standard deviations
CLEAR_LEAD_CITIES = 3


class Prospects(NamedTuple):
    """By network, then by seat."""

    chances: Numbers
    leads: Numbers  # over the best rival at the end, in cities


@dataclass
class Networks:
    """Each layer has one matrix for each network. The same weights rate every player."""

    centre: Numbers
    scale: Numbers
    first: Numbers
    first_bias: Numbers
    second: Numbers
    second_bias: Numbers
    last: Numbers
    last_bias: Numbers

    def inputs(self, rows: Numbers) -> Numbers:
        return np.clip((rows - self.centre) / self.scale, -LARGEST_INPUT, LARGEST_INPUT)

    def layers(self, inputs: Numbers) -> tuple[Numbers, Numbers, Numbers]:
        """The last has two numbers for each row: its strength against the others, and its lead."""
        first = np.maximum(0, inputs @ self.first + self.first_bias)
        second = np.maximum(0, first @ self.second + self.second_bias)
        return first, second, second @ self.last + self.last_bias

    def save(self, path: Path) -> None:
        with path.open("wb") as file:
            np.savez_compressed(
                file, **{each.name: getattr(self, each.name).astype(np.float16) for each in fields(self)}
            )

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as arrays:
            return cls(**{name: array.astype(np.float32) for name, array in arrays.items()})


def softmax(strengths: Numbers) -> Numbers:
    powers = np.exp(strengths - strengths.max(axis=-1, keepdims=True))
    shares: Numbers = powers / powers.sum(axis=-1, keepdims=True)
    return shares


def result_of(state: State) -> Numbers:
    """Each seat's share of the win, then its lead."""
    assert state.result
    won = np.array([score.place == 1 for score in state.result])
    scores = [
        score.powered + min(player.money, 100) / 200
        for score, player in zip(state.result, state.players, strict=True)
    ]
    leads = [score - max(scores[:seat] + scores[seat + 1 :]) for seat, score in enumerate(scores)]
    return np.array([won / won.sum(), np.clip(leads, -CLEAR_LEAD_CITIES, CLEAR_LEAD_CITIES)], np.float32)


@cache
def trained() -> Networks:
    return Networks.load(WEIGHTS_FILE)


def prospects(state: State) -> Prospects:
    networks = trained()
    if state.result:
        return Prospects(*(np.tile(row, (len(networks.first), 1)) for row in result_of(state)))
    outputs = networks.layers(networks.inputs(features(state)))[-1]
    return Prospects(softmax(outputs[..., 0]), outputs[..., 1])
