"""Why a move is refused, in words."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.engines.power_grid.boards import BOARDS
from games.engines.protocol import IllegalMove
from games.ui.errors import fill
from games.ui.power_grid.city_names import city_name
from games.ui.power_grid.words import FUELS, TASKS, plant_name

REASONS = {
    "bid_too_low": gettext_noop("The bid must be at least %(minimum)s."),
    "choose_drop": gettext_noop("Choose which fuel to give up: there is no room for %(count)s of it."),
    "choose_market": gettext_noop("Choose which of the fuel markets to buy from."),
    "city_full": gettext_noop("%(city)s is full."),
    "city_held": gettext_noop("You already have a house in %(city)s."),
    "city_out_of_play": gettext_noop("%(city)s lies in a region that is not in play."),
    "fuel_lies_elsewhere": gettext_noop(
        "A plant burns only the fuel that lies on it, and your fuel cannot lie that way. Choose another mix."
    ),
    "fuel_not_held": gettext_noop("You do not have that much of this fuel. Choose another mix."),
    "fuel_sold_out": gettext_noop("There is not that much %(kind)s for sale: %(left)s left."),
    "game_over": gettext_noop("The game is over."),
    "limit_buys_nothing": gettext_noop("Nothing on this list can be bought within your limit."),
    "must_buy": gettext_noop("Everyone must buy a plant in round 1."),
    "must_power_most": gettext_noop("On this board you must power as many cities as you can: %(count)s."),
    "negative_fuel": gettext_noop("An amount of fuel cannot be below zero."),
    "never_runs": gettext_noop("Card %(plant)s powers no city, so it cannot be run."),
    "never_scrapped": gettext_noop(
        "Card %(plant)s does not count towards your limit, and is never scrapped."
    ),
    "no_market_has_it": gettext_noop("No one market has all that fuel, and you may buy from only one."),
    "no_route": gettext_noop("No route leads from your network to %(city)s."),
    "no_storage": gettext_noop("Your plants cannot store all that fuel: it is %(count)s too many."),
    "not_for_sale": gettext_noop("Plant %(plant)s is not for sale yet."),
    "not_in_market": gettext_noop("Plant %(plant)s is not in the market."),
    "not_your_plant": gettext_noop("You do not own plant %(plant)s."),
    "not_your_turn": gettext_noop("It is not your turn."),
    "one_network": gettext_noop("This board allows no second network."),
    "one_token": gettext_noop("On this board, fuel is bought one token at a time."),
    "plant_runs_twice": gettext_noop("Plant %(plant)s can run only once a round."),
    "region_cut_off": gettext_noop("With that region, the regions in play could not all be connected."),
    "region_picked": gettext_noop("That region has been picked already."),
    "scrap_new_plant": gettext_noop("You have just bought plant %(plant)s. Scrap one of your older plants."),
    "slot_closed": gettext_noop("The next slot in %(city)s opens in Step %(step)s."),
    "too_dear": gettext_noop("That costs %(price)s Elektro, and you have %(money)s."),
    "too_little_fuel": gettext_noop("You are %(count)s fuel short of running all these plants."),
    "unknown_city": gettext_noop("There is no city “%(name)s” on this map."),
    "unknown_region": gettext_noop("There is no region “%(name)s” on this map."),
    "wrong_drop": gettext_noop("Give up just the fuel that no longer fits: %(count)s in all."),
    "wrong_fuel": gettext_noop("That is not the fuel that these plants burn."),
    "wrong_move": gettext_noop("That move does not fit now. What is asked: %(task)s."),
}


# Why an order has left the turn to its owner, though it could have been played.
SECOND_THOUGHTS = {
    "cuts_earnings": gettext_noop("After the others’ houses, yours would now lower everyone’s income."),
    "end_near": gettext_noop("The end of the game has come near."),
    "last_round": gettext_noop("This has become the last round."),
    "new_plant": gettext_noop("Plant %(plant)s has come up for sale."),
    "new_step": gettext_noop("Step %(step)s has come."),
    "no_fuel_to_run": gettext_noop("You cannot buy enough fuel to run those plants."),
    "other_plants": gettext_noop("Your plants are not the ones that you planned with."),
    "over_cap": gettext_noop("It now costs %(price)s, and your limit was %(cap)s."),
    "plants_gone": gettext_noop("No plant on your list is for sale within your maximum."),
    "scrap_loses_fuel": gettext_noop("Scrapping plant %(plant)s would lose you fuel."),
    "step_not_begun": gettext_noop("You planned for Step %(step)s, which has not begun."),
}


def all_reasons() -> dict[str, str]:
    """The sentences for the plain game's codes, and for those that boards bring."""
    of_boards = {code: reason for board in BOARDS.values() for code, reason in board.reasons.items()}
    return REASONS | SECOND_THOUGHTS | of_boards


def explain(error: IllegalMove) -> str:
    values = dict(error.values)
    for name, words in (("kind", FUELS), ("task", TASKS)):
        if name in values:
            values[name] = words[values[name]]
    if "plant" in values:
        values["plant"] = plant_name(values["plant"])
    if "city" in values:
        values["city"] = city_name(values["city"])
    return fill(_(all_reasons()[error.code]), values)
