"""The working copy on which one move is played."""

from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from games.engines.power_grid.state import State
from games.engines.protocol import Event, IllegalMove

if TYPE_CHECKING:
    from games.engines.power_grid.rules import Rules


class WorkingCopy:
    """A copy of the state that a move may change, with its rules and the events so far."""

    def __init__(self, state: State, rules: "Rules", *, blind: bool = False) -> None:
        self.blind = blind  # the state was made from a view, so its deck has only the cards that are known
        self.state = replace(state)
        self.rules = rules
        self.cards = rules.cards(state.regions)
        self.events: list[Event] = []

    def tell(self, kind: str, seat: int | None = None, **values: Any) -> None:
        self.events.append(Event(kind, self.state.round, seat, values))

    def change_player(self, seat: int, **changes: Any) -> None:
        players = list(self.state.players)
        players[seat] = replace(players[seat], **changes)
        self.state.players = tuple(players)

    def check_funds(self, seat: int, price: int) -> None:
        if price > (money := self.state.players[seat].money):
            raise IllegalMove("too_dear", price=price, money=money)

    def charge(self, seat: int, price: int) -> None:
        self.check_funds(seat, price)
        self.change_player(seat, money=self.state.players[seat].money - price)

    def pay(self, seat: int, income: int) -> None:
        self.change_player(seat, money=self.state.players[seat].money + income)

    def finish_turn(self, seat: int) -> None:
        self.state.waiting = tuple([other for other in self.state.waiting if other != seat])

    def set_turn_order(self) -> None:
        """Most cities go first, and the highest plant breaks a tie (P6)."""
        players = self.state.players

        def rank(seat: int) -> tuple[int, float]:
            return len(players[seat].cities), max(players[seat].plants, default=0)

        self.state.order = tuple(sorted(self.state.order, key=rank, reverse=True))
        self.tell("order", order=list(self.state.order))

    def start_step(self, step: int) -> None:
        self.state.step = step
        self.tell("step", step=step)
