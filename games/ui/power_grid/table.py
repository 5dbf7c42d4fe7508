"""What the table shows of a position: the map, the players and the markets."""

from collections.abc import Sequence

from games.engines.power_grid import View
from games.ui.power_grid import drawing, panels, sheets, words
from games.ui.power_grid.cards import market_card, running_cost
from games.ui.power_grid.plans import BuildPlan
from games.ui.protocol import Context, Focus, Seat


def context(view: View, seats: Sequence[Seat], focus: Focus, plan: BuildPlan | None) -> Context:
    """With a plan, the map shows its prices and takes taps."""
    shown = {
        **_map(view, seats, focus, plan),
        **sheets.plant_market(view),
        "phases": [(phase, words.PHASES[phase]) for phase in view.rules.phases],
        "player_rows": panels.player_rows(view, seats),
        "market_rows": panels.market_rows(view),
        "track": panels.track(view, seats),
    }
    if view.auction:
        shown |= {
            "lot": market_card(view, view.auction.plant),
            "bidders": panels.bidders(view, seats),
            "running_cost": running_cost(view, view.auction.plant),
        }
    if view.result:
        rows = panels.result_rows(view, seats)
        shown |= {"result_rows": rows, "verdict": panels.verdict(rows, explained=2)}
    return shown


def _map(view: View, seats: Sequence[Seat], focus: Focus, plan: BuildPlan | None) -> Context:
    ground = drawing.ground(view.rules.map, view.regions)
    new = {
        city: seats[event.seat].colour
        for event in focus.news
        if event.kind == "built" and event.seat is not None and view.seat is not None
        for city in event.values["cities"]
    }
    own = () if view.seat is None else view.me.cities
    nearest = [row.city for row in plan.others[:4]] if plan else []
    return {
        "ground": ground,
        "capsules": drawing.capsules(view, seats, plan, new),
        "routes": drawing.routes(view, plan) if plan else None,
        "focus": drawing.middle(ground.layout, [*own[-3:], *nearest] or view.grid.neighbours),
    }
