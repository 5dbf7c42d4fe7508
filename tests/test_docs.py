"""Run the Python examples in the README and the docs, and follow the links. A page's examples share names."""

import doctest
import re
from unittest.mock import patch

import pytest

from games.engines.power_grid.boards import BOARDS
from tests.needs import ROOT

FENCE = re.compile(r"^( *)```(\w*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)


def examples(text):
    """A block with prompts is a doctest. Any other Python block must run, and print nothing."""
    for block in FENCE.finditer(text):
        indent, language, code = block.groups()
        found = doctest.DocTestParser().get_examples(code)
        if language in ("python", "py") and not found:
            source = re.sub(f"(?m)^{indent}", "", code)
            found = [doctest.Example(f"exec({source!r})", "")]
        for example in found:
            example.lineno += text.count("\n", 0, block.start(3))
            yield example


def failures(text, name="page"):
    report = []
    page = doctest.DocTest(list(examples(text)), {"__name__": "example"}, name, name, 0, text)
    with patch.dict(BOARDS):  # an example may add a board
        doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS).run(page, out=report.append)
    return "".join(report)


PAGES = {
    str(path.relative_to(ROOT)): text
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
    if any(examples(text := path.read_text(encoding="utf-8")))
}


@pytest.mark.parametrize("name", PAGES)
def test_the_examples_run(name, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    report = failures(PAGES[name], name)
    assert not report, report


def test_the_pages_with_examples_are_found():
    assert {"engine.md", "boards.md"} <= {(ROOT / name).name for name in PAGES}


@pytest.mark.parametrize(("example", "words"), [(">>> 1 + 1\n3", "Got:"), ("1 / 0", "ZeroDivisionError")])
def test_a_wrong_example_fails(example, words):
    assert words in failures(f"Some text.\n\n```python\n{example}\n```\n")


def anchors(text):
    headings = re.findall(r"(?m)^#+ (.*)", FENCE.sub("", text))
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """Those within the project, each as a file and an anchor."""
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", FENCE.sub("", page.read_text(encoding="utf-8"))):
        name, _, anchor = link.partition("#")
        yield (page.parent / name).resolve() if name else page, anchor


def test_links_lead_somewhere_and_the_readme_to_every_page():
    readme, pages = ROOT / "README.md", set(ROOT.glob("docs/*.md"))
    broken = [
        (page.name, target.name, anchor)
        for page in (readme, *pages)
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target.read_text(encoding="utf-8")))
    ]
    assert broken == []
    assert pages <= {target for target, _anchor in links(readme)}
