from collections.abc import Iterable

from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.engines.power_grid import IllegalMove, View
from games.engines.power_grid.foresight import LAST_BUILD_CITIES
from games.engines.power_grid.plan import Orders
from games.ui.power_grid import errors, words
from games.ui.power_grid.planner.budget import Budget
from games.ui.turn import Change, Circumstances, Turn


class PowerGridTurn(Turn):
    """A fresh draft starts from the player's plan."""

    def __init__(self, view: View, entered: QueryDict | None, circumstances: Circumstances) -> None:
        self.view = view
        self.me = view.me
        self.seat = view.me.seat
        self.given = Orders.load(dict(circumstances.orders))
        self.budget = Budget(view, self.given)
        draft = QueryDict(mutable=True) if entered is None else entered.copy()
        self.suggest(draft, fresh=entered is None)
        super().__init__(draft)

    def suggest(self, draft: QueryDict, *, fresh: bool) -> None:
        """Fill in what the player has not chosen."""

    def compose(self) -> None:
        """Set the move and what is shown of it. `IllegalMove` becomes the draft's problem."""
        raise NotImplementedError

    def clean(self) -> None:
        if not self.errors:
            try:
                self.compose()
            except IllegalMove as error:
                raise ValidationError(errors.explain(error)) from None

    def renew_cities(self) -> None:
        """This turn shows the ordered cities in its sum, so their order holds for the plants as they are."""
        line = self.budget.city_line
        if line.on and line.seen and line.seen.plants != self.me.plants and not self.budget.shortage:
            renewed = replace(line, seen=replace(line.seen, plants=self.me.plants))
            self.orders = (self.orders or {}) | Orders(build=renewed).dump()

    def end_in_sight(self, builders: Iterable[int]) -> str:
        """A warning if one of these seats is close enough to end the game in this round."""
        gap = self.view.end_cities - max(
            (len(self.view.players[seat].cities) for seat in builders), default=0
        )
        warning = _("This may be the last round: a rival is %(cities)s from ending the game.")
        return warning % {"cities": words.cities(gap)} if gap <= LAST_BUILD_CITIES else ""

    def spend(self, price: int, *changes: Change) -> None:
        money = self.view.money
        self.changes = [Change(_("Elektro"), money, money - price), *changes]
        if price > money:
            raise IllegalMove("too_dear", price=price, money=money)
