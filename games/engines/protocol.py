"""What the site needs from the rules of any game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from copy import deepcopy
from random import Random
from typing import Any, ClassVar, Generic, TypeVar

import msgspec

State = TypeVar("State")
Move = TypeVar("Move")
View = TypeVar("View")
Setup = TypeVar("Setup")
Json = dict[str, Any]


def gettext_noop(text: str) -> str:
    """Mark a text for translation without needing Django; the site translates it when it shows it."""
    return text


class EngineError(Exception):
    """Carries a code and its values instead of a sentence, so that the site can word it in any language."""

    def __init__(self, code: str, **values: Any) -> None:
        super().__init__(code)
        self.code = code
        self.values = values

    def __str__(self) -> str:
        return " ".join([self.code, *(f"{name}={value!r}" for name, value in self.values.items())])


class IllegalMove(EngineError):
    """The move is well formed, but the rules forbid it here."""


class BadSettings(EngineError):
    """No game can start from these settings or this set-up."""


class Settings(msgspec.Struct, frozen=True, kw_only=True):
    """What the host chooses. Without `regions`, they are drawn at random."""

    board: str
    players: int
    edition: str = "classic"
    options: Json = {}
    regions: tuple[str, ...] = ()
    revision: int = 1


class Event(msgspec.Struct, frozen=True, omit_defaults=True):
    """Something that happened, for the log. `values` holds JSON types only.

    The site keeps its `Plant` rows from the kinds `won` (plant, price) and `scrapped` (plant).
    """

    kind: str
    round: int
    seat: int | None = None
    values: Json = {}
    secret_until: int = 0  # before this round, only `seat` may see it

    def visible_to(self, seat: int | None, current_round: int) -> bool:
        return current_round >= self.secret_until or (seat is not None and seat == self.seat)


class Progress(msgspec.Struct, frozen=True):
    round: int
    phase: str
    over: bool


class Standing(msgspec.Struct, frozen=True):
    """A seat's public score, and its place once the game is over."""

    score: int
    place: int | None = None


class Engine(ABC, Generic[State, Move, View, Setup]):
    key: ClassVar[str]
    seats: ClassVar[range]
    boards: ClassVar[tuple[str, ...]]
    editions: ClassVar[tuple[str, ...]] = ("classic",)  # the first is the default
    options: ClassVar[tuple[str, ...]]
    revision: ClassVar[int]  # the latest revision of the rules
    state_format: ClassVar[int]
    # For each older format, the function that turns a stored state into the next format.
    state_upgrades: ClassVar[Mapping[int, Callable[[Json], Json]]] = {}
    state_type: ClassVar[Any]
    move_type: ClassVar[Any]
    setup_type: ClassVar[Any]

    @abstractmethod
    def check(self, settings: Settings) -> None:
        """Raise `BadSettings` unless a game can be dealt from these."""

    @abstractmethod
    def deal(self, settings: Settings, chance: Random, order: Sequence[int] | None = None) -> Setup:
        """Draw all that set-up leaves to chance. `order` fixes the first turn order."""

    @abstractmethod
    def start(self, settings: Settings, setup: Setup, /) -> State: ...

    @abstractmethod
    def to_move(self, state: State) -> tuple[int, ...]: ...

    @abstractmethod
    def apply(self, state: State, move: Move) -> tuple[State, list[Event]]:
        """Return the next state and what happened, or raise `IllegalMove`. `state` is left untouched.

        It takes no chance: a move that needs some carries the outcome, which `settle` has drawn.
        """

    def settle(self, state: State, move: Move, chance: Random) -> Move:
        """The move with its chance drawn, in place of any that it came with. May raise `IllegalMove`."""
        return move

    def is_partial(self, move: Move) -> bool:
        """Whether this is only a part of a turn: it has no events, and only its own seat's view changes.

        The seat stays to move. Its partial moves have the same effect before and after other seats' moves.
        """
        return False

    def is_step(self, move: Move) -> bool:
        """The released name of `is_partial`."""
        return self.is_partial(move)

    def is_tentative(self, move: Move) -> bool:
        """Whether this partial move only tries something out, so that it is not worth taking back."""
        return False

    def reveals(self, before: State, move: Move, after: State) -> bool:
        """Whether the move has brought out anything hidden, such as a card or a roll. Then it is final."""
        return True

    def add_partial(self, partials: Sequence[Move], partial: Move) -> list[Move]:
        """A turn's partial moves with one more. Those that it undoes may be left out."""
        return [*partials, partial]

    @abstractmethod
    def view(self, state: State, seat: int | None) -> View:
        """What this seat, or a spectator, may know."""

    @abstractmethod
    def open_view(self, state: State) -> View:
        """A spectator's view of a position, with what players hid from each other. For finished games."""

    @abstractmethod
    def redeal(self, setup: Setup, state: State, chance: Random, /) -> Setup:
        """A set-up that leads to the same position by the same moves, with all unseen chance drawn anew."""

    @abstractmethod
    def progress(self, state: State) -> Progress: ...

    @abstractmethod
    def standings(self, state: State) -> list[Standing]: ...

    @abstractmethod
    def position(self, state: State) -> Json:
        """The position as the replay command prints it, hidden money included."""

    def foreign_keys(self, board: str) -> tuple[Collection[str], Collection[str]]:
        """The keys of a set-up, and of a move, that only other boards have. Records ignore them."""
        return (), ()

    def as_recorded(
        self, settings: Settings, setup: Setup, moves: Sequence[Move], /
    ) -> tuple[Settings, Setup, list[Move]]:
        """The game as a record holds it. Moves that only settle the set-up become a part of that."""
        return settings, setup, list(moves)

    def editions_of(self, board: str) -> tuple[str, ...]:
        """Those that this board offers; the first is its default."""
        return self.editions

    def usual_settings(self, players: int) -> Settings:
        return Settings(
            board=self.boards[0], edition=self.editions[0], players=players, revision=self.revision
        )

    def allows(self, settings: Settings) -> bool:
        try:
            self.check(settings)
        except BadSettings:
            return False
        return True

    def dump(self, value: State | Move | Setup) -> Json:
        stored: Json = msgspec.json.decode(msgspec.json.encode(value))
        return stored

    def load_state(self, stored: Json, state_format: int) -> State:
        """Read a state that this release or an earlier one stored. `stored` is left untouched."""
        if state_format > self.state_format:
            raise ValueError(f"State format {state_format} is from a later release.")
        for older in range(state_format, self.state_format):
            if older not in self.state_upgrades:
                raise ValueError(f"There is no upgrade from state format {older}.")
            stored = self.state_upgrades[older](deepcopy(stored))
        return self.convert_state(stored)

    def convert_state(self, stored: Json) -> State:
        """Read a state of the present format."""
        state: State = msgspec.convert(stored, self.state_type)
        return state

    def load_move(self, stored: Json) -> Move:
        move: Move = msgspec.convert(stored, self.move_type)
        return move

    def load_setup(self, stored: Json) -> Setup:
        setup: Setup = msgspec.convert(stored, self.setup_type)
        return setup


AnyEngine = Engine[Any, Any, Any, Any]
