"""What the table shows of a position: the map, the players and the markets."""

from collections.abc import Sequence

from games.engines.power_grid import View
from games.engines.protocol import Event
from games.ui.lists import listed
from games.ui.power_grid import changes, drawing, fuel_market, gauges, panels, picking, routes, sheets, words
from games.ui.power_grid.capsule import drawn
from games.ui.power_grid.cards import market_card, running_cost
from games.ui.power_grid.marks import blocked_names, marks
from games.ui.power_grid.plans import BuildPlan
from games.ui.power_grid.rivals import Rival
from games.ui.power_grid.turns.picking import PickTurn
from games.ui.protocol import Context, Focus, Seat


def context(view: View, seats: Sequence[Seat], focus: Focus, plan: BuildPlan | None) -> Context:
    """With a plan, the map shows its prices and takes taps, unless a rival is selected."""
    news = () if view.seat is None else focus.news  # a spectator has had no turn, so all would be new
    on_map = picking.on_map(view)
    rival = None if focus.rival is None else Rival(on_map, seats[focus.rival])
    shown = {
        **dict.fromkeys(("lot", "region_rows", "result_rows", "verdict")),  # a missing name is slow to miss
        **_map(on_map, seats, news, None if rival else plan, rival),
        **_plant_market(view, news),
        **_plant_ticks(focus),
        "rival": rival,
        "selected_seat": rival and rival.seat,
        "phases": [(phase, words.PHASES[phase]) for phase in view.rules.phases],
        "player_rows": panels.player_rows(view, seats),
        "market_rows": fuel_market.market_rows(view, news),
        "gauge": gauges.gauge_row(view),
        "track": panels.track(view, seats),
    }
    if view.phase == "picking":
        shown |= picking.context(view, seats, focus.turn.chosen if isinstance(focus.turn, PickTurn) else "")
        shown["phases"] = [(view.phase, words.PHASES[view.phase]), *shown["phases"]]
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


def _plant_market(view: View, news: Sequence[Event]) -> Context:
    new = changes.new_plants(view, news)
    return sheets.plant_market(view) | {
        row: tuple(market_card(view, plant, new.get(plant, "")) for plant in plants)
        for row, plants in (("for_sale", view.for_sale), ("future", view.future))
        if new
    }


def _plant_ticks(focus: Focus) -> Context:
    """Which of the market's rows take taps, and the limits that the planner has for their plants."""
    planner, turn = focus.planner, focus.turn
    is_planned = bool(planner and planner.budget.plant_is_open)
    return {
        "ticks_for_sale": is_planned or bool(turn and not planner and turn.key == "offer"),
        "ticks_future": is_planned,
        "limits": tuple(planner.limits.items()) if is_planned else (),
    }


def _map(
    view: View, seats: Sequence[Seat], news: Sequence[Event], plan: BuildPlan | None, rival: Rival | None
) -> Context:
    ground = drawing.ground(view.rules.map, view.regions)
    built = changes.new_houses(news)
    new = {city: seats[seat].colour for city, seat in built.items()}
    lit = rival.seat if rival else None if view.seat is None else seats[view.seat]
    own = view.players[lit.number].cities if lit else ()
    ahead = [house.city for house in rival.way] if rival else _within_reach(plan) if plan else []
    return {
        "ground": ground,
        "cities_svg": drawn(drawing.capsules(view, seats, plan, new, rival)),
        "lit_colour": lit.colour if lit else "",
        "networks": routes.networks(view, [lit] if lit else seats),
        "way": routes.way(view, rival) if rival else "",
        "routes": routes.planned(view, plan) if plan else None,
        "marks": marks(view),
        "blocked": blocked_names(view),
        "tolls_paid": routes.tolls_paid(view, plan) if plan else [],
        "new_cities": listed(words.city(view, city) for city in built),
        "focus": drawing.middle(ground.layout, [*own[-3:], *ahead[:4]] or view.grid.neighbours),
    }


def _within_reach(plan: BuildPlan) -> list[str]:
    """Cities that are too dear would only pull the map's opening view off the reader's network."""
    return [house.city for house in plan.houses] + [row.city for row in plan.others if row.affordable]
