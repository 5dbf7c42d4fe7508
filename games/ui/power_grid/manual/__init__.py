"""Power Grid for those who learn it."""

from games.ui.power_grid.manual.teacher import PowerGridTeacher

__all__ = ["PowerGridTeacher"]
