"""Each map's settings, read from frames.toml."""

import tomllib
from pathlib import Path
from typing import Literal

import msgspec

FRAMES = Path(__file__).parent / "frames.toml"
FRAME_SIZES = {"tall": (736, 848), "wide": (1096, 588)}

Corner = Literal["top-left", "top-right", "bottom-left", "bottom-right"]


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    frame: Literal["tall", "wide"]
    margins: tuple[int, int, int, int]  # px to the left, top, right and bottom, before the cities spread
    controls: Corner
    legend: Corner
    evening: tuple[float, float] = (0, 0)  # across and down: 0 keeps true distances; keep it under 1
    home: tuple[str, ...] = ()  # the countries to tint, as the outlines name them; or else all land
    by_country: bool = False  # a country takes only the regions of its own cities
    reach: int | None = None  # tint only so many px round the cities and links
    borders: bool = False  # draw the borders abroad
    outlines: Literal["50m", "10m", "none"] = "50m"  # 10m for a small area, none for a schematic map
    river: tuple[tuple[float, float], ...] = ()  # its points, on a schematic map
    moved: dict[str, tuple[float, float]] = {}  # longitude and latitude, for cities whose links would cross
    grid: str = ""  # a map of spaces: their numbers in rows, with . for none and ~ for a park
    north: int = 0  # degrees to turn the map clockwise
    meridian: float | None = None  # the longitude that runs straight up; or else the middle of the cities
    # Areas to leave plain, each as west, south, east and north in degrees.
    untinted: tuple[tuple[float, float, float, float], ...] = ()
    like: str | None = None  # a map whose settings and layout to keep; only new cities and neighbours move

    @property
    def size(self) -> tuple[int, int]:
        return FRAME_SIZES[self.frame]


def load_settings() -> dict[str, Settings]:
    """Every map's settings. A map that is `like` another takes that one's."""
    tables = tomllib.loads(FRAMES.read_text(encoding="utf-8"))
    return {
        key: msgspec.convert(tables[table["like"]] | table if "like" in table else table, Settings)
        for key, table in tables.items()
    }
