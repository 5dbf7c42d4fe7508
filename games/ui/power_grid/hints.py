"""A hint in two sentences: what to do, and why."""

from collections.abc import Callable
from typing import Any, assert_never

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from games.engines.hint import Hint
from games.engines.power_grid import Bid, Build, Buy, Move, Offer, Pass, Pick, Power, Scrap, View
from games.ui.lists import listed
from games.ui.power_grid import regions, words

REASONS = {
    # Picking a region
    "cheap_region": gettext_noop(
        "It brings cities with cheap routes, which leaves a good start for everyone."
    ),
    # Offering
    "first_plant": gettext_noop("For its price and its fuel, it is the best start."),
    "more_capacity": gettext_noop(
        "It is the best buy for sale, and takes your capacity from %(before)s to %(after)s."
    ),
    "cheaper_to_run": gettext_noop("It adds no capacity, but makes your plants cheaper or surer to fuel."),
    "extra_plant": gettext_noop("It is worth its price, and you may still buy another plant this round."),
    "sells": gettext_noop("It powers no city, but should earn well over its price before the game ends."),
    "no_plant_affordable": gettext_noop("You cannot pay for any plant that is for sale."),
    "no_plant_worth_it": gettext_noop("No plant for sale gains you enough for its price."),
    # Bidding
    "worth_more": gettext_noop("Plant %(plant)s is worth up to %(limit)s Elektro to you."),
    "not_worth_more": gettext_noop("Plant %(plant)s is not worth %(bid)s Elektro to you."),
    "better_plant": gettext_noop("At this price for plant %(plant)s, try for plant %(other)s instead."),
    "better_plant_coming": gettext_noop(
        "At this price for plant %(plant)s, wait for plant %(other)s, which may come up for sale next."
    ),
    "better_plant_in_deck": gettext_noop(
        "At this price for plant %(plant)s, wait for the plant that replaces it, which may be a better buy."
    ),
    "fight_for_it": gettext_noop("Your chances are better with plant %(plant)s than if a rival gets it."),
    "bid_up": gettext_noop("A rival will probably pay more for plant %(plant)s, and that is worth the risk."),
    "cannot_outbid": gettext_noop("You cannot pay a higher bid."),
    "barred": gettext_noop("With the cities that you hold, you may not bid on plant %(plant)s."),
    # Scrapping
    "least_useful": gettext_noop("For what it powers and what it burns, you will miss it least."),
    # Buying fuel
    "fuel_to_run": gettext_noop("That lets you power %(powered)s this round, once you have built."),
    "stock_up": gettext_noop(
        "That includes %(extra)s for next round, when it is unlikely to be cheaper and may run short."
    ),
    "fuel_for_the_end": gettext_noop(
        "The game may well end this round, and that lets you power %(powered)s."
    ),
    "corner_fuel": gettext_noop(
        "The game may well end this round, and the extra %(extra)s makes it harder for a rival to win."
    ),
    "starve_rivals": gettext_noop("The extra %(extra)s will keep, and leaves less for rivals who need it."),
    "one_token": gettext_noop("Aim for %(extra)s over your next turns, and take this token first."),
    "enough_fuel": gettext_noop("You can already power %(powered)s this round."),
    "fuel_does_not_pay": gettext_noop("None that you can buy is worth its price to you this round."),
    # Building
    "good_start": gettext_noop("That start has cheap routes, and room to grow."),
    "more_income": gettext_noop("You can then power %(powered)s, which raises your income."),
    "build_ahead": gettext_noop("That earns nothing this round, but you will need the cities later."),
    "better_placed": gettext_noop("That leaves you better placed against your rivals for the next cities."),
    "hold_houses": gettext_noop("Another city would cost you more in money and turn order than it brings."),
    "best_time_to_end": gettext_noop(
        "That ends the game with %(powered)s powered, which is your best chance."
    ),
    "end_and_win": gettext_noop("That ends the game, and powering %(powered)s should win it."),
    "end_anyway": gettext_noop(
        "A rival will probably end the game anyway, so take your chance with %(powered)s powered."
    ),
    "end_long_game": gettext_noop("That ends a game that nobody else is ending, though you may not win it."),
    "do_not_end": gettext_noop("One more city would end the game, and a rival might well win it."),
    "last_houses": gettext_noop("The game ends this round, and that lets you power %(powered)s."),
    "keep_tie_break": gettext_noop("Another city would not add to your final score, and money breaks a tie."),
    "no_house_affordable": gettext_noop("There is no open city that you can pay for."),
    "houses_dear": gettext_noop("The cheapest open city costs more than it is worth for now."),
    "no_capacity": gettext_noop("Your plants could not power another city."),
    "stay_behind": gettext_noop("With fewer cities than your rivals, you buy fuel and build before them."),
    "save_up": gettext_noop("You need the money for next round’s auction and fuel."),
    "delay_step_2": gettext_noop("Another city would start Step 2 and open new slots to your rivals."),
    "outage": gettext_noop("With another city, an outage would probably cost you more than your rivals."),
    # Powering
    "hold_back": gettext_noop("Sell nothing this round, since that raises the price for the rounds to come."),
    "most_income": gettext_noop(
        "That powers %(powered)s for %(income)s Elektro, the most that you can earn."
    ),
    "keep_fuel": gettext_noop(
        "That earns %(income)s Elektro; the fuel for more cities is worth more than they would pay."
    ),
    "nothing_to_power": gettext_noop("You cannot power a city, and get %(income)s Elektro all the same."),
}
TERMS: dict[str, Callable[[Any], str]] = {
    "plant": words.plant_name,
    "other": words.plant_name,
    "powered": words.cities,
    "extra": words.amounts,
}


