"""Counts and sizes do not depend on the machine, so their targets are tests."""

import json
import os
import subprocess
import tempfile

import pytest

from tests.benchmarks import visits
from tests.needs import ROOT, needs_records

pytestmark = pytest.mark.slow


def benchmark(name):
    command = ["./run", "benchmark", name, "--json"]
    with tempfile.TemporaryDirectory() as data:  # or its scratch database would be that of these tests
        environment = os.environ | {"POWERGRID_DATA": data}
        done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@needs_records
def test_standing_orders_save_visits():
    figures = benchmark("waiting")
    assert figures["with_plans"]["germany"] < figures["germany"] <= 142
    assert figures["with_plans"]["usa"] < figures["usa"] <= 98
    assert figures["without_hindsight"] == {"germany": 169, "usa": 124}


def test_players_who_plan_come_half_as_often():
    """A sample of the benchmark's games. Its share of wins takes too many to be a test."""
    figures = visits.run(visit_games=20, win_games=4)
    assert figures["visits_per_round"] <= 3.0
    assert figures["visits_per_round"] < figures["visits_per_round_without_orders"] / 2


def test_the_game_page_stays_light():
    early, late = map(benchmark("page").get, ("early", "late"))
    assert 0 < late["script_kb"] <= 40
    assert 0 < early["queries"] == late["queries"] <= 12
