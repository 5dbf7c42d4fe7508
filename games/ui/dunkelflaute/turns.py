"""The forms up to the roll: a bid, a removal and a split. Each is one choice from a list."""

from dataclasses import dataclass

from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engines.dunkelflaute import Bid, Move, Remove, Roll, Spend, View, visits
from games.engines.dunkelflaute.forecast import mean_score
from games.engines.dunkelflaute.notebook import ALL_HOUSES, houses_after
from games.engines.dunkelflaute.tiles import PARK_LIMIT, TILES, capacity
from games.ui.dunkelflaute import sentences, words
from games.ui.dunkelflaute.pieces import Card, cards
from games.ui.turn import Change, Turn


def code(move: Move) -> str:
    """A move as the value of its radio button."""
    match move:
        case Bid():
            return f"{move.tile}-{move.disc}"
        case Remove():
            return str(move.tile)
        case Spend():
            return str(move.houses)
    return ""


class ChoiceTurn(Turn):
    def __init__(self, view: View, entered: QueryDict | None) -> None:
        super().__init__(entered or QueryDict())
        assert view.seat is not None
        self.view, self.seat = view, view.seat
        self.moves = {code(move): move for move in self.options()}
        self.choice = self.data.get("choice", next(iter(self.moves)))
        if self.choice not in self.moves:
            self.choice = next(iter(self.moves))
            self.add_error(None, _("That is not one of your choices. Choose again."))
        self.move = self.moves[self.choice]
        self.describe()

    def options(self) -> list[Move]:
        """The first is chosen to begin with."""
        raise NotImplementedError

    def describe(self) -> None:
        raise NotImplementedError


class BidTurn(ChoiceTurn):
    key = "claim"

    def options(self) -> list[Move]:
        return [*sorted(self.view.bids, key=lambda bid: bid.disc)]

    def describe(self) -> None:
        me, self.card = self.view.me, Card(self.view.offer[self.move.tile])
        self.button = _("Bid %(disc)d on %(tile)s") % {"disc": self.move.disc, "tile": self.card.name}
        self.kept = [disc for disc in me.discs if disc != self.move.disc]
        self.is_full = len(me.park) == PARK_LIMIT


class RemoveTurn(ChoiceTurn):
    key = "remove"

    def options(self) -> list[Move]:
        by_room = sorted(range(PARK_LIMIT), key=lambda at: TILES[self.view.visit.park[at]].houses)
        return [Remove(self.seat, at) for at in by_room]

    def describe(self) -> None:
        before = self.view.visit
        after = visits.remove(before, self.move.tile)
        self.cards = cards(before.park, before.houses)
        self.button = _("Remove %(tile)s") % {"tile": words.tile(after.removed)}
        self.changes = [
            Change(_("Houses"), before.houses, after.houses),
            Change(_("House spaces"), capacity(before.park), capacity(after.park)),
        ]
        if after.lost:
            wording = ngettext(
                "%(count)d house loses its space, and goes back with no refund.",
                "%(count)d houses lose their space, and go back with no refund.",
                after.lost,
            )
            self.warnings.append(wording % {"count": after.lost})


@dataclass(frozen=True)
class Split:
    move: Spend
    bought: int
    forecast: str


class SpendTurn(ChoiceTurn):
    key = "spend"

    def options(self) -> list[Move]:
        low, high = self.view.me.discs
        return [Spend(self.seat, low, high), Spend(self.seat, high, low)]

    def describe(self) -> None:
        visit, dice = self.view.visit, self.move.dice
        self.splits = [self._split(move) for move in self.moves.values() if isinstance(move, Spend)]
        houses, room = self._houses(self.move), capacity(visit.park)
        self.cards = cards(visit.park, houses)
        self.button = ngettext("Spend and roll %(count)d die", "Spend and roll %(count)d dice", dice) % {
            "count": dice
        }
        self.changes = [Change(_("Houses"), visit.houses, houses), Change(_("House spaces"), room, room)]
        if houses == ALL_HOUSES:
            self.warnings.append(_("This buys your twelfth house, so this round is the last."))
        elif houses < houses_after(visit.houses, self.move.houses, ALL_HOUSES):
            self.warnings.append(_("Your park has no space for all the houses that this disc could buy."))

    def _houses(self, move: Spend) -> int:
        return houses_after(self.view.visit.houses, move.houses, capacity(self.view.visit.park))

    def _split(self, move: Spend) -> Split:
        visit, houses = self.view.visit, self._houses(move)
        return Split(
            move, houses - visit.houses, sentences.forecast(mean_score(visit.park, move.dice, houses), houses)
        )


class RollTurn(ChoiceTurn):
    key = "roll"

    def options(self) -> list[Move]:
        return [Roll(self.seat)]

    def describe(self) -> None:
        self.cards = cards(self.view.visit.park, self.view.visit.houses)
        self.button = _("Roll six dice")
