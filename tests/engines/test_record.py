"""Writing a record and reading it back. Faulty files are in tests/commands/test_replay.py."""

import json
from dataclasses import replace

import pytest

from games.engines.power_grid import Fuel, Scrap, power_grid
from games.engines.record import read_record, write_record
from tests.engines.positions import random_record

ENGINES = {"powergrid": power_grid}


@pytest.mark.parametrize(("board", "edition"), [("usa", "classic"), ("japan", "recharged")])
def test_a_game_survives_writing_and_reading(board, edition):
    record = random_record(board, edition, 5, flux_generator=True, bidding="turn_order")
    record = replace(record, players=["Ada", "ZOË", "Иван", "東京", "O'Neil"])
    read = read_record(write_record(record), ENGINES)
    assert read == record
    assert write_record(read) == write_record(record)
    assert list(read.states())[-1].phase == "over"


def test_dropping_nothing_differs_from_leaving_the_drop_out():
    record = replace(random_record(players=6), moves=[Scrap(0, 33.5), Scrap(0, 4, Fuel())])
    assert json.loads(write_record(record))["moves"] == [
        {"seat": 0, "type": "scrap", "plant": 33.5},
        {"seat": 0, "type": "scrap", "plant": 4, "drop": {}},
    ]
    assert read_record(write_record(record), ENGINES).moves == record.moves
