"""What the guided game says, and when."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from games.engines.power_grid import View
from games.engines.power_grid.map import USUAL_SLOTS
from games.ui.teaching import Lesson

LAST_SPRINT = 7  # cities that someone with savings may build at once; the warning must come before that


def lessons(view: View) -> Iterator[Lesson]:
    if view.task is None:
        yield _result()
        return
    if view.round == 1 and view.task == "offer":
        yield _aim(view)
    yield _task(view)
    if view.end_cities - view.largest_network <= LAST_SPRINT:
        yield _end(view)
    if view.step > 1:
        yield _step(view)
    if view.round > 1:
        yield _order()
    if view.round > 2 and view.task == "offer":
        yield _growth()


def _aim(view: View) -> Lesson:
    text = _(
        "You run a power company: buy plants, fuel them, connect cities and earn by powering them. "
        "The game ends when a network reaches size %(size)d. Whoever powers most cities then wins."
    )
    return Lesson("aim", _("Welcome to Power Grid"), text % {"size": view.end_cities}, "aim")


def _task_wordings() -> dict[str, tuple[str, str, str]]:
    """The title, the text and the section of the rules."""
    return {
        "offer": (
            _("Each round starts with an auction"),
            _(
                "A plant’s number is its lowest bid. Below it are the fuel that one run burns and, by the "
                "bolt, the cities that it powers. Choose one, and keep most of your money for later."
            ),
            "auction",
        ),
        "bid": (
            _("Raise or pass"),
            _(
                "The last bidder left pays and takes the plant. If you pass, you can still buy another. "
                "You get one plant a round at most, so a few Elektro above its number is often enough."
            ),
            "bidding",
        ),
        "scrap": (
            _("One plant too many"),
            _(
                "Your limit of plants is %(limit)d, so an old one must go: usually the one that powers "
                "fewest cities. Its fuel moves to your other plants if they have room for it."
            ),
            "scrapping",
        ),
        "buy": (
            _("Plants need fuel"),
            _(
                "Buy what your plants will burn this round; each can store enough for two runs. Prices rise "
                "as the market empties. The suggested amount is a good start. Keep money for building."
            ),
            "fuel",
        ),
        "build": (
            _("Connect cities"),
            _(
                "Your first city costs %(slot)d. Each further one also costs the links that lead to it, so "
                "start where links are cheap. Build about as many cities as your plants can power."
            ),
            "building",
        ),
        "power": (
            _("Power cities to earn"),
            _(
                "Running a plant burns its fuel. One powered city earns %(one)d Elektro, two earn %(two)d, "
                "and none still earns %(none)d. Then the fuel market is refilled and a new round starts."
            ),
            "power",
        ),
    }


def _task(view: View) -> Lesson:
    assert view.task
    title, text, section = _task_wordings()[view.task]
    none, one, two = map(view.rules.income, range(3))
    figures = {"limit": view.plant_limit, "slot": USUAL_SLOTS[0].cost, "none": none, "one": one, "two": two}
    return Lesson(view.task, title, text % figures, section)


def _order() -> Lesson:
    text = _(
        "Whoever has most cities goes first; the highest plant breaks a tie. The leader opens the auction, "
        "but buys fuel and builds last, when both are dearer. It can pay to stay behind."
    )
    return Lesson("order", _("The turn order changes every round"), text, "order")


def _growth() -> Lesson:
    text = _(
        "You need not buy a plant every round. Buy when your cities are about to outgrow your plants, and "
        "prefer one that powers many. If you are unsure, Hint suggests a move and says why."
    )
    return Lesson("growth", _("Grow plants and cities together"), text, "advice")


def _step(view: View) -> Lesson:
    slot = {"slot": USUAL_SLOTS[view.step - 1].cost}
    if view.step == 2:
        text = _(
            "A network has grown large enough, so each city now has room for a second player, at %(slot)d "
            "plus links. Your rivals’ cities are open to you, and yours to them."
        )
        return Lesson("step-2", _("Step 2 has begun"), text % slot, "steps")
    text = _(
        "Each city now has room for a third player, at %(slot)d plus links. Every plant in the market is "
        "for sale, and the strongest ones return. Get the plants that you want to finish with."
    )
    return Lesson("step-3", _("Step 3 has begun"), text % slot, "steps")


def _end(view: View) -> Lesson:
    text = _(
        "The game ends after the building phase in which a network reaches size %(size)d. Only cities that "
        "you can power count, so get strong plants now, and keep them fuelled."
    )
    return Lesson("end", _("The end is in sight"), text % {"size": view.end_cities}, "end")


def _result() -> Lesson:
    text = _(
        "Each player scores the cities that their plants and fuel could power. Money breaks a tie. "
        "You now know the whole game: try stronger bots, another board, or a table with friends."
    )
    return Lesson("result", _("That was your first game"), text, "end")
