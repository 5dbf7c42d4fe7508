"""How a finished game went: its result, and charts by round."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.templatetags.static import static
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.engines.dunkelflaute import View
from games.engines.dunkelflaute.state import Player, Visit
from games.engines.protocol import Event, Json
from games.ui.charts import BarChart, Purchase, Purchases, by_round, by_seat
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


def figures_of(ends: Iterable[View], events: Iterable[Event]) -> Json:
    """Beside the tiles: a row for each round, or for each kind of spending, with a number for each seat."""
    figures: Json = {"powered": [], "houses": [], "energy": [], "cubes": [], "tiles": []}
    for view in ends:
        figures["powered"].append([player.score for player in view.players])
        figures["houses"].append([player.houses for player in view.players])
        figures["energy"].append([player.last.energy if player.last else 0 for player in view.players])
        figures["cubes"].append([player.cubes for player in view.players])
    spent: Counter[tuple[int | None, str]] = Counter()
    for event in events:
        spent[event.seat, event.kind] += event.values.get("disc", 0)
        spent[event.seat, "dice"] += len(event.values.get("rolled", ()))
        if event.kind == "took":
            figures["tiles"].append([event.seat, event.round, event.values["tile"], event.values["disc"]])
    seats = range(len(figures["houses"][0]))
    return figures | {"spent": [[spent[seat, part] for seat in seats] for part in ("took", "spent", "dice")]}


def report(end: View, seats: Sequence[Seat], figures: Json) -> Context:
    charts = [
        by_round(_("Houses powered"), seats, figures["powered"], pgettext("houses", "Powered")),
        by_round(_("Houses"), seats, figures["houses"]),
        by_round(_("Energy"), seats, figures["energy"]),
    ]
    if end.carbon:
        charts.append(by_round(_("Cubes in the centre"), seats, figures["cubes"], _("Cubes")))
    final = result(end, seats)
    rows: list[ResultRow] = final["result_rows"]
    tiles = [
        Purchase(seat, in_round, words.tile(tile), disc, art=_art(tile))
        for seat, in_round, tile, disc in figures["tiles"]
    ]
    parts = [_("Tiles"), _("Houses"), _("Dice")]
    return {
        "view": end,
        **final,
        "story": [final["verdict"]],
        "verdict": "",
        "park": [(_art(tile), words.tile(tile)) for tile in rows[0].player.park],
        "purchases": Purchases(
            _("Tiles taken"), (_("tile"), _("disc paid")), [row.seat for row in rows], tiles
        ),
        "charts": charts,
        "spending": BarChart(_("Where the discs went"), parts, by_seat(seats, figures["spent"])),
    }


def _art(tile: str) -> str:
    return f"{static('art/dunkelflaute.svg')}#{tile}"
