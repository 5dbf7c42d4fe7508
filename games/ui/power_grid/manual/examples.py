"""The manual's examples. Only the moves are written here: the engine plays them, and does the sums."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import pgettext
from msgspec.structs import replace

from games.engines.power_grid import (
    Bid,
    Build,
    Buy,
    Fuel,
    Move,
    Offer,
    Pass,
    Power,
    Settings,
    Setup,
    View,
    power_grid,
)
from games.engines.power_grid.boards import BOARDS, latest_rules
from games.engines.power_grid.editions import CLASSIC
from games.engines.power_grid.plants import STEP_3
from games.engines.power_grid.state import Player, State
from games.engines.protocol import Event
from games.ui.power_grid import panels, sentences
from games.ui.protocol import Seat, Sentence

RED, BLUE, GREEN = range(3)
SETUP = Setup(
    regions=("south-east", "north-east", "north"),
    order=(RED, BLUE, GREEN),
    market=tuple(range(3, 11)),
    deck=(13, 21, 15, 18, STEP_3),
)
LONG_WAY = Build(GREEN, ("raleigh", "washington"))  # through Blue's city
FIRST_ROUND: dict[str, Sequence[Move]] = {
    "auction": (
        *(Offer(RED, 4, 4), Bid(BLUE, 5), Pass(GREEN), Pass(RED)),
        *(Offer(RED, 7, 7), Pass(GREEN)),
        Offer(GREEN, 8, 8),
    ),
    "fuel": (Buy(BLUE, Fuel(coal=2)), Buy(RED, Fuel(oil=3)), Buy(GREEN, Fuel(coal=3))),
    "building": (Build(BLUE, ("norfolk",)), Build(RED, ("savannah", "jacksonville")), LONG_WAY),
    "power": (
        Power(GREEN, (8,), Fuel(coal=3)),
        Power(RED, (7,), Fuel(oil=3)),
        Power(BLUE, (4,), Fuel(coal=2)),
    ),
}
# For each seat: its plants, its fuel, and how many cities it is short of ending the game.
LAST_ROUND = (
    ((20, 25, 26), Fuel(coal=5, oil=2), 0),
    ((30, 34, 44), Fuel(garbage=3, uranium=1), 1),
    ((31, 32, 35), Fuel(coal=3, oil=1), 1),
)


def seats() -> list[Seat]:
    return [
        Seat(RED, pgettext("a player in an example", "Red"), "red"),
        Seat(BLUE, pgettext("a player in an example", "Blue"), "blue"),
        Seat(GREEN, pgettext("a player in an example", "Green"), "green"),
    ]


@dataclass(frozen=True)
class Example:
    states: Sequence[State]  # before each move, and after the last
    events: Sequence[Event]

    @property
    def before(self) -> View:
        return power_grid.open_view(self.states[0])

    @property
    def after(self) -> View:
        return power_grid.open_view(self.states[-1])

    @property
    def lines(self) -> list[tuple[Seat, Sentence]]:
        """What the players did, in the words of a game's log."""
        view, seated = self.after, seats()
        return [
            (seated[event.seat], sentences.sentence(event, view, seated))
            for event in self.events
            if event.seat is not None
        ]

    @property
    def rows(self) -> list[panels.PlayerRow]:
        return panels.player_rows(self.after, seats())


def first_round() -> dict[str, Example]:
    examples, state = {}, _start()
    for phase, moves in FIRST_ROUND.items():
        examples[phase] = _play(state, moves)
        state = examples[phase].states[-1]
    return examples


def last_round() -> Example:
    state = _start()
    view = power_grid.open_view(state)
    players = tuple(
        Player(0, plants, fuel, tuple(view.grid.neighbours)[: view.end_cities - short])
        for plants, fuel, short in LAST_ROUND
    )
    return _play(replace(state, players=players, step=3, phase="building", waiting=(RED,)), [Build(RED, ())])


def _start() -> State:
    board = next(key for key in BOARDS if LONG_WAY.cities[0] in latest_rules(key, CLASSIC.key).map.cities)
    return power_grid.start(
        Settings(board=board, players=len(SETUP.order), revision=power_grid.revision), SETUP
    )


def _play(state: State, moves: Sequence[Move]) -> Example:
    states, events = [state], []
    for move in moves:
        state, told = power_grid.apply(state, move)
        states.append(state)
        events += told
    return Example(states, events)
