"""What has changed on the map and in the markets since the reader's last turn."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from games.engines.power_grid import View
from games.engines.power_grid.plants import Number
from games.engines.protocol import Event

PlantNews = Literal["drawn", "for_sale", ""]


def new_houses(news: Sequence[Event]) -> dict[str, int]:
    """The seat that built last in each city."""
    return {
        city: event.seat
        for event in news
        if event.kind == "built" and event.seat is not None
        for city in event.values["cities"]
    }


def fuel_moved(
    news: Sequence[Event], kind: Literal["bought", "resupplied"], market: str | None
) -> Counter[str]:
    moved: Counter[str] = Counter()
    for event in news:
        if event.kind == kind and event.values.get("market") == market:
            moved.update(event.values["fuel"])
    return moved


def leaves_market(event: Event) -> bool:
    """Whether the rules took a plant away, for a reason of the plain game's or of a board's."""
    return event.seat is None and "plant" in event.values and event.kind != "drawn"


def new_plants(view: View, news: Sequence[Event]) -> dict[Number, PlantNews]:
    """Those that have entered the market, and those that have moved up from its future row."""
    now = {*view.for_sale, *view.future}
    before = set(now)
    for event in reversed(news):
        if event.kind == "drawn":
            before.discard(event.values["plant"])
        elif event.kind == "won" or leaves_market(event):
            before.add(event.values["plant"])
    # Counted from the top, since the news leave out a plant that the reader bought with their own move.
    future = sorted(before, reverse=True)[: _future_plants_before(view, news)]
    drawn = {event.values["plant"] for event in news if event.kind == "drawn"}
    found: dict[Number, PlantNews] = {plant: "for_sale" for plant in future if plant in view.for_sale}
    found.update(dict.fromkeys(now & drawn, "drawn"))
    return found


def _future_plants_before(view: View, news: Sequence[Event]) -> int:
    usual = view.rules.market_size - view.rules.plants_for_sale
    if not (view.step == 3 or view.step_3_due):
        return len(view.future)
    if any(event.kind == "step_3_card" for event in news):
        return usual
    # The Step 3 card had been drawn. Only until the end of an auction does it lie in the future row.
    shrank = any(event.kind == "removed" and event.values["why"] == "step_3" for event in news)
    return usual - 1 if shrank or view.future else 0
