"""What a board counts for all to see, ready to draw."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from games.engines.power_grid import View
from games.ui.power_grid import words
from games.ui.power_grid.sales import Sale


class GaugeSpace(NamedTuple):
    label: str
    is_filled: bool
    is_marked: bool


class GaugeRow(NamedTuple):
    name: str
    token: str
    spaces: list[GaugeSpace]
    reading: str
    is_warning: bool
    about: str
    sale: Sale | None  # the reader's


def gauge_row(view: View) -> GaugeRow | None:
    if not (gauge := view.rules.gauge(view.facts, len(view.players), view.step)):
        return None
    return GaugeRow(
        _(gauge.name),
        gauge.token,
        [GaugeSpace(label, at in gauge.filled, at == gauge.marked) for at, label in enumerate(gauge.labels)],
        words.note(gauge.reading),
        gauge.reading.is_warning,
        words.note(gauge.about),
        None if view.seat is None or view.result else Sale.of(view, view.me.plants),
    )
