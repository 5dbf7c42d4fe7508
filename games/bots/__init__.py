"""Bots: functions from a seat's view and a source of chance to a move."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, TypeVar

from games.engines.protocol import Event

Answer = TypeVar("Answer")
Bot = Callable[[Any, Random], Any]
Log = Callable[[], Iterable[Event]]  # gives the game's events so far, as far as the seat may see them


@dataclass(frozen=True)
class Thinker(Generic[Answer]):
    """A bot that takes its time, and does better if it may read the log."""

    think: Callable[[Any, Log | None], Answer]

    def __call__(self, view: Any, chance: Random, log: Log | None = None) -> Answer:
        return self.think(view, log)


def ask(bot: Callable[[Any, Random], Answer], view: Any, chance: Random, log: Log) -> Answer:
    answer: Answer = bot(view, chance, log) if isinstance(bot, Thinker) else bot(view, chance)
    return answer


def is_slow(bot: Bot) -> bool:
    return isinstance(bot, Thinker)
