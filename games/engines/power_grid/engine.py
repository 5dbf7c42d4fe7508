"""Power Grid behind the engine protocol."""

from collections.abc import Collection, Sequence
from random import Random

import msgspec
from msgspec.structs import asdict, replace

from games.engines.power_grid import rounds, setup
from games.engines.power_grid.boards import BOARDS, REVISION, STATE_UPGRADES, rules_of
from games.engines.power_grid.editions import EDITIONS
from games.engines.power_grid.moves import Move
from games.engines.power_grid.rules import ADDED_RECORD_KEYS
from games.engines.power_grid.state import Options, Setup, State
from games.engines.power_grid.view import View, view_of
from games.engines.power_grid.working_copy import WorkingCopy
from games.engines.protocol import Engine, Event, Json, Progress, Settings, Standing


class PowerGrid(Engine[State, Move, View, Setup]):
    key = "powergrid"
    seats = setup.SEATS
    boards = tuple(BOARDS)
    editions = tuple(EDITIONS)
    options = Options.__struct_fields__
    revision = REVISION
    state_format = 2
    state_upgrades = STATE_UPGRADES
    state_type = State
    move_type = Move
    setup_type = Setup

    def check(self, settings: Settings) -> None:
        setup.check(settings)

    def deal(self, settings: Settings, chance: Random, order: Sequence[int] | None = None) -> Setup:
        return setup.deal(settings, chance, order)

    def start(self, settings: Settings, dealt: Setup, /) -> State:
        return setup.start(settings, dealt)

    def foreign_keys(self, board: str) -> tuple[Collection[str], Collection[str]]:
        foreign = ADDED_RECORD_KEYS.difference(BOARDS[board].record_keys if board in BOARDS else ())
        return foreign - {"market"}, foreign  # every set-up has a plant market

    def editions_of(self, board: str) -> tuple[str, ...]:
        return BOARDS[board].editions if board in BOARDS else self.editions

    def as_recorded(
        self, settings: Settings, dealt: Setup, moves: Sequence[Move], /
    ) -> tuple[Settings, Setup, list[Move]]:
        return setup.as_recorded(settings, dealt, moves)

    def convert_state(self, stored: Json) -> State:
        state = super().convert_state(stored)
        state.facts = msgspec.convert(stored.get("facts", {}), rules_of(state).facts_type)
        return state

    def to_move(self, state: State) -> tuple[int, ...]:
        return state.to_move

    def apply(self, state: State, move: Move) -> tuple[State, list[Event]]:
        game = WorkingCopy(state, rules_of(state))
        rounds.play(game, move)
        return game.state, game.events

    def reveals(self, before: State, move: Move, after: State) -> bool:
        return before.deck != after.deck

    def view(self, state: State, seat: int | None) -> View:
        return view_of(state, rules_of(state), seat)

    def open_view(self, state: State) -> View:
        return self.view(replace(state, options=replace(state.options, open_money=True)), None)

    def redeal(self, dealt: Setup, state: State, chance: Random, /) -> Setup:
        return rules_of(state).redeal(dealt, state, chance)

    def progress(self, state: State) -> Progress:
        return Progress(state.round, state.phase, over=state.phase == "over")

    def standings(self, state: State) -> list[Standing]:
        if state.result:
            return [Standing(score.powered, score.place) for score in state.result]
        return [Standing(len(player.cities)) for player in state.players]

    def position(self, state: State) -> Json:
        return {
            "round": state.round,
            "step": state.step,
            "phase": state.phase,
            "to_move": list(state.to_move),
            "order": list(state.order),
            "market": list(state.market),
            "fuel": asdict(state.fuel),
            "players": [
                {
                    "money": p.money,
                    "plants": list(p.plants),
                    "cities": sorted(p.cities),
                    "fuel": asdict(p.fuel),
                }
                for p in state.players
            ],
            "result": [asdict(score) for score in state.result] if state.result else None,
            **rules_of(state).position(state),
        }
