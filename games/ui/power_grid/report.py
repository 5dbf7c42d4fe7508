"""How a finished game went: its result, and charts by round."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from django.utils.translation import gettext as _

from games.engines.power_grid import View
from games.engines.power_grid.view import PlayerView
from games.engines.protocol import Event
from games.ui.charts import BarChart, LineChart, Purchase, Purchases, Series
from games.ui.power_grid import drawing, panels, words
from games.ui.power_grid.lines import line
from games.ui.power_grid.networks import links_of
from games.ui.power_grid.story import story
from games.ui.protocol import Context, Seat

MAP_MARGIN = 48


def report(
    ends: Sequence[View], seats: Sequence[Seat], events: Sequence[Event], last_turns: Mapping[int, View]
) -> Context:
    """`ends` has the open view at the end of each round."""

    def by_round(title: str, figure: Callable[[PlayerView], int], tab: str = "") -> LineChart:
        series = [
            Series(seat.name, seat.colour, [figure(view.players[seat.number]) for view in ends])
            for seat in seats
        ]
        return LineChart(title, _("Round"), series, tab=tab)

    rows = panels.result_rows(ends[-1], seats)
    charts = [
        by_round(_("Cities"), lambda player: len(player.cities)),
        by_round(_("Capacity"), lambda player: player.capacity),
        _income(seats, events),
        by_round(_("Money at the end of the round"), lambda player: player.money or 0, _("Money")),
    ]
    return {
        "view": ends[-1],
        "result_rows": rows,
        **story(ends[-1], rows, last_turns),
        **_network(ends[-1], rows[0].seat),
        "purchases": _plants(ends[-1], [row.seat for row in rows]),
        "charts": [chart for chart in charts if chart.length],
        "spending": _spending(seats, events),
    }


def _network(view: View, winner: Seat) -> Context:
    """The winner's, on a map that is cut to the cities in play."""
    ground, player = drawing.ground(view.rules.map, view.regions), view.players[winner.number]
    places = {city: ground.layout.cities[city] for city in view.grid.neighbours}
    used = links_of(view.grid, player.cities, player.has_special_house)
    across, down = [place.x for place in places.values()], [place.y for place in places.values()]
    left, top = min(across) - MAP_MARGIN, min(down) - MAP_MARGIN
    return {
        "ground": ground,
        "cut": (left, top, max(across) + MAP_MARGIN - left, max(down) + MAP_MARGIN - top),
        "network": "".join(
            line(ground.layout, link) for link in view.rules.map.links if {link.one, link.other} in used
        ),
        "dots": [(place, city in player.cities) for city, place in places.items()],
    }


def _plants(view: View, seats: Sequence[Seat]) -> Purchases:
    bought = [
        Purchase(sale.seat, sale.round, words.plant_name(sale.plant), sale.price, view.cards[sale.plant].fuel)
        for sale in view.sales
    ]
    return Purchases(_("Plants bought"), (_("plant"), _("price paid")), seats, bought)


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
