"""What the API needs from each game, and the means to describe its JSON."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Generic

from pydantic import Field
from typing_extensions import TypedDict

from games.engines.protocol import Event, Json, Move, View


def doc(text: str) -> Any:
    return Field(description=text)


class LogEntry(TypedDict):
    move: Annotated[int, doc("The number of the move that led to it, from 1.")]
    round: int
    seat: Annotated[int | None, doc("Whom it is about.")]
    text: Annotated[str, doc("For people.")]


class Wire(ABC, Generic[View, Move]):
    """Everything here works from one seat's view, so it cannot tell a secret."""

    @abstractmethod
    def view(self, view: View) -> Mapping[str, Any]: ...

    @abstractmethod
    def choices(self, view: View) -> Sequence[Mapping[str, Any]]:
        """For a seat that is asked. Each has a legal `move` and its `price`."""

    @abstractmethod
    def details(self, event: Event) -> Mapping[str, Any]:
        """What an entry of the log has besides the fields of `LogEntry`."""

    def regions(self, board: str) -> list[str]:
        return []

    def options(self) -> Mapping[str, Sequence[bool | str]]:
        """The values of each, the default first."""
        return {}

    def priced(self, view: View, move: Move, *, reorder: bool) -> Mapping[str, Any] | None:
        """A choice for a move of which `choices` has only a selection, or None. May raise `IllegalMove`."""
        return None

    def maximum(self, view: View, move: Move) -> Json:
        """The order that this move stands for in a quick auction. May raise `IllegalMove`."""
        raise NotImplementedError
