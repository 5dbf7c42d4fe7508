"""The committed map layouts are complete and legible. The geometry here is independent of the command's."""

import math
from collections.abc import Iterator
from itertools import combinations, product
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

from games.engines.power_grid.boards import BOARDS, latest_rules
from games.engines.power_grid.map import MAPS, Map, load_map
from games.ui.power_grid import layout as sizes
from games.ui.power_grid.city_names import city_name
from games.ui.power_grid.layout import Layout, load_layout
from games.ui.power_grid.local_layout import local_layout
from games.ui.power_grid.marks import marks_in
from powergrid.config.translations import LANGUAGES

GROUNDS = Path(__file__).parents[2] / "static" / "maps"
LARGEST_GROUND = 45_000  # bytes
TALLEST = max(sizes.CITY_HEIGHT, 2 * sizes.LINE_HEIGHT)  # of all boxes
FREE_LINKS = {"bremen", "manhattan"}  # these show no costs
NAMELESS = {"manhattan"}
# Only these draw national borders. The others reach to one that is in dispute, or have no use for them.
WITH_BORDERS = {"baden-wuerttemberg", "benelux", "france", "germany", "germany-recharged"}
CORNERS = {"top-left", "top-right", "bottom-left", "bottom-right"}

every_map = pytest.mark.parametrize("key", sorted(file.stem for file in MAPS.glob("*.toml")))
every_language = pytest.mark.parametrize("language", dict(LANGUAGES))

Point = tuple[float, float]
Line = tuple[Point, Point]


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    def gap(self, other: "Box") -> float:
        """Negative if the boxes overlap."""
        across = abs(self.x - other.x) - (self.width + other.width) / 2
        down = abs(self.y - other.y) - (self.height + other.height) / 2
        return math.hypot(across, down) if across > 0 and down > 0 else max(across, down)

    def is_cut_by(self, line: Line) -> bool:
        (x1, y1), (x2, y2) = line
        if abs(2 * self.x - x1 - x2) >= self.width + abs(x2 - x1):
            return False
        if abs(2 * self.y - y1 - y2) >= self.height + abs(y2 - y1):
            return False
        corners = product((-self.width / 2, self.width / 2), (-self.height / 2, self.height / 2))
        sides = [side(line, (self.x + across, self.y + down)) for across, down in corners]
        return min(sides) < 0 < max(sides)


def side(line: Line, point: Point) -> float:
    """The point's distance from the endless line, signed by the side that it is on."""
    (x1, y1), (x2, y2) = line
    return ((x2 - x1) * (point[1] - y1) - (y2 - y1) * (point[0] - x1)) / math.dist(*line)


def cross(one: Line, other: Line) -> bool:
    return all(side(line, ends[0]) * side(line, ends[1]) < 0 for line, ends in ((one, other), (other, one)))


class Drawing:
    """The boxes and lines that the page draws from a layout."""

    def __init__(self, board: Map, layout: Layout) -> None:
        self.layout = layout
        self.cities, self.names, self.costs, self.links = {}, {}, {}, {}
        for city, place in layout.cities.items():
            width = sizes.CITY_WIDTHS[len(board.cities[city].slots)]
            self.cities[city] = Box(place.x, place.y, width, sizes.CITY_HEIGHT)
            if board.key not in NAMELESS:
                height = sizes.LINE_HEIGHT * len(place.lines)
                self.names[city] = Box(place.name_x, place.name_y, place.name_width, height)
        for one, other, cost in board.links:
            link = f"{one} {other}"
            if board.key not in FREE_LINKS:
                width = sizes.COST_WIDTHS[len(str(cost))]
                self.costs[link] = Box(*layout.costs[link], width, sizes.LINE_HEIGHT)
            self.links[link] = (self.cities[one][:2], self.cities[other][:2])

    def boxes(self) -> Iterator[tuple[str, Box]]:
        for kind, boxes in (("city", self.cities), ("name", self.names), ("cost", self.costs)):
            for key, box in boxes.items():
                yield f"{kind} {key}", box

    def overlaps(self) -> list[tuple[str, str]]:
        return [
            (one, other)
            for (one, box), (other, other_box) in combinations(self.boxes(), 2)
            if abs(box.y - other_box.y) < TALLEST and box.gap(other_box) < 0
        ]

    def crossings(self) -> list[tuple[str, str]]:
        pairs = combinations(self.links, 2)
        return [(one, other) for one, other in pairs if cross(self.links[one], self.links[other])]

    def links_under_cities(self) -> list[tuple[str, str]]:
        pairs = ((link, city) for link, city in product(self.links, self.cities) if city not in link.split())
        return [(link, city) for link, city in pairs if self.cities[city].is_cut_by(self.links[link])]

    def costs_on_other_links(self) -> list[tuple[str, str]]:
        pairs = ((cost, link) for cost, link in product(self.costs, self.links) if cost != link)
        return [(cost, link) for cost, link in pairs if self.costs[cost].is_cut_by(self.links[link])]

    def in_corner(self, corner: str, size: tuple[int, int]) -> list[str]:
        x, y = (sizes.CORNER_INSET + length / 2 for length in size)
        block = Box(
            x if "left" in corner else self.layout.width - x,
            y if "top" in corner else self.layout.height - y,
            *size,
        )
        return [name for name, box in self.boxes() if box.gap(block) < 0]


