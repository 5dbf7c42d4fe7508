"""Shared code names no board: what a board bends belongs in its class."""

import ast
import re
import unicodedata

import pytest

from games.engines.power_grid.boards import BOARDS
from tests.needs import ROOT

OWN_CODE = ROOT / "games" / "engines" / "power_grid" / "boards"
COMMENTS = {
    ".html": r"\{#.*?#\}|<!--[\s\S]*?-->|\{% *comment[\s\S]*?endcomment *%\}",
    ".js": r"/\*[\s\S]*?\*/|(?<![:\"'`])//.*",
}


def words(text):
    """Lower-case words without accents, split also at underscores and at the humps of CamelCase."""
    plain = "".join(
        letter for letter in unicodedata.normalize("NFD", text) if not unicodedata.combining(letter)
    )
    return " ".join(re.findall("[a-z]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", plain).lower()))


NAMES = {words(name) for board in BOARDS.values() for name in (board.key, board.name, board.__name__)}


def python_without_comments(source):
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value.value = ""
    return ast.unparse(tree)


def boards_named(source, suffix):
    if suffix == ".py":
        code = python_without_comments(source)
    else:
        code = re.sub(COMMENTS.get(suffix, COMMENTS[".html"]), "", source)
    text = f" {words(code)} "
    return sorted(name for name in NAMES if f" {name} " in text)


def shared_files():
    packages = [path.parent for path in ROOT.glob("*/__init__.py") if path.parent.name != "tests"]
    python = [path for package in packages for path in package.rglob("*.py") if OWN_CODE not in path.parents]
    templates = [path for folder in (ROOT, *packages) for path in folder.glob("templates/**/*.*")]
    return [*ROOT.glob("*.py"), *python, *templates, *ROOT.glob("static/js/**/*.js")]


def test_shared_code_names_no_board():
    files = shared_files()
    assert OWN_CODE.parent / "rules.py" in files
    named = {
        str(path.relative_to(ROOT)): boards_named(path.read_text("utf-8"), path.suffix) for path in files
    }
    assert {path: boards for path, boards in named.items() if boards} == {}


@pytest.mark.parametrize(
    ("source", "suffix", "named"),
    [
        ('if state.board == "japan": pass', ".py", ["japan"]),
        ("isinstance(rules, BadenWuerttemberg)", ".py", ["baden wuerttemberg"]),
        ("USA_COAL = 8", ".py", ["usa"]),
        ('title = f"{name} in Baden-Württemberg"', ".py", ["baden wurttemberg"]),
        ("from boards.russia import SIZE", ".py", ["russia"]),
        ('{% if game.board == "italy" %}', ".html", ["italy"]),
        ("if (isFrance) go('https://example.org/enbw');", ".js", ["enbw", "france"]),
        ('def usage():\n    """As in Japan."""\n    return 1000  # a thousand in Italy', ".py", []),
        ("{# Japan #}<!-- Italy -->{% comment %}\nFrance{% endcomment %}", ".html", []),
        ("go(); // Japan\n/* Italy */", ".js", []),
    ],
)
def test_the_check_finds_names_in_code_but_not_in_comments(source, suffix, named):
    assert boards_named(source, suffix) == named
