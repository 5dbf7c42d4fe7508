"""What the site needs from a game's standing orders."""

from abc import ABC, abstractmethod
from typing import Any, Generic

from games.engines.protocol import Json, Move, View


class StandingOrders(ABC, Generic[View, Move]):
    """A seat's orders are JSON: one entry for each kind. Everything here works from that seat's view."""

    @abstractmethod
    def live(self, view: View, orders: Json) -> Json:
        """The orders that can still fire. The others have lapsed, and must never come back."""

    def overruled(self, given: Json) -> list[str]:
        """The kinds of earlier order that these contradict, and so withdraw."""
        return []

    @abstractmethod
    def answer(self, view: View, orders: Json) -> Move | None:
        """The move that live orders make now, if any. A plan that no longer works raises `IllegalMove`."""

    @abstractmethod
    def called_off(self, view: View, orders: Json) -> Json:
        """The orders, with the one that is for the present turn withdrawn, or left as a mere sketch."""

    def at_timeout(self, view: View, orders: Json, move: Move) -> Move:
        """The move that is made for a seat out of time, with what its orders had already settled."""
        return move

    def after_timeout(self, view: View) -> Json:
        """Orders that finish a missed turn of many moves, so that it is missed only once."""
        return {}

    @abstractmethod
    def only_move(self, view: View, *, reveal_cash: bool) -> Move | None:
        """The seat's one legal move, if it has just one and playing it at once gives nothing away."""

    @abstractmethod
    def bidders(self, view: View) -> tuple[int, ...]:
        """The seats that a quick auction asks at once."""

    @abstractmethod
    def has_answered(self, view: View, orders: Json, *, reveal_cash: bool) -> bool:
        """Whether a quick auction can be played out for this bidder."""

    @abstractmethod
    def withdrawal(self, view: View) -> Json:
        """The order with which a bidder leaves the running auction."""


class NoOrders(StandingOrders[Any, Any]):
    """For a game that has none."""

    def live(self, view: Any, orders: Json) -> Json:
        return {}

    def answer(self, view: Any, orders: Json) -> None:
        return None

    def called_off(self, view: Any, orders: Json) -> Json:
        return orders

    def only_move(self, view: Any, *, reveal_cash: bool) -> None:
        return None

    def bidders(self, view: Any) -> tuple[int, ...]:
        return ()

    def has_answered(self, view: Any, orders: Json, *, reveal_cash: bool) -> bool:
        return True

    def withdrawal(self, view: Any) -> Json:
        return {}
