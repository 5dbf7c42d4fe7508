"""How a finished game went: its result, and charts by round."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from django.templatetags.static import static
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.engines.dunkelflaute import View
from games.engines.dunkelflaute.state import Player, Visit
from games.engines.protocol import Event
from games.ui.charts import BarChart, LineChart, Purchase, Purchases, Series
from games.ui.dunkelflaute import words
from games.ui.leavers import placed_last
from games.ui.protocol import Context, Seat


@dataclass(frozen=True)
class ResultRow:
    seat: Seat
    place: int
    player: Player
    overtime: Visit | None


def result(view: View, seats: Sequence[Seat]) -> Context:
    rows = [
        ResultRow(seat, seat.place or place, player, overtime)
        for seat, place, player, overtime in zip(seats, view.places, view.players, view.visits, strict=True)
    ]
    rows.sort(key=lambda row: row.place)
    stayed = [row for row in rows if not row.seat.has_left]
    verdict = [_verdict(view, *stayed[:2])] if len(stayed) > 1 else []
    return {
        "result_rows": rows,
        "had_overtime": any(view.visits),
        "verdict": " ".join(verdict + placed_last(seats)),
    }


def _verdict(view: View, first: ResultRow, second: ResultRow) -> str:
    values = {
        "name": first.seat.name,
        "houses": words.houses(first.player.score),
        "other": second.player.score,
    }
    if first.player.score > second.player.score:
        return _("%(name)s powered %(houses)s in the last round, and the next best %(other)d.") % values
    if first.overtime and second.place == 1:
        return _("Tied at %(houses)s, and tied again in overtime.") % values
    if first.overtime:
        return _("Tied at %(houses)s; %(name)s made the most energy in overtime.") % values
    if view.drawn == first.seat.number:
        return _("Tied at %(houses)s; the draw went to %(name)s.") % values
    return _("Tied at %(houses)s.") % values  # behind someone who left


def report(ends: Sequence[View], seats: Sequence[Seat], events: Sequence[Event]) -> Context:
    def by_round(title: str, figure: Callable[[Player], int], tab: str = "") -> LineChart:
        series = [Series(s.name, s.colour, [figure(view.players[s.number]) for view in ends]) for s in seats]
        return LineChart(title, _("Round"), series, tab=tab)

    charts = [
        by_round(_("Houses powered"), lambda player: player.score, pgettext("houses", "Powered")),
        by_round(_("Houses"), lambda player: player.houses),
        by_round(_("Energy"), lambda player: player.last.energy if player.last else 0),
    ]
    if ends[-1].carbon:
        charts.append(by_round(_("Cubes in the centre"), lambda player: player.cubes, _("Cubes")))
    final = result(ends[-1], seats)
    rows: list[ResultRow] = final["result_rows"]
    return {
        "view": ends[-1],
        **final,
        "story": [final["verdict"]],
        "verdict": "",
        "park": [(_art(tile), words.tile(tile)) for tile in rows[0].player.park],
        "purchases": _tiles([row.seat for row in rows], events),
        "charts": charts,
        "spending": _spending(seats, events),
    }


def _art(tile: str) -> str:
    return f"{static('art/dunkelflaute.svg')}#{tile}"


def _tiles(seats: Sequence[Seat], events: Sequence[Event]) -> Purchases:
    took = [(event, event.values["tile"]) for event in events if event.kind == "took"]
    bought = [
        Purchase(event.seat, event.round, words.tile(tile), event.values["disc"], art=_art(tile))
        for event, tile in took
    ]
    return Purchases(_("Tiles taken"), (_("tile"), _("disc paid")), seats, bought)


def _spending(seats: Sequence[Seat], events: Sequence[Event]) -> BarChart:
    spent: Counter[tuple[int | None, str]] = Counter()
    for event in events:
        spent[event.seat, event.kind] += event.values.get("disc", 0)
        spent[event.seat, "dice"] += len(event.values.get("rolled", ()))
    parts = {"took": _("Tiles"), "spent": _("Houses"), "dice": _("Dice")}
    series = [Series(seat.name, seat.colour, [spent[seat.number, part] for part in parts]) for seat in seats]
    return BarChart(_("Where the discs went"), list(parts.values()), series)
