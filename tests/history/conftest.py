import json

import pytest

from games.actions.sitting import Sitting, locked
from games.engines.record import write_record
from games.models import Move
from tests.engines.positions import random_record
from tests.tables import fresh, start_game

RECORD = random_record(players=3, seed=4)


@pytest.fixture
def record():
    return RECORD


@pytest.fixture
def content():
    return json.loads(write_record(RECORD))


@pytest.fixture
def played(users):
    """The record's game, stored as if ann, bob and cem had played it, or its first `moves`."""

    def play(moves=None, **fields):
        game = start_game(users[:3], setup=RECORD.setup, **fields)
        with locked(game.pk) as game:
            sitting = Sitting(game)
            for move in RECORD.moves[:moves]:
                sitting.play(sitting.players[move.seat], move, Move.By.PERSON)
            sitting.save()
        return fresh(game)

    return play
