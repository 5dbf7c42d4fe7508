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
    margins: tuple[int, int, int, int]
    controls: Corner
    legend: Corner
    evening: tuple[float, float] = (0, 0)
    home: tuple[str, ...] = ()
    by_country: bool = False
    reach: int | None = None
    borders: bool = False
    outlines: Literal["50m", "10m", "none"] = "50m"
    river: tuple[tuple[float, float], ...] = ()
    moved: dict[str, tuple[float, float]] = {}
    grid: str = ""
    north: int = 0
    meridian: float | None = None
    untinted: tuple[tuple[float, float, float, float], ...] = ()
    like: str | None = None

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
