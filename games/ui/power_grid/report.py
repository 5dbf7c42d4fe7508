"""How a finished game went: its result, and charts by round."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from django.utils.translation import gettext as _

from games.engines.power_grid import View
from games.engines.protocol import Event, Json
from games.ui.charts import BarChart, Purchase, Purchases, by_round, by_seat
from games.ui.power_grid import drawing, panels, words
from games.ui.power_grid.lines import line
from games.ui.power_grid.networks import links_of
from games.ui.power_grid.story import story
from games.ui.protocol import Context, Seat

MAP_MARGIN = 48


def figures_of(ends: Iterable[View], events: Iterable[Event]) -> Json:
    """Each is a row for each round, or for each kind of spending, with a number for each seat."""
    figures: Json = {"cities": [], "capacity": [], "money": []}
    for view in ends:
        figures["cities"].append([len(player.cities) for player in view.players])
        figures["capacity"].append([player.capacity for player in view.players])
        figures["money"].append([player.money or 0 for player in view.players])
    paid: Counter[tuple[int | None, int]] = Counter()  # with whatever else the board pays in a round
    spent: Counter[tuple[int | None, str]] = Counter()
    paydays = set()  # the last round has none (P26)
    for event in events:
        links = event.values.get("links", 0)
        spent[event.seat, event.kind] += event.values.get("price", 0) - links
        spent[event.seat, "links"] += links
        paid[event.seat, event.round] += event.values.get("income", 0)
        if event.kind == "powered":
            paydays.add(event.round)
    seats = range(len(figures["cities"][0]))
    return figures | {
        "income": [[paid[seat, each] for seat in seats] for each in sorted(paydays)],
        "spent": [[spent[seat, part] for seat in seats] for part in ("won", "bought", "built", "links")],
    }


def report(end: View, seats: Sequence[Seat], figures: Json, last_turns: Mapping[int, View]) -> Context:
    rows = panels.result_rows(end, seats)
    charts = [
        by_round(_("Cities"), seats, figures["cities"]),
        by_round(_("Capacity"), seats, figures["capacity"]),
        by_round(_("Income"), seats, figures["income"]),
        by_round(_("Money at the end of the round"), seats, figures["money"], _("Money")),
    ]
    parts = [_("Plants"), _("Fuel"), _("Houses"), _("Links")]
    return {
        "view": end,
        "result_rows": rows,
        **story(end, rows, last_turns),
        **_network(end, rows[0].seat),
        "purchases": _plants(end, [row.seat for row in rows]),
        "charts": [chart for chart in charts if chart.length],
        "spending": BarChart(_("Where the money went"), parts, by_seat(seats, figures["spent"])),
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
