import zoneinfo
from datetime import datetime
from importlib.resources import files

import pytest

from powergrid.config import zones


@pytest.mark.parametrize(
    ("file", "heading", "hours"),
    [
        ("tzdata.zi", "# version 2020a", 9),
        ("README", "2999a", 9),
        ("tzdata.zi", "# version 2999a", 0),
        ("+VERSION", "2999a", 0),
    ],
)
def test_the_systems_zones_are_used_only_if_newer_than_the_locked_ones(tmp_path, file, heading, hours):
    (tmp_path / file).write_text(heading)
    (tmp_path / "Japan").write_bytes((files("tzdata") / "zoneinfo" / "UTC").read_bytes())
    usual = zoneinfo.TZPATH
    zoneinfo.reset_tzpath([tmp_path])
    try:
        zones.use_newest()
        noon = datetime(2026, 1, 1, 12, tzinfo=zoneinfo.ZoneInfo.no_cache("Japan"))
    finally:
        zoneinfo.reset_tzpath(usual)
    assert noon.utcoffset().total_seconds() == hours * 3600