def word_hint(view: View, hint: Hint) -> str:
    values = {name: TERMS.get(name, str)(value) for name, value in hint.values.items()}
    return f"{_action(view, hint.move)} {_(REASONS[hint.code]) % values}"


def _action(view: View, move: Move) -> str:
    match move:
        case Pick(region=region):
            return _("Pick %(region)s.") % {"region": regions.name_of(region)}
        case Offer(plant=plant, bid=bid):
            wording = _("Offer plant %(plant)s at %(bid)s.")
            if len(view.waiting) == 1:
                wording = _("Buy plant %(plant)s for %(bid)s.")
            return wording % {"plant": words.plant_name(plant), "bid": bid}
        case Bid(bid=bid):
            return _("Bid %(bid)s.") % {"bid": bid}
        case Scrap(plant=plant):
            return _("Scrap plant %(plant)s.") % {"plant": words.plant_name(plant)}
        case Buy():
            return _purchase(view, move)
        case Build():
            return _houses(view, move)
        case Power():
            return _run(move)
        case Pass():
            return _("Pass.")
        case _:
            assert_never(move)


def _purchase(view: View, move: Buy) -> str:
    if not move.fuel.total:
        return _("Buy no fuel.")
    fuel = words.amounts(move.fuel.counts())
    if move.market is None:
        return _("Buy %(fuel)s.") % {"fuel": fuel}
    name = next(market.name for market in view.fuel_markets if market.key == move.market)
    return _("Buy %(fuel)s (%(market)s).") % {"fuel": fuel, "market": _(name)}


def _houses(view: View, move: Build) -> str:
    if not move.cities:
        return _("Build nothing.")
    names = {city: words.city(view, city) for city in move.cities}
    cities = listed(names.values())
    if move.special and (special := view.rules.special_house_words):
        return _(special.hint) % {"cities": cities, "city": names[move.special]}
    return _("Build in %(cities)s.") % {"cities": cities}


def _run(move: Power) -> str:
    if not move.plants:
        return _("Run no plant.")
    values = {
        "plants": listed(map(words.plant_name, move.plants)),
        "fuel": words.amounts(move.fuel.counts()),
    }
    if move.fuel.total:
        return (
            ngettext(
                "Run plant %(plants)s on %(fuel)s.", "Run plants %(plants)s on %(fuel)s.", len(move.plants)
            )
            % values
        )
    return ngettext("Run plant %(plants)s.", "Run plants %(plants)s.", len(move.plants)) % values
