"""The cards of a guided game."""

from collections.abc import Iterator

from django.utils.translation import gettext_lazy as _

from games.engines.dunkelflaute import View
from games.engines.dunkelflaute.notebook import ALL_HOUSES, houses_after
from games.engines.dunkelflaute.tiles import TILES
from games.ui.teaching import Lesson

LESSONS = (
    Lesson(
        "aim",
        _("Power the most houses"),
        _(
            "Only the last round counts: whoever powers most houses then wins. Each round you get three "
            "discs, and spend one on a tile, one on houses and one on dice."
        ),
        "aim",
    ),
    Lesson(
        "bid",
        _("Bid a disc"),
        _(
            "Put a disc on a free tile, or on a lower disc to outbid it. Whoever is outbid gets the disc "
            "back and bids again. A low bid leaves more for houses and dice."
        ),
        "auction",
    ),
    Lesson(
        "remove",
        _("Six tiles at most"),
        _(
            "The new tile stays, and an older one goes. Watch your house spaces: a house without one is "
            "lost, and you need twelve to end the game."
        ),
        "seventh",
    ),
    Lesson(
        "spend",
        _("Houses or dice?"),
        _(
            "One disc buys houses, and the other is your number of dice. Houses stay, dice last one "
            "round. Your score is your energy, up to your number of houses."
        ),
        "spending",
    ),
    Lesson(
        "place",
        _("Tap a die, then a slot"),
        _(
            "The slots that fit light up. A slot for two or three dice takes the rest from your hand. Tap "
            "a filled slot to take its dice back. Nobody sees this until all have finished."
        ),
        "production",
    ),
    Lesson(
        "new-dice",
        _("Tiles that give dice"),
        _(
            "These slots make no energy: they swap your dice for others. A slot with a question mark "
            "rolls, and cannot be emptied again."
        ),
        "new-dice",
    ),
    Lesson(
        "review",
        _("Your score sets your discs"),
        _(
            "Scores do not add up. The houses that you have just powered decide your three discs for this "
            "round, as the notebook shows."
        ),
        "review",
    ),
    Lesson(
        "ending",
        _("The end is near"),
        _(
            "Whoever buys a twelfth house makes that round the last. Buy yours when you expect to power "
            "more houses than anyone else."
        ),
        "end",
    ),
    Lesson(
        "roll",
        _("Overtime"),
        _(
            "You are tied for the win. Roll six dice and place them once more. The most energy wins, and "
            "houses set no limit."
        ),
        "end",
    ),
)


def lessons(view: View) -> Iterator[Lesson]:
    due: set[str | None] = {view.task}
    if view.task == "bid":
        due.add("aim" if view.round == 1 else "review")
    if view.task == "place" and any(TILES[tile].makes_dice for tile in view.visit.park):
        due.add("new-dice")
    most = max(houses_after(player.houses, max(player.discs), ALL_HOUSES) for player in view.players)
    if view.task in ("bid", "spend") and most == ALL_HOUSES:
        due.add("ending")
    return (lesson for lesson in LESSONS if lesson.key in due)
