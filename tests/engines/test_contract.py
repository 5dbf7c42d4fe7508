"""What the platform relies on, checked for every game in the catalog, in every edition."""

import json
from functools import cache
from itertools import pairwise
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from games.bots.simulation import play_game
from games.catalog import ENGINES, GAMES
from games.engines.protocol import BadSettings, IllegalMove
from games.engines.record import read_record, write_record

EDITIONS = [(kind, edition) for kind, engine in ENGINES.items() for edition in engine.editions]


class Played:
    def __init__(self, kind, edition):
        self.entry, self.engine = GAMES[kind], ENGINES[kind]
        self.settings = replace(self.engine.usual_settings(3), edition=edition)
        entries = ["easy", "random", "easy"]
        self.record = play_game(self.engine, self.settings, self.entry.bots, entries, "contract", 0).record
        self.states = list(self.record.states())
        self.turns = list(zip(self.states, self.record.moves, strict=False))
        self.some_turns = self.turns[::7]


@pytest.fixture(params=EDITIONS, ids="-".join)
def played(request, play=cache(Played)):  # noqa: B008
    return play(*request.param)


def test_settings_are_checked(played):
    engine, settings = played.engine, played.settings
    assert all(engine.allows(replace(settings, players=count)) for count in engine.seats)
    for change in ({"players": 1}, {"players": 7}, {"board": "moon"}, {"edition": "x"}, {"revision": 99}):
        with pytest.raises(BadSettings) as error:
            engine.deal(replace(settings, **change), Random(0))
        assert played.entry.ui.explain(error.value)


def test_a_deal_follows_its_chance_and_its_order(played):
    engine, settings = played.engine, played.settings
    assert engine.deal(settings, Random(1)) == engine.deal(settings, Random(1))
    assert engine.deal(settings, Random(1)) != engine.deal(settings, Random(2))
    for order in ([0, 1, 2], [2, 0, 1]):
        assert engine.to_move(engine.start(settings, engine.deal(settings, Random(1), order))) == (order[0],)


def test_a_game_ends_with_places_and_nobody_to_move(played):
    engine, (*running, end) = played.engine, played.states
    assert all(engine.to_move(state) and not engine.progress(state).over for state in running)
    assert all(standing.place is None for standing in engine.standings(running[-1]))
    assert engine.progress(end).over and not engine.to_move(end)
    places = sorted(standing.place for standing in engine.standings(end))
    assert places == [places.index(place) + 1 for place in places]
    rounds = [engine.progress(state).round for state in played.states]
    assert rounds[0] == 1 and {later - earlier for earlier, later in pairwise(rounds)} == {0, 1}
    with pytest.raises(IllegalMove, match="game_over"):
        engine.apply(end, played.record.moves[-1])


def test_apply_is_pure_and_all_survives_storing(played):
    engine = played.engine
    assert engine.load_setup(engine.dump(played.record.setup)) == played.record.setup
    for state, move in played.some_turns:
        stored = engine.dump(state)
        after = engine.apply(state, move)
        assert engine.dump(state) == stored
        loaded = engine.load_state(stored, engine.state_format), engine.load_move(engine.dump(move))
        assert loaded == (state, move) and engine.apply(*loaded) == after
        assert json.loads(json.dumps(engine.position(state))) == engine.position(state)
        assert json.dumps(msgspec.to_builtins(after[1]))


def test_only_the_seats_to_move_may_move(played):
    for state, move in played.some_turns:
        for seat in {-1, 0, 1, 2, 3} - set(played.engine.to_move(state)):
            with pytest.raises(IllegalMove) as error:
                played.engine.apply(state, replace(move, seat=seat))
            assert played.entry.ui.explain(error.value)


def test_every_bot_has_a_legal_move_from_its_view(played):
    engine, entry, chance = played.engine, played.entry, Random(0)
    for state, move in played.turns[::23]:
        for bot in (*entry.bots.values(), entry.cautious):
            chosen = engine.settle(state, bot(engine.view(state, move.seat), chance), chance)
            assert engine.apply(state, chosen)[0] != state


def test_a_record_replays_exactly(played):
    assert list(read_record(write_record(played.record), ENGINES).states()) == played.states


def test_a_redeal_changes_the_future_and_no_view(played):
    engine, record, at = played.engine, played.record, len(played.turns) // 4
    setup = engine.redeal(record.setup, played.states[at], Random(0))
    state = engine.start(played.settings, setup)
    for move in record.moves[:at]:
        state, _ = engine.apply(state, move)
    assert state != played.states[at]
    assert all(engine.view(state, seat) == engine.view(played.states[at], seat) for seat in (None, 0, 1, 2))


def test_a_step_shows_to_nobody_else_and_any_other_move_shows(played):
    engine = played.engine
    for state, move in played.turns:
        after, events = engine.apply(state, move)
        if not engine.is_partial(move):
            assert engine.view(after, None) != engine.view(state, None)
            continue
        assert not events
        for seen in (engine.to_move, engine.progress, engine.standings):
            assert seen(after) == seen(state)
        for seat in {None, 0, 1, 2} - {move.seat}:
            assert engine.view(after, seat) == engine.view(state, seat)
