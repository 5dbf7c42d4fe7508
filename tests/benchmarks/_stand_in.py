"""The hard bot as a person who plans. It has only its view, its own orders and the page's forms."""

from dataclasses import replace
from random import Random
from urllib.parse import urlencode

from django.http import QueryDict
from msgspec.structs import replace as changed

from games.bots.power_grid import building, buying
from games.bots.power_grid.auction import Buyer
from games.bots.power_grid.judgment import hard
from games.bots.power_grid.plant_values import outlook_of
from games.bots.power_grid.weights import TUNED
from games.catalog import GAMES
from games.engines.power_grid import Bid, Build, Offer, foresight
from games.engines.power_grid.choices import PowerChoices
from games.engines.power_grid.storage import runs
from games.ui.power_grid.turns.building import run_code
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
    if isinstance(move, Build):
        entries["run"] = _run_after(view, move)
    else:
        plant = move.plant if isinstance(move, Offer) else view.auction.plant
        entries.update(query(**_terms(view, plant, move.bid)))
    turn = UI.turn(view, entries, Circumstances(orders=orders))
    turn.ask()
    played = turn.confirmed(turn.quote)
    return played.move, played.orders


def _run_after(view, move):
    me = changed(view.me, cities=(*view.me.cities, *move.cities))
    then = replace(view, players=tuple(me if player is view.me else player for player in view.players))
    choices = PowerChoices(runs(view.cards, me.plants, me.fuel, pooled=view.options.pooled_fuel))
    return run_code(buying.power(then, TUNED, choices).move)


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
    """What it expects not to regret: its cities until the end is near, and no plant if it wants none."""
    view = planner.view
    if planner.is_brief and not foresight.ending(view):
        cities = building.build(view, TUNED).move.cities
        return {
            "shown": ["build", "power"],
            "on": "build",
            "cities": cities,
            "if_taken": "ask",
        }
    if planner.budget.plant_is_open and view.round > 1 and not view.scrapping:
        coming = view.future[:1] if view.auction else ()
        if (coming or not view.auction) and _wants_none(view, coming):
            return {"shown": "plant", "on": "plant", "wanted": coming} | {
                f"limit_{plant}": 0 for plant in coming
            }
    return {}


def _wants_none(view, coming):
    """Of the plants that will be for sale after the running auction, whether it is the last buyer or not."""
    plants = [plant for plant in (*view.for_sale, *coming) if not view.auction or plant != view.auction.plant]
    for waiting in (view.waiting, (view.seat,)):
        then = replace(view, waiting=waiting)
        buyer = Buyer(then, TUNED, outlook_of(then, TUNED))
        if any(gain > buyer.bargain for gain in buyer.gains(plants).values()):
            return False
    return True
