from collections.abc import Iterable

from django.utils.translation import gettext_lazy as _

from games.engines.power_grid import View
from games.engines.power_grid.rules import Rules
from games.ui.power_grid.cards import Card
from games.ui.power_grid.manual import basics, boards
from games.ui.power_grid.manual.lessons import lessons
from games.ui.protocol import Context
from games.ui.teaching import Lesson, Page, Teacher

SECTIONS = {
    "pick": "picking",
    "offer": "auction",
    "bid": "bidding",
    "scrap": "scrapping",
    "buy": "fuel",
    "build": "building",
    "power": "power",
    None: "end",
}
COVER_PLANTS = (20, 26, 28, 33)


class PowerGridTeacher(Teacher[View]):
    summary = _(
        "Bid for power plants, buy their fuel and connect cities. Whoever powers most cities at the end wins."
    )
    cover = "manual/power_grid/cover.html"

    def cover_context(self) -> Context:
        return {"cards": [Card(Rules.plant_cards[number]) for number in COVER_PLANTS]}

    def manual(self) -> Page:
        return basics.page()

    def appendix(self, name: str) -> Page | None:
        return boards.page(name)

    def own_page(self, view: View) -> str | None:
        rules = view.rules
        return f"{rules.key}-{rules.edition.key}" if view.phase in rules.special_phases else None

    def section(self, view: View) -> str:
        return SECTIONS[view.task]

    def lessons(self, view: View) -> Iterable[Lesson]:
        return lessons(view)
