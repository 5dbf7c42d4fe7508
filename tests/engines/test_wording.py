"""Every error that an engine raises has a sentence, and the sentence uses just its values."""

import ast
import re

import pytest

from games.ui import errors as general
from games.ui.dunkelflaute import errors as of_dunkelflaute
from games.ui.power_grid import errors as of_moves
from tests.needs import ROOT


def raised(folder, classes):
    """Each code with the names of its values. A code may be written `"a" if ... else "b"`."""
    found = set()
    for path in (ROOT / "games" / "engines" / folder).rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(call, ast.Call) and getattr(call.func, "id", None) in classes:
                code = call.args[0]
                for choice in [code.body, code.orelse] if isinstance(code, ast.IfExp) else [code]:
                    found.add((ast.literal_eval(choice), frozenset(word.arg for word in call.keywords)))
    return found


@pytest.mark.parametrize(
    ("folder", "classes", "reasons"),
    [
        ("power_grid", {"IllegalMove"}, of_moves.all_reasons()),
        ("dunkelflaute", {"IllegalMove"}, of_dunkelflaute.REASONS),
        ("", {"BadSettings", "BadRecord", "EngineError"}, general.REASONS),
    ],
    ids=["moves", "moves of Dunkelflaute", "settings and records"],
)
def test_codes_and_values_match_sentences_and_placeholders(folder, classes, reasons):
    worded = {(code, frozenset(re.findall(r"%\((\w+)\)s", sentence))) for code, sentence in reasons.items()}
    assert raised(folder, classes) == worded
