"""The rules page, and the lessons of a guided game."""

from collections.abc import Iterator

from django.utils.translation import gettext_lazy as _

from games.engines.dunkelflaute import Fill, View, visits
from games.engines.dunkelflaute.notebook import ALL_HOUSES, PRICES
from games.engines.dunkelflaute.slots import SLOTS
from games.engines.dunkelflaute.state import Visit
from games.engines.dunkelflaute.tiles import TILES, places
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
LESSONS = (
    Lesson("aim", _("Power the most houses"), _("Only the last round counts: whoever powers most houses then wins. Each round you get three discs, and spend one on a tile, one on houses and one on dice."), "aim"),
    Lesson("bid", _("Bid a disc"), _("Put a disc on a free tile, or on a lower disc to outbid it. Whoever is outbid gets the disc back and bids again. A low bid leaves more for houses and dice."), "auction"),
    Lesson("remove", _("Six tiles at most"), _("The new tile stays, and an older one goes. Watch your house spaces: a house without one is lost, and you need twelve to end the game."), "seventh"),
    Lesson("spend", _("Houses or dice?"), _("One disc buys houses, and the other is your number of dice. Houses stay, dice last one round. Your score is your energy, up to your number of houses."), "spending"),
    Lesson("place", _("Tap a die, then a slot"), _("The slots that fit light up. A slot for two or three dice takes the rest from your hand. Tap a filled slot to take its dice back. Nobody sees this until all have finished."), "production"),
    Lesson("new-dice", _("Tiles that give dice"), _("These slots make no energy: they swap your dice for others. A slot with a question mark rolls, and cannot be emptied again."), "new-dice"),
    Lesson("review", _("Your score sets your discs"), _("Scores do not add up. The houses that you have just powered decide your three discs for this round, as the notebook shows."), "review"),
    Lesson("ending", _("The end is near"), _("Whoever buys a twelfth house makes that round the last. Buy yours when you expect to power more houses than anyone else."), "end"),
    Lesson("roll", _("Overtime"), _("You are tied for the win. Roll six dice and place them once more. The most energy wins, and houses set no limit."), "end"),
)  # fmt: skip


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
        due: set[str | None] = {view.task}
        if view.task == "bid":
            due.add("aim" if view.round == 1 else "review")
        if view.task == "place" and any(SLOTS[kind].makes_dice for _place, kind in places(view.visit.park)):
            due.add("new-dice")
        if view.task in ("bid", "spend") and any(_could_end(p.houses, p.discs) for p in view.players):
            due.add("ending")
        return (lesson for lesson in LESSONS if lesson.key in due)


def _could_end(houses: int, discs: tuple[int, ...]) -> bool:
    return sum(PRICES[house] for house in range(houses + 1, ALL_HOUSES + 1)) <= max(discs)


def _example(park: tuple[str, ...], roll: tuple[int, ...], *fills: tuple[int, int, tuple[int, ...]]) -> Visit:
    """Placed by the engine, so that an example cannot break the rules."""
    visit = visits.roll(Visit(park, houses=6), roll, len(roll))
    for fill in fills:
        visit = visits.fill(visit, Fill(0, *fill))
    return visit
