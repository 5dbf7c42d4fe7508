"""The game's terms, as players say them."""

from django.utils.translation import gettext, ngettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games.engines.dunkelflaute.slots import SLOTS
from games.engines.dunkelflaute.tiles import TILES

EDITIONS = {"base": _("Base game"), "carbon": _("Carbon variant")}
PHASES = {
    "auction": _("Auction"),
    "production": pgettext_lazy("phase of Dunkelflaute", "Production"),
    "overtime": pgettext_lazy("tie-break", "Overtime"),
    "over": _("Game over"),
}
TASKS = {
    "bid": _("Bid on a tile"),
    "remove": _("Remove a tile"),
    "spend": _("Spend your discs"),
    "roll": _("Roll for the win"),
    "place": _("Place your dice"),
}
VERBS = {
    "bid": _("Bid"),
    "remove": pgettext_lazy("a tile", "Remove"),
    "spend": pgettext_lazy("discs", "Spend"),
    "roll": pgettext_lazy("dice", "Roll"),
    "place": pgettext_lazy("dice", "Place"),
}
NEEDS = {
    "any": _("Any die"),
    "even": _("An even die"),
    "up-to-4": _("A die from 1 to 4"),
    "low-face": _("A die from 1 to 3"),
    "one": _("A 1"),
    "six-roll": _("A 6"),
    "pair": _("Two equal dice"),
    "run2": _("A run of two dice"),
    "two-sum6": _("Two dice that total 6"),
    "two-sum12": _("Two dice that total 12"),
    "triple": _("Three equal dice"),
    "run3": _("A run of three dice"),
    "three-sum6": _("Three dice that total 6"),
    "three-sum12": _("Three dice that total 12"),
    "reroll": _("Any die"),
    "pair-roll3": _("Two equal dice"),
    "split6": _("A 6"),
    "split5": _("A 5"),
    "make1": _("Any die"),
    "make4": _("Any die"),
    "make6": _("A die from 4 to 6"),
}


def tile(key: str) -> str:
    return gettext(TILES[key].name)


def houses(count: int) -> str:
    return ngettext("%(count)d house", "%(count)d houses", count) % {"count": count}


def spaces(count: int) -> str:
    return ngettext("%(count)d house space", "%(count)d house spaces", count) % {"count": count}


def reward(kind: str) -> str:
    slot = SLOTS[kind]
    if slot.rolls:
        return ngettext("%(count)d new die, rolled", "%(count)d new dice, rolled", slot.rolls) % {
            "count": slot.rolls
        }
    if len(slot.gives) == 1:
        return gettext("a new die that shows %(face)d") % {"face": slot.gives[0]}
    if slot.gives:
        return gettext("new dice that show %(first)d and %(second)d") % {
            "first": slot.gives[0],
            "second": slot.gives[1],
        }
    if slot.late_roll:
        return gettext("1 to 6 energy, rolled at the review")
    if slot.face_energy:
        return gettext("its value in energy")
    return gettext("%(count)d energy") % {"count": slot.energy}


def slot(kind: str) -> str:
    return gettext("%(dice)s: %(reward)s") % {"dice": NEEDS[kind], "reward": reward(kind)}