def draw(key: str, language: str = "en") -> Drawing:
    return Drawing(load_map(key), local_layout(key, language))


def draw_with_city_at(key: str, city: str, x: int, y: int) -> Drawing:
    layout = load_layout(key)
    cities = layout.cities | {city: replace(layout.cities[city], x=x, y=y)}
    return Drawing(load_map(key), replace(layout, cities=cities))


@every_map
def test_every_city_link_and_region_has_a_place(key):
    board, layout = load_map(key), load_layout(key)
    assert set(layout.cities) == set(board.cities)
    priced = {f"{one} {other}" for one, other, cost in board.links if cost or key not in FREE_LINKS}
    assert set(layout.costs) == priced
    assert set(layout.regions) == set(board.region_ids)


@every_map
def test_the_lines_of_a_name_spell_it(key):
    for city in load_map(key).cities.values():
        lines = load_layout(key).cities[city.id].lines
        assert len(lines) <= 2
        assert " ".join(lines).replace("- ", "-") == ("" if key in NAMELESS else city.name)


@every_map
def test_a_language_changes_only_the_labels(key):
    assert local_layout(key, "en") == load_layout(key)
    for language, _ in LANGUAGES:
        assert draw(key, language).cities == draw(key).cities
        for city in load_map(key).cities.values():
            lines = local_layout(key, language).cities[city.id].lines
            if key in NAMELESS:
                assert lines == ()
                continue
            first, *rest = lines
            spellings = {
                gap.join([start, *rest]) for gap in ("", " ") for start in (first, first.rstrip("-"))
            }
            assert city_name(city.name, language) in spellings


@every_map
@every_language
def test_nothing_overlaps(key, language):
    assert draw(key, language).overlaps() == []


@every_map
@every_language
def test_everything_is_inside_the_frame(key, language):
    layout = load_layout(key)
    assert (layout.width, layout.height) in {(736, 848), (1096, 588)}
    for name, box in draw(key, language).boxes():
        assert box.width / 2 <= box.x <= layout.width - box.width / 2, name
        assert box.height / 2 <= box.y <= layout.height - box.height / 2, name
    assert all(0 < x < layout.width and 0 < y < layout.height for x, y in layout.regions.values())


@every_map
def test_no_links_cross(key):
    assert draw(key).crossings() == []


@every_map
def test_no_link_runs_under_a_third_city(key):
    assert draw(key).links_under_cities() == []


@every_map
@every_language
def test_each_cost_lies_on_its_own_link_and_no_other(key, language):
    drawing = draw(key, language)
    for link, cost in drawing.costs.items():
        assert cost.is_cut_by(drawing.links[link]), link
        assert abs(side(drawing.links[link], cost[:2])) < 1, link
    assert drawing.costs_on_other_links() == []


@every_map
@every_language
def test_each_name_is_at_least_twice_as_far_from_other_cities_as_from_its_own(key, language):
    drawing = draw(key, language)
    for city, name in drawing.names.items():
        nearest_other = min(name.gap(box) for other, box in drawing.cities.items() if other != city)
        assert nearest_other >= 2 * name.gap(drawing.cities[city]), city


