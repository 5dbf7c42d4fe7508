"""A turn is composed, priced, then confirmed."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from games.engines.protocol import Json


class Change(NamedTuple):
    label: StrOrPromise
    before: int
    after: int


class Doubt(NamedTuple):
    """Asked once, before a move that throws the turn away."""

    question: str
    yes: str


class Circumstances(NamedTuple):
    """What shapes a turn besides the position."""

    quick_auctions: bool = False
    orders: Mapping[str, Any] = {}  # the player's, with their plan
    lessons_read: Sequence[str] | None = None  # in a guided game


class Play(NamedTuple):
    move: Any = None
    orders: Json | None = None  # standing orders that go with the move, or in a quick auction instead of it
    next_partial: Callable[[Any], Any] | None = None  # from a view, the partial moves that follow this one


class Turn(forms.Form):
    """A draft of one move. It is always bound: to what was entered, or else to a suggestion.

    A subclass's `clean` sets `move` and what is shown of it, from the seat's view alone.
    """

    key: ClassVar[str]  # its template is turns/<key>.html in the game's folder
    is_stored: ClassVar[bool] = False  # then pricing a draft also keeps its `sketch` in the player's plan
    shortcuts: dict[str, Play]  # those that have a button of their own and cost nothing, such as passing

    def __init__(self, draft: QueryDict) -> None:
        super().__init__(draft, use_required_attribute=False)
        self.move: Any = None
        self.orders: Json | None = None
        self.sketch: Json | None = None
        self.button: StrOrPromise = ""
        self.changes: list[Change] = []
        self.warnings: list[str] = []
        self.shortcuts = {}
        self.does_nothing = False  # then its button is not the yellow one
        self.doubt: Doubt | None = None
        self._doubted = draft.get("doubted")

    @property
    def quote(self) -> str:
        """Stands for what the button says. A draft that has changed since is priced again, not played."""
        return repr(self.move)

    @property
    def problem(self) -> str:
        return next((str(message) for messages in self.errors.values() for message in messages), "")

    @property
    def is_ready(self) -> bool:
        return not self.problem and (self.move is not None or self.orders is not None)

    @property
    def is_doubted(self) -> bool:
        """The player has pressed the button once, and is being asked whether they mean it."""
        return bool(self.doubt) and self._doubted == self.quote

    def ask(self) -> None:
        self._doubted = self.quote

    def confirmed(self, button: str) -> Play | None:
        """What this button plays. If nothing, the draft says what is left to do."""
        if button in self.shortcuts:
            return self.shortcuts[button]
        if self.is_ready and button == self.quote:
            if self.is_doubted or not self.doubt:
                return Play(self.move, self.orders)
            self.ask()
            return None
        if not self.problem:
            self.warnings.append(_("Nothing is played yet. Check the price, then confirm."))
        return None
