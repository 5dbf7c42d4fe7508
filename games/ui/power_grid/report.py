"""How a finished game went: its result, and charts by round."""

from collections import Counter
from collections.abc import Callable, Sequence

from django.utils.translation import gettext as _

from games.engines.power_grid import View
from games.engines.power_grid.view import PlayerView
from games.engines.protocol import Event
from games.ui.charts import BarChart, LineChart, Series
from games.ui.power_grid import panels
from games.ui.protocol import Context, Seat


def report(ends: Sequence[View], seats: Sequence[Seat], events: Sequence[Event]) -> Context:
    """`ends` has the open view at the end of each round."""

    def by_round(title: str, figure: Callable[[PlayerView], int]) -> LineChart:
        series = [
            Series(seat.name, seat.colour, [figure(view.players[seat.number]) for view in ends])
            for seat in seats
        ]
        return LineChart(title, _("Round"), series)

    rows = panels.result_rows(ends[-1], seats)
    charts = [
        by_round(_("Cities"), lambda player: len(player.cities)),
        by_round(_("Capacity"), lambda player: player.capacity),
        _income(seats, events),
        by_round(_("Money at the end of the round"), lambda player: player.money or 0),
    ]
    return {
        "view": ends[-1],
        "result_rows": rows,
        "verdict": panels.verdict(rows),
        "charts": [chart for chart in charts if chart.length],
        "spending": _spending(seats, events),
    }


def _income(seats: Sequence[Seat], events: Sequence[Event]) -> LineChart:
    """With whatever else the board pays in a round. The last round has none (P26)."""
    rounds = sorted({event.round for event in events if event.kind == "powered"})
    paid: Counter[tuple[int | None, int]] = Counter()
    for event in events:
        paid[event.seat, event.round] += event.values.get("income", 0)
    series = [Series(seat.name, seat.colour, [paid[seat.number, each] for each in rounds]) for seat in seats]
    return LineChart(_("Income"), _("Round"), series)


def _spending(seats: Sequence[Seat], events: Sequence[Event]) -> BarChart:
    spent: Counter[tuple[int | None, str]] = Counter()
    for event in events:
        links = event.values.get("links", 0)
        spent[event.seat, event.kind] += event.values.get("price", 0) - links
        spent[event.seat, "links"] += links
    parts = {"won": _("Plants"), "bought": _("Fuel"), "built": _("Houses"), "links": _("Links")}
    series = [Series(seat.name, seat.colour, [spent[seat.number, part] for part in parts]) for seat in seats]
    return BarChart(_("Where the money went"), list(parts.values()), series)