@every_map
@every_language
def test_the_corners_for_the_controls_and_the_legend_are_free(key, language):
    layout = load_layout(key)
    assert len({layout.controls, layout.legend} & CORNERS) == 2
    assert draw(key, language).in_corner(layout.controls, sizes.CONTROLS_SIZE) == []
    assert draw(key, language).in_corner(layout.legend, sizes.LEGEND_SIZE) == []


@every_map
def test_the_ground_is_small_and_has_an_unstyled_path_for_every_region(key):
    file = GROUNDS / f"{key}.svg"
    paths = list(ElementTree.parse(file).getroot())
    regions = [f"region-{region}" for region in load_map(key).region_ids]
    borders = ["borders"] if key in WITH_BORDERS else []
    assert [path.get("id") for path in paths] == ["land", *borders, *regions]
    for path in paths:
        assert path.tag == "{http://www.w3.org/2000/svg}path"
        assert set(path.attrib) <= {"id", "d", "fill-rule"}
        assert path.attrib["d"].startswith("M")
    assert file.stat().st_size < LARGEST_GROUND


@pytest.mark.parametrize("board", BOARDS)
@every_language
def test_each_toll_and_letter_is_on_its_own_city_and_covers_nothing(board, language):
    rules = latest_rules(board, "recharged")
    drawing, marks = draw(rules.map.key, language), marks_in(rules, rules.map.region_ids, language)
    placed = [(mark.city, Box(*mark.box)) for mark in marks.tolls + marks.letters]
    for city, box in placed:
        assert [name for name, other in drawing.boxes() if box.gap(other) < 0] == [f"city {city}"]
        assert box.width / 2 <= box.x <= drawing.layout.width - box.width / 2, city
        assert box.height / 2 <= box.y <= drawing.layout.height - box.height / 2, city
    assert all(one.gap(other) >= 0 for (_, one), (_, other) in combinations(placed, 2))


@pytest.mark.parametrize("key", NAMELESS)
def test_a_grid_leaves_a_fingers_room_round_each_space(key):
    for one, other in combinations(load_layout(key).cities.values(), 2):
        assert max(abs(one.x - other.x), abs(one.y - other.y)) >= 44


@pytest.mark.parametrize("key", NAMELESS)
def test_a_grid_keeps_linked_spaces_the_way_round_that_the_board_has_them(key):
    board, drawn = load_map(key), draw(key).cities
    for one, other, _ in board.links:
        for axis in (0, 1):
            on_board = board.cities[one].place[axis] - board.cities[other].place[axis]
            assert on_board * (drawn[one][axis] - drawn[other][axis]) >= 0 or abs(on_board) <= 1, (one, other)


@every_map
def test_each_region_has_a_tint_for_both_themes(key):
    styles = (GROUNDS.parent / "css" / "map.css").read_text(encoding="utf-8")
    for region in load_map(key).regions:
        assert f".tint-{region.colour} {{ --tint: light-dark(" in styles


@pytest.mark.parametrize("key", ["germany", "usa"])
def test_a_recharged_map_keeps_most_cities_where_the_classic_has_them(key):
    classic, recharged = load_layout(key).cities, load_layout(f"{key}-recharged").cities
    kept = [city for city, place in classic.items() if recharged.get(city) == place]
    assert len(kept) > len(classic) * 2 / 3


def test_the_overlap_check_finds_a_city_on_another():
    miami = load_layout("usa").cities["miami"]
    assert ("city miami", "city seattle") in draw_with_city_at(
        "usa", "seattle", miami.x + 59, miami.y
    ).overlaps()
    assert ("city miami", "city seattle") not in draw_with_city_at(
        "usa", "seattle", miami.x + 60, miami.y
    ).overlaps()


def test_the_link_checks_find_a_city_moved_onto_a_distant_link():
    drawing = draw_with_city_at("usa", "seattle", *load_layout("usa").costs["miami tampa"])
    assert ("miami tampa", "seattle") in drawing.links_under_cities()
    assert ("miami tampa", "portland seattle") in drawing.costs_on_other_links()
    assert drawing.crossings()


def test_the_corner_check_finds_a_city_in_the_corner():
    drawing = draw_with_city_at("usa", "seattle", 1060, 560)
    assert "city seattle" in drawing.in_corner("bottom-right", sizes.CONTROLS_SIZE)
