"""What some tests need from outside the project. Without it they skip, saying why."""

from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"
RECORDS = SHARED / "records"

RECORDS_ABSENT = "the recorded games in ../shared are absent"

needs_records = pytest.mark.skipif(not RECORDS.is_dir(), reason=RECORDS_ABSENT)
