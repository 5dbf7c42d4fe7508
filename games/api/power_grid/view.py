"""From the engine's view to the API's, field by field."""

from typing import cast

from django.utils.translation import gettext as _

from games.api.power_grid import shapes
from games.engines.power_grid import Fuel, View
from games.engines.power_grid.fuel_market import FuelMarket
from games.engines.power_grid.plants import FLUX_GENERATOR
from games.engines.power_grid.prices import next_houses
from games.engines.power_grid.state import Auction, Sale
from games.engines.power_grid.view import PlayerView


def show(view: View) -> shapes.PowerGridView:
    return {
        "round": view.round,
        "step": view.step,
        "coming_step": view.coming_step,
        "phase": view.phase,
        "task": view.task,
        "order": list(view.order),
        "yet_to_act": list(view.waiting),
        "players": [_player(player) for player in view.players],
        "market": {
            "for_sale": [{"plant": plant, "minimum_bid": bid} for plant, bid in view.for_sale.items()],
            "future": list(view.future),
            "barred": list(view.barred),
            "discount": view.discount,
        },
        "auction": _auction(view.auction) if view.auction else None,
        "scrapping": _sale(view.scrapping) if view.scrapping else None,
        "sales": [_sale(sale) for sale in view.sales],
        "deck": {
            "size": view.deck_size,
            "top_card": view.top_card,
            "next_plants": list(view.next_plants),
            "buried": list(view.known_in_deck),
            "set_aside": [plant for pile in view.piles for plant in pile.plants],
            "discards": list(view.discards),
            "cards_before_step_3": view.cards_before_step_3,
        },
        "fuel_markets": [_fuel_market(market) for market in view.fuel_markets],
        "supply": _fuel(view.supply),
        "regions": list(view.regions),
        "cities": _cities(view),
        "plants": _plants(view),
        "starting_money": view.rules.starting_money,
        "plant_limit": view.plant_limit,
        "step_2_cities": view.step_2_cities,
        "end_cities": view.end_cities,
        "incomes": list(view.rules.incomes),
        "special": cast(shapes.Special, view.facts.counts()),
    }


def _fuel(fuel: Fuel) -> shapes.Fuel:
    return {"coal": fuel.coal, "oil": fuel.oil, "garbage": fuel.garbage, "uranium": fuel.uranium}


def _player(player: PlayerView) -> shapes.PowerGridPlayer:
    return {
        "seat": player.seat,
        "money": player.money,
        "plants": list(player.plants),
        "fuel": _fuel(player.fuel),
        "cities": list(player.cities),
        "capacity": player.capacity,
        "fuelled_capacity": player.fuelled_capacity,
        "jumped": player.has_special_house,
    }


def _auction(auction: Auction) -> shapes.Auction:
    return {
        "plant": auction.plant,
        "bid": auction.bid,
        "leader": auction.leader,
        "bidders": list(auction.bidders),
        "bids": [{"seat": seat, "bid": bid} for seat, bid in auction.bids],
    }


def _sale(sale: Sale) -> shapes.Sale:
    return {"seat": sale.seat, "plant": sale.plant, "price": sale.price, "round": sale.round}


def _fuel_market(market: FuelMarket) -> shapes.FuelMarket:
    prices = market.prices
    return {
        "id": market.key,
        "tokens": _fuel(market.tokens),
        "store": _fuel(market.store),
        "prices": {
            "coal": list(prices["coal"]),
            "oil": list(prices["oil"]),
            "garbage": list(prices["garbage"]),
            "uranium": list(prices["uranium"]),
        },
        "resupply": [_fuel(fuel) for fuel in market.resupply],
    }


def _cities(view: View) -> list[shapes.City]:
    rules, is_picking = view.rules, view.phase == "picking"
    links = rules.map.neighbours(rules.map.region_ids) if is_picking else view.grid.neighbours
    may_build = view.seat is not None and not is_picking and view.phase != "over"
    prices = (
        {house.city: house.price for house in next_houses(rules, view.network, links)} if may_build else {}
    )
    closed = rules.closed_cities(view.facts)
    return [
        {
            "id": city.id,
            "name": city.name,
            "region": region.id,
            "slots": [{"cost": slot.cost, "step": slot.step} for slot in city.slots],
            "houses": list(view.houses.get(city.id, ())),
            "links": dict(links[city.id]),
            "closed": city.id in closed,
            "start": city.start,
            "toll": rules.entry_cost(city.id),
            "rule": _(note) if (note := rules.city_note(city.id)) else None,
            "price": prices.get(city.id),
        }
        for region in rules.map.regions
        for city in region.cities
        if city.id in links
    ]


def _plants(view: View) -> list[shapes.Plant]:
    return [
        {
            "number": number,
            "fuel": plant.fuel,
            "burns": plant.burns,
            "stores": plant.stores,
            "powers": plant.powers,
            "sells": plant.sells,
        }
        for number, plant in sorted(view.cards.items())
        if number != FLUX_GENERATOR or view.options.flux_generator
    ]
