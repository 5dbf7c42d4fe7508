"""How a finished game went: its result, and charts by round."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.engines.dunkelflaute import View
from games.engines.dunkelflaute.state import Player, Visit
from games.engines.protocol import Event
from games.ui.charts import BarChart, LineChart, Series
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
    def by_round(title: str, figure: Callable[[Player], int]) -> LineChart:
        series = [Series(s.name, s.colour, [figure(view.players[s.number]) for view in ends]) for s in seats]
        return LineChart(title, _("Round"), series)

    charts = [
        by_round(_("Houses powered"), lambda player: player.score),
        by_round(_("Houses"), lambda player: player.houses),
        by_round(_("Energy"), lambda player: player.last.energy if player.last else 0),
    ]
    if ends[-1].carbon:
        charts.append(by_round(_("Cubes in the centre"), lambda player: player.cubes))
    return {
        "view": ends[-1],
        **result(ends[-1], seats),
        "charts": charts,
        "spending": _spending(seats, events),
    }


def _spending(seats: Sequence[Seat], events: Sequence[Event]) -> BarChart:
    spent: Counter[tuple[int | None, str]] = Counter()
    for event in events:
        spent[event.seat, event.kind] += event.values.get("disc", 0)
        spent[event.seat, "dice"] += len(event.values.get("rolled", ()))
    parts = {"took": _("Tiles"), "spent": _("Houses"), "dice": _("Dice")}
    series = [Series(seat.name, seat.colour, [spent[seat.number, part] for part in parts]) for seat in seats]
    return BarChart(_("Where the discs went"), list(parts.values()), series)
