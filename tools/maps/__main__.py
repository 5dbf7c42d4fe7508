"""Compute the layout and the outlines of maps, and print their figures."""

import argparse
import sys
from itertools import compress
from pathlib import Path

import numpy as np

from games.ui.power_grid.city_names import languages
from games.ui.power_grid.layout import LAYOUTS, Layout, load_layout
from games.ui.power_grid.local_layout import LOCAL_LAYOUTS, Changes
from tools.maps.arrange import Arrangement, arrange
from tools.maps.grid import draw_grid
from tools.maps.ground import Ground, draw_ground
from tools.maps.local import relabel
from tools.maps.network import Network
from tools.maps.output import changes_json, ground_svg, layout_json, make_layout
from tools.maps.review import Review
from tools.maps.settings import Settings, load_settings

GROUNDS = Path(__file__).parents[2] / "static" / "maps"


def build(key: str, settings: Settings) -> bool:
    """Write a map's files, unless its layout breaks a rule."""
    if settings.grid:
        write(key, *draw_grid(key, settings))
        return True
    arranged = arrange(key)
    if at_fault := list(compress(arranged.network.ids, arranged.review.at_fault)):
        print(f"{key}: not written; no room at {', '.join(at_fault)}. See docs/maps.md.", file=sys.stderr)
        return False
    ground = draw_ground(arranged, settings)
    size = write(key, make_layout(arranged, ground, settings), ground)
    print(f"{key}: {figures(arranged)}; SVG {size / 1000:.0f} kB", flush=True)
    return build_names(key, settings)


def write(key: str, layout: Layout, ground: Ground) -> int:
    """Returns the size of the SVG."""
    (LAYOUTS / f"{key}.json").write_bytes(layout_json(layout).encode())
    return (GROUNDS / f"{key}.svg").write_bytes(ground_svg(ground, (layout.width, layout.height)).encode())


def build_names(key: str, settings: Settings) -> bool:
    """Write where a map's labels go in each language. One that breaks a rule is still the best found."""
    if settings.grid:
        return True
    by_language, fits = {}, True
    for language in languages():
        network, changes, review = relabel(key, settings, load_layout(key), language)
        if changes != Changes():
            by_language[language] = changes
        print(f"{key}, {language}: {blemishes(network, review)}", flush=True)
        if at_fault := ", ".join(compress(network.ids, review.at_fault)):
            print(f"{key}, {language}: no room at {at_fault}. See docs/maps.md.", file=sys.stderr)
            fits = False
    (LOCAL_LAYOUTS / f"{key}.json").write_bytes(changes_json(by_language).encode())
    return fits


def figures(arranged: Arrangement) -> str:
    network, review = arranged.network, arranged.review
    moves = np.linalg.norm(arranged.points - arranged.projection.fit(network.degrees), axis=1)
    return f"median move {np.median(moves):.0f} px; {blemishes(network, review)}"


def blemishes(network: Network, review: Review) -> str:
    on_link, ambiguous = (
        ", ".join(compress(network.ids, flags)) or "none"
        for flags in (review.name_on_link, review.name_ambiguous)
    )
    return f"on a link: {on_link}; near another city: {ambiguous}"


def main() -> int:
    settings = load_settings()
    parser = argparse.ArgumentParser(prog="./run maps", description=__doc__)
    parser.add_argument("maps", nargs="*", metavar="MAP", help=f"any of {', '.join(settings)} (default: all)")
    parser.add_argument("--names", action="store_true", help="only place the translated names")
    arguments = parser.parse_args()
    keys = arguments.maps or list(settings)
    if unknown := [key for key in keys if key not in settings]:
        parser.error(f"tools/maps/frames.toml has no settings for {', '.join(unknown)}")
    written = [(build_names if arguments.names else build)(key, settings[key]) for key in keys]
    return 0 if all(written) else 1


if __name__ == "__main__":
    sys.exit(main())
