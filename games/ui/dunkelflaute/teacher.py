"""The rules page, and the lessons of a guided game."""

from collections.abc import Iterator

from django.utils.translation import gettext_lazy as _

from games.engines.dunkelflaute import Fill, View, visits
from games.engines.dunkelflaute.state import Visit
from games.engines.dunkelflaute.tiles import TILES
from games.ui.dunkelflaute.lessons import lessons
from games.ui.dunkelflaute.pieces import Card, cards, notebook
from games.ui.dunkelflaute.sheets import legend
from games.ui.protocol import Context
from games.ui.teaching import Lesson, Page, Teacher

CONTENTS = {
    "aim": _("The aim"),
    "round": _("A round"),
    "auction": _("Auction"),
    "spending": _("Spending"),
    "production": _("Placing dice"),
    "new-dice": _("Tiles that give dice"),
    "review": _("The review"),
    "end": _("The end"),
    "carbon": _("Carbon variant"),
    "advice": _("Advice"),
    "tiles": _("All tiles"),
    "source": _("Where the game comes from"),
}
SECTIONS = {"bid": "auction", "remove": "seventh", "spend": "spending", "roll": "end", "place": "production"}


class DunkelflauteTeacher(Teacher[View]):
    summary = _(
        "Bid for power plants, commit to houses and place dice to power them. A short game for two to four."
    )
    cover = "manual/dunkelflaute/cover.html"

    def cover_context(self) -> Context:
        return {"cards": [Card(key, housed=2) for key in ("offshore-wind-farm", "solar-farm", "hydro-dam")]}

    def manual(self) -> Page:
        placed = _example(
            ("nuclear-plant", "gas-turbine", "rooftop-solar"),
            (1, 1, 4, 5),
            (2, 0, (0,)),
            (2, 1, (1,)),
            (1, 0, (2,)),
        )
        chain = _example(("pumped-storage", "solar-farm"), (6,), (0, 0, (0,)), (1, 0, (100, 101)))
        context = {
            "contents": list(CONTENTS.items()),
            "sample": Card("waste-incinerator", housed=1),
            "placed": cards(placed.park, placed.houses, placed),
            "chain": cards(chain.park, 0, chain),
            "designs": [Card(key) for key in TILES],
            "notebook": notebook(),
            **legend(),
        }
        return Page("manual/dunkelflaute/manual.html", context)

    def section(self, view: View) -> str:
        if view.task:
            return SECTIONS[view.task]
        return {"auction": "auction", "production": "review"}.get(view.phase, "end")

    def lessons(self, view: View) -> Iterator[Lesson]:
        return lessons(view)


def _example(park: tuple[str, ...], roll: tuple[int, ...], *fills: tuple[int, int, tuple[int, ...]]) -> Visit:
    """Placed by the engine, so that an example cannot break the rules."""
    visit = visits.roll(Visit(park, houses=6), roll, len(roll))
    for fill in fills:
        visit = visits.fill(visit, Fill(0, *fill))
    return visit
