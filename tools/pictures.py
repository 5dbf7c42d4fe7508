"""Draw the pictures for links in chat apps, which take no SVG. With no words, they suit every language."""

import math
import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import sync_playwright

from games.engines.power_grid.boards import BOARDS, latest_rules
from games.engines.power_grid.map import Map
from games.ui.power_grid.layout import load_layout
from games.ui.power_grid.lines import line

ROOT = Path(__file__).parents[1]
STATIC = ROOT / "static"
WIDTH, HEIGHT, MARGIN = 1200, 630, 24  # as templates/link_preview.html says
COLOURS = ("red", "blue", "green", "purple")
NETWORK = 5  # cities of each colour
STYLE = """
body { margin: 0; background: #18232f; }
body > svg { display: block; color: var(--action); fill: var(--action); }
svg svg { overflow: visible; }
.region { fill: oklch(from var(--tint) calc(l - 0.03) calc(c * 1.35) h); stroke: none; }
.link { fill: none; stroke: var(--link); stroke-width: 2.5; }
.network { fill: none; stroke: var(--hue); stroke-width: 8; }
.town { fill: #fff; stroke: #18232f; stroke-width: 2.5; }
.house { fill: var(--hue); stroke: #fff; stroke-width: 3; }
.plant { color: #18232f; fill: #5fd0cf; stroke: #5fd0cf; stroke-width: 0; }
"""


def pictures() -> Iterator[tuple[str, str]]:
    """Each name with its SVG. What matters is in the middle, which is all that some apps show."""
    rules = (latest_rules(key, edition) for key, board in BOARDS.items() for edition in board.editions)
    for key, board in {each.map.key: each.map for each in rules}.items():
        yield key, _map(board)
    shapes = "".join(
        f'<use href="#i-{colour}" class="{colour}" fill="var(--hue)" '
        f'x="{432 + 92 * at}" y="490" width="60" height="60"/>'
        for at, colour in enumerate(COLOURS)
    )
    yield (
        "league",
        f'<use href="#i-cup" x="410" y="80" width="380" height="380"/><g data-theme="dark">{shapes}</g>',
    )
    dice = "".join(
        f'<g transform="translate({395 + 150 * at} 450) rotate({turn} 55 55)">'
        '<rect width="110" height="110" rx="24" fill="#fffdf9"/>'
        f'<use href="#die-{pips}" width="110" height="110" fill="#18232f"/></g>'
        for at, (pips, turn) in enumerate([(5, -9), (2, 4), (6, 11)])
    )
    yield (
        "dunkelflaute",
        f'<use class="plant" href="#offshore-wind-farm" x="360" y="50" width="480" height="350"/>{dice}',
    )


def _map(board: Map) -> str:
    layout, outlines = load_layout(board.key), (STATIC / "maps" / f"{board.key}.svg").read_text("utf-8")
    shapes = dict(re.findall(r'id="region-([^"]+)"[^>]* d="([^"]+)"', outlines))
    owners = _networks(board)
    parts = [
        f'<path class="region tint-{each.colour}" fill-rule="evenodd" d="{shapes[each.id]}"/>'
        for each in board.regions
    ]
    for link in board.links:
        owner = owners.get(link.one)
        style = f"network {owner}" if owner and owner == owners.get(link.other) else "link"
        parts.append(f'<path class="{style}" d="{line(layout, link)}"/>')
    for city, place in layout.cities.items():
        at = f'transform="translate({place.x} {place.y})"'
        if owner := owners.get(city):
            shape = f'<use href="#i-{owner}" fill="#fff" x="-10" y="-10" width="20" height="20"/>'
            parts.append(f'<g class="{owner}" {at}><circle class="house" r="19"/>{shape}</g>')
        else:
            parts.append(f'<circle class="town" r="9" {at}/>')
    frame = f'x="{MARGIN}" y="{MARGIN}" width="{WIDTH - 2 * MARGIN}" height="{HEIGHT - 2 * MARGIN}"'
    return f'<svg {frame} viewBox="0 0 {layout.width} {layout.height}">{"".join(parts)}</svg>'


def _networks(board: Map) -> dict[str, str]:
    """A made-up position: each colour starts far from the others, and grows by its cheapest links."""
    places = {city: (place.x, place.y) for city, place in load_layout(board.key).cities.items()}
    owners: dict[str, str] = {}
    for colour in COLOURS:
        taken = [places[city] for city in owners] or [(0, 0)]
        owners[max(places, key=lambda city: min(math.dist(places[city], at) for at in taken))] = colour
        for _house in range(NETWORK - 1):
            ways = [
                (link.cost, end)
                for link in board.links
                for start, end in ((link.one, link.other), (link.other, link.one))
                if owners.get(start) == colour and end not in owners
            ]
            if ways:
                owners[min(ways)[1]] = colour
    return owners


def main() -> None:
    wanted = {name: svg for name, svg in pictures() if name in sys.argv[1:] or not sys.argv[1:]}
    if unknown := set(sys.argv[1:]) - set(wanted):
        sys.exit(f"There is no map called {', '.join(sorted(unknown))}.")
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    if not (chromium := next(filter(None, map(shutil.which, names)), None)):
        sys.exit("The pictures are drawn by Chromium, which is not installed.")
    styles = "".join((STATIC / "css" / name).read_text("utf-8") for name in ("base.css", "map.css"))
    # Both have a #turbine, and the first one counts.
    sprites = "".join(
        (ROOT / path).read_text("utf-8") for path in ("static/art/dunkelflaute.svg", "templates/icons.html")
    )
    logo = '<use href="#i-pylon" x="32" y="32" width="88" height="88"/>'
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page(
            viewport={"width": WIDTH, "height": HEIGHT}
        )
        for name, svg in wanted.items():
            picture = f'<svg width="{WIDTH}" height="{HEIGHT}">{svg}{logo}</svg>'
            page.set_content(f'<style>{styles}{STYLE}</style>{picture}<div class="sprite">{sprites}</div>')
            page.screenshot(path=STATIC / "pictures" / f"{name}.jpg", quality=75)


if __name__ == "__main__":
    main()
