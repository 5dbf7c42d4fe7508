"""Who won and by what, told to the reader."""

from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _

from games.engines.power_grid import View
from games.ui.leavers import placed_last
from games.ui.lists import listed
from games.ui.power_grid import panels, words
from games.ui.power_grid.panels import ResultRow
from games.ui.power_grid.way_to_end import cheapest_way, price_of
from games.ui.protocol import Context


def story(end: View, rows: Sequence[ResultRow], last_turns: Mapping[int, View]) -> Context:
    """It sets the winner against the reader, or else against the runner-up. `verdict` has the other ties."""
    stayed = [row for row in rows if not row.seat.has_left]
    winners = [row for row in stayed if row.place == 1]
    losers = stayed[len(winners) :]
    rival = next((row for row in losers if row.seat.is_you), losers[0] if losers else None)
    if len(winners) > 1:
        values = {"names": listed(row.seat.name for row in winners), "cities": words.cities(rows[0].powered)}
        told = [_("%(names)s each powered %(cities)s, and are level on money and cities held.") % values]
    elif not winners or not rival:
        told = []
    elif winners[0].powered == rival.powered:
        told = _tie_break(winners[0], rival)
    else:
        turn = last_turns[rival.seat.number]
        told = [_margin(winners[0], rival), _shortfall(end, turn, rival, winners[0].powered)]
    is_against_runner_up = len(winners) == 1 and rival in losers[:1]
    untold = losers if len(winners) > 1 or is_against_runner_up else stayed
    return {"story": told + placed_last([row.seat for row in rows]), "verdict": panels.verdict(untold)}


def _names(ahead: ResultRow, behind: ResultRow) -> dict[str, object]:
    return {"name": ahead.seat.name, "other": behind.seat.name, "cities": words.cities(ahead.powered)}


def _margin(ahead: ResultRow, behind: ResultRow) -> str:
    wording = _("%(name)s powered %(cities)s, and %(other)s only %(count)d.")
    if ahead.seat.is_you:
        wording = _("You powered %(cities)s, and %(other)s only %(count)d.")
    elif behind.seat.is_you:
        wording = _("%(name)s powered %(cities)s, and you only %(count)d.")
    return wording % {**_names(ahead, behind), "count": behind.powered}


def _tie_break(ahead: ResultRow, behind: ResultRow) -> list[str]:
    values = {**_names(ahead, behind), "money": ahead.money - behind.money}
    level = _("%(name)s and %(other)s both powered %(cities)s.")
    if ahead.seat.is_you or behind.seat.is_you:
        values["other"] = (behind if ahead.seat.is_you else ahead).seat.name
        level = _("You and %(other)s both powered %(cities)s.")
    if ahead.money > behind.money:
        own, named = _("You had %(money)d Elektro more."), _("%(name)s had %(money)d Elektro more.")
    else:
        own = _("The money was level too, and you held more cities.")
        named = _("The money was level too, and %(name)s held more cities.")
    return [level % values, (own if ahead.seat.is_you else named) % values]


def _shortfall(end: View, turn: View, row: ResultRow, needed: int) -> str:
    """What stood between this player and the winner's score. `turn` is their view as they last built."""
    player = end.players[row.seat.number]
    values = {
        "name": row.seat.name,
        "capacity": player.capacity,
        "fuelled": player.fuelled_capacity,
        "held": row.cities,
        "city": _nth_city(needed),
    }
    if player.capacity < needed:
        own = _("Your plants could power only %(capacity)d.")
        named = _("The plants of %(name)s could power only %(capacity)d.")
    elif player.fuelled_capacity < needed:
        own = _("You had plants for %(capacity)d, but fuel for only %(fuelled)d.")
        named = _("%(name)s had plants for %(capacity)d, but fuel for only %(fuelled)d.")
    elif (way := cheapest_way(turn.rules, turn.network, needed)) is None:
        own = _("You had fuel for %(fuelled)d, but could not reach %(city)s.")
        named = _("%(name)s had fuel for %(fuelled)d, but could not reach %(city)s.")
    elif price_of(way) > turn.money:
        values["money"] = price_of(way) - turn.money
        own = _("You were %(money)d Elektro short of %(city)s.")
        named = _("%(name)s was %(money)d Elektro short of %(city)s.")
    else:
        own = _("You had the money and the fuel for %(city)s, but stopped at %(held)d.")
        named = _("%(name)s had the money and the fuel for %(city)s, but stopped at %(held)d.")
    return (own if row.seat.is_you else named) % values


def _nth_city(number: int) -> str:
    # Translators: English has five forms of this; other languages may give them all alike.
    wording = _("an %(number)dth city") if number in (8, 11, 18) else _("a %(number)dth city")
    if number // 10 != 1:
        endings = {1: _("a %(number)dst city"), 2: _("a %(number)dnd city"), 3: _("a %(number)drd city")}
        wording = endings.get(number % 10, wording)
    return wording % {"number": number}
