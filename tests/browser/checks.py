"""What every page must satisfy, measured in the browser."""

from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

MEASURE = Path(__file__).with_name("measure.js").read_text()
AXE = Axe().axe_script


def phone_faults(page):
    found = page.evaluate(MEASURE)
    return {name: found[name] for name in ("sideways", "small_text", "small_controls") if found[name]}


def scrolling(page):
    """All that scrolls, but for the list of cities, which goes on past the cheapest."""
    found = page.evaluate(MEASURE)
    return found["scrolls"] + found["sideways"]


def violations(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE)
    found = page.evaluate("""async () => (await axe.run({ resultTypes: ["violations"] })).violations""")
    return [(rule["id"], [node["html"][:120] for node in rule["nodes"][:3]]) for rule in found]
