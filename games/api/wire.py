"""What the API needs from each game, and the means to describe its JSON."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Generic

from pydantic import Field

from games.engines.protocol import Json, Move, View


def doc(text: str) -> Any:
    return Field(description=text)


class Wire(ABC, Generic[View, Move]):
    """Everything here works from one seat's view, so it cannot tell a secret."""

    @abstractmethod
    def view(self, view: View) -> Mapping[str, Any]: ...

    @abstractmethod
    def choices(self, view: View) -> Sequence[Mapping[str, Any]]:
        """For a seat that is asked. Each has a legal `move` and its `price`."""

    def regions(self, board: str) -> list[str]:
        return []

    def maximum(self, view: View, move: Move) -> Json:
        """The order that this move stands for in a quick auction. May raise `IllegalMove`."""
        raise NotImplementedError
