"""The sentence for each event, for whoever is awaited, and for a hint."""

from collections.abc import Sequence

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from games.engines.dunkelflaute import Bid, Remove, Spend, View
from games.engines.hint import Hint
from games.engines.protocol import Event, Json
from games.ui.dunkelflaute import words
from games.ui.lists import listed
from games.ui.protocol import Seat, Sentence

WORDINGS = {
    "took": gettext_noop("%(name)s took %(tile)s for a %(disc)s"),
    "finished": gettext_noop("%(name)s has finished placing dice"),
    "cube": gettext_noop("%(name)s moved a cube to the centre (%(cubes)s of 6)"),
    "overtime": gettext_noop("%(names)s are tied, and go to overtime"),
    "played_off": gettext_noop("%(name)s made %(energy)s energy in overtime"),
    "drawn": gettext_noop("The draw broke the tie for %(name)s"),
}
ENDINGS = {
    "houses": gettext_noop("That was the last round: a twelfth house was bought"),
    "cubes": gettext_noop("That was the last round: a sixth cube was moved"),
    "pile": gettext_noop("That was the last round: the tiles have run out"),
}


def sentence(event: Event, seats: Sequence[Seat]) -> Sentence:
    values = dict(event.values)
    if event.seat is not None:
        values["name"] = seats[event.seat].name
    if "tile" in values:
        values["tile"] = words.tile(values["tile"])
    if values.get("outbid") is not None:
        values["rival"] = seats[values["outbid"]].name
    if "rolled" in values:
        values["dice"] = ", ".join(map(str, values["rolled"]))
    if "seats" in values:
        values["names"] = listed(seats[seat].name for seat in values["seats"])
    minor, fleeting = event.kind == "spent", event.kind in ("bid", "finished")
    return Sentence(_wording(event.kind, values), values, minor=minor, fleeting=fleeting)


def _wording(kind: str, values: Json) -> str:
    match kind:
        case "bid" if "rival" in values:
            return _("%(name)s outbid %(rival)s with a %(disc)s on %(tile)s")
        case "bid":
            return _("%(name)s bid a %(disc)s on %(tile)s")
        case "removed" if values["lost"]:
            return ngettext(
                "%(name)s removed %(tile)s and lost %(lost)s house",
                "%(name)s removed %(tile)s and lost %(lost)s houses",
                values["lost"],
            )
        case "removed":
            return _("%(name)s removed %(tile)s")
        case "spent" if values["bought"]:
            return ngettext(
                "%(name)s bought %(bought)s house and rolled %(dice)s",
                "%(name)s bought %(bought)s houses and rolled %(dice)s",
                values["bought"],
            )
        case "spent":
            return _("%(name)s bought no house and rolled %(dice)s")
        case "produced":
            return ngettext(
                "%(name)s made %(energy)s energy and powered %(score)s of %(houses)s house",
                "%(name)s made %(energy)s energy and powered %(score)s of %(houses)s houses",
                values["houses"],
            )
    marked = ENDINGS[values["why"]] if kind == "ended" else WORDINGS[kind]
    return _(marked)


def activity(view: View, awaited: Sequence[Seat]) -> Sentence:
    """It never says how far a player has got."""
    if view.phase == "auction":
        wording = _("%(name)s is bidding")
    else:
        wording = ngettext("%(name)s is making energy", "%(name)s are making energy", len(awaited))
    return Sentence(wording, {"name": listed(seat.name for seat in awaited)})


def hint(view: View, advice: Hint) -> str:
    match move := advice.move:
        case Bid():
            first = _("Bid a %(disc)d on %(tile)s.") % {
                "disc": move.disc,
                "tile": words.tile(view.offer[move.tile]),
            }
        case Remove():
            first = _("Remove %(tile)s.") % {"tile": words.tile(view.visit.park[move.tile])}
        case Spend():
            first = _("Spend the %(houses)d on houses and the %(dice)d on dice.") % {
                "houses": move.houses,
                "dice": move.dice,
            }
        case _:
            return _("“Place them for me” finds the best places for your dice.")
    return f"{first} {forecast(advice.values['score'], advice.values['houses'])}"


def forecast(score: float, houses: int) -> str:
    wording = ngettext(
        "On average you then power about %(score)s of %(houses)d house.",
        "On average you then power about %(score)s of %(houses)d houses.",
        houses,
    )
    return wording % {"score": number_format(round(score, 1), 1), "houses": houses}
