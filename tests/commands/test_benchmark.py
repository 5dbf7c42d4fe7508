import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.engines.record import write_record
from games.management.commands import benchmark as command
from tests.benchmarks import engine
from tests.engines.positions import random_record


def benchmark(*arguments):
    output = StringIO()
    call_command("benchmark", *arguments, stdout=output)
    return output.getvalue()


def test_a_benchmarks_figures_are_printed_as_text_or_json(monkeypatch):
    figures = {"moves": 3, "replay": {"best_ms": 1.5}}
    monkeypatch.setattr(engine, "run", lambda: figures)
    assert benchmark("Engine") == "moves: 3\nreplay:\n  best_ms: 1.5\n"
    assert json.loads(benchmark("engine", "--json")) == figures


def test_an_unknown_name_gets_the_list():
    with pytest.raises(CommandError, match=r"no benchmark 'speed'. Choose from: .*engine"):
        benchmark("speed")


def test_without_the_tests_folder_it_says_so(monkeypatch):
    monkeypatch.setattr(command, "PACKAGE", "absent.benchmarks")
    with pytest.raises(CommandError, match="tests/, which is absent"):
        benchmark("engine")


def test_without_its_record_the_engine_benchmark_says_so(monkeypatch, tmp_path):
    monkeypatch.setattr(engine, "RECORD", tmp_path / "game.json")
    with pytest.raises(CommandError, match=r"game\.json, which is absent"):
        benchmark("engine")


def test_the_engine_benchmark_reports_the_median_and_the_best_of_each_way(monkeypatch, tmp_path):
    record = random_record(players=6)
    (tmp_path / "game.json").write_bytes(write_record(record))
    monkeypatch.setattr(engine, "RECORD", tmp_path / "game.json")
    monkeypatch.setattr(engine, "perf_counter", iter([0, 0.009, 0, 0.002, 0, 0.003] * 3).__next__)
    figures = engine.run(repeats=3)
    assert figures["moves"] == len(record.moves)
    for way in ("replay", "cold_caches", "with_reading"):
        assert figures[way] == {"median_ms": 3, "best_ms": 2}
