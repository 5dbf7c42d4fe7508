"""The hard bot as a person who plans. It has only its view, its own orders and the page's forms."""

from random import Random
from urllib.parse import urlencode

from django.http import QueryDict

from games.bots.power_grid import building
from games.bots.power_grid.auction import Buyer
from games.bots.power_grid.judgment import hard
from games.bots.power_grid.plant_values import outlook_of
from games.bots.power_grid.weights import TUNED
from games.catalog import GAMES
from games.engines.power_grid import Bid, Build, Offer, foresight
from games.ui.turn import Circumstances

UI = GAMES["powergrid"].ui


def query(**fields):
    return QueryDict(urlencode(fields, doseq=True))


def take_turn(view, orders):
    """An offer or a bid comes with a maximum and a scrap, and a build with the run that follows."""
    move = hard(view, Random(0))
    if not isinstance(move, Offer | Bid | Build):
        return move, None
    entries = UI.entries(move).copy()
    if not isinstance(move, Build):
        plant = move.plant if isinstance(move, Offer) else view.auction.plant
        entries.update(query(**_terms(view, plant, move.bid)))
    turn = UI.turn(view, entries, Circumstances(orders=orders))
    turn.ask()
    played = turn.confirmed(turn.quote)
    return played.move, played.orders


def _terms(view, plant, bid):
    buyer = Buyer(view, TUNED, outlook_of(view, TUNED))
    limit = buyer.limit(plant, buyer.with_a_draw(buyer.fallback(plant)[0]))
    scrap = [own for own in view.me.plants if own not in buyer.kept(plant)]
    return {"limit": max(limit, bid), "scrap": scrap, "scrap_for_me": "on"}


def plan(view, orders):
    """The changes to its orders that it makes in "Your round" before it leaves."""
    planner = UI.planner(view, orders, is_awaited=False)
    if not planner or not (lines := _lines(planner)):
        return {}
    return UI.read_plan(planner, query(round=planner.view.round, **planner.seen, **lines))


def _lines(planner):
    view = planner.view
    if planner.is_brief and not foresight.ending(view):
        move = building.build(view, TUNED).move
        return {"shown": ["build", "power"], "on": ["build"], "cities": move.cities, "if_taken": "next"}
    return {}
