"""What the site needs from a game's user interface."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from html import escape
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from django import forms
from django.http import QueryDict
from django.utils.safestring import SafeString, mark_safe
from django_stubs_ext import StrOrPromise

from games.engines.hint import Hint
from games.engines.protocol import EngineError, Event, Json, Settings, Standing
from games.ui.teaching import Teacher
from games.ui.turn import Circumstances, Turn

View = TypeVar("View")
Context = dict[str, Any]


@dataclass(frozen=True)
class Seat:
    """What everyone knows of who sits there."""

    number: int
    name: str
    colour: str
    bot: str = ""
    is_you: bool = False
    is_awaited: bool = False
    score: int = 0
    place: int | None = None  # in the result, where whoever has left comes last
    has_left: bool = False

    @property
    def standing(self) -> Standing:
        return Standing(self.score, self.place)


@dataclass(frozen=True)
class Sentence:
    """Reads as plain text in mail, and with its `name` in bold on a page."""

    wording: str
    values: Mapping[str, Any] = field(default_factory=dict)
    minor: bool = False  # for the full log only
    fleeting: bool = False  # news only until something weightier follows

    def __str__(self) -> str:
        return self.wording % self.values

    @cached_property
    def html(self) -> SafeString:
        shown = {
            key: f"<b><bdi>{escape(str(value))}</bdi></b>" if key == "name" else escape(str(value))
            for key, value in self.values.items()
        }
        return mark_safe(escape(str(self.wording)) % shown)


class Task(NamedTuple):
    title: StrOrPromise
    verb: StrOrPromise


class Sheet(NamedTuple):
    """A page of reference beside the table."""

    title: StrOrPromise
    template: str
    context: Callable[[Any, Sequence[Seat], QueryDict], Context]
    in_top_bar: bool = True


class Focus(NamedTuple):
    """What one reader's table shows besides the position."""

    turn: Turn | None = None
    news: Sequence[Event] = ()  # since their last turn
    rival: int | None = None  # the seat that they have selected
    planner: Any = None  # while it is open


class Decision(NamedTuple):
    """A move that a review has set against another."""

    view: Any  # its player's, just before
    played: Any
    other: Any
    was_better: bool  # than the other, which is otherwise the best bot's
    sequel: Sequence[Event]  # from the move to the end of its round


class SettingsForm(forms.Form):
    """The host's choices that belong to one game."""

    players = 0  # the seats chosen so far, for showing what depends on them
    played: Collection[str] = ()  # the boards that the host has played

    def settings(self, players: int) -> Settings:
        """Raises `BadSettings` or `ValidationError`."""
        raise NotImplementedError


class GameUI(ABC, Generic[View]):
    name: ClassVar[StrOrPromise]
    templates: ClassVar[str]  # a folder with table.html, result.html, winner.html, thumbnail.html and turns/
    settings_form: ClassVar[type[SettingsForm]]
    sheets: ClassVar[Mapping[str, Sheet]]
    styles: ClassVar[tuple[str, ...]] = ()  # static files that its table needs, as are the next
    scripts: ClassVar[tuple[str, ...]] = ()
    quick_edition: ClassVar[str] = ""  # the one that a quick match suggests, if not the first
    teacher: ClassVar[Teacher[Any] | None] = None  # without one, a game has no manual and no guide

    @abstractmethod
    def boards(self) -> dict[str, str]:
        """Names by key, as is the next."""

    @abstractmethod
    def editions(self) -> dict[str, str]: ...

    @abstractmethod
    def figures(self, ends: Iterable[View], events: Iterable[Event]) -> Json:
        """The numbers that `report` needs, from the open view at each round's end. They are stored."""

    @abstractmethod
    def report(
        self, end: View, seats: Sequence[Seat], figures: Json, last_turns: Mapping[int, View]
    ) -> Context:
        """For the result page, from the last open view, and each seat's own at its last turn."""

    @abstractmethod
    def describe(self, settings: Settings) -> str: ...

    @abstractmethod
    def thumbnail(self, settings: Settings, view: View | None) -> Context: ...

    @abstractmethod
    def picture(self, settings: Settings) -> str:
        """The name of the picture that a link to such a game has in a chat app: see tools/pictures.py."""

    @abstractmethod
    def explain(self, error: EngineError) -> str: ...

    @abstractmethod
    def score(self, standing: Standing) -> str: ...

    @abstractmethod
    def where(self, view: View) -> str:
        """Such as "Round 3 · Step 1 · Fuel"."""

    @abstractmethod
    def task(self, view: View) -> Task:
        """What is asked of the view's seat."""

    @abstractmethod
    def activity(self, view: View, awaited: Sequence[Seat]) -> Sentence:
        """Who must do what."""

    @abstractmethod
    def sentence(self, event: Event, view: View, seats: Sequence[Seat]) -> Sentence:
        """The same for all who may see the event and at every later move, since it is kept for them."""

    @abstractmethod
    def turn(self, view: View, entered: QueryDict | None, circumstances: Circumstances) -> Turn | None:
        """The form for the view's seat, which is awaited."""

    @abstractmethod
    def table(self, view: View, seats: Sequence[Seat], focus: Focus) -> Context: ...

    # The rest is for games that have them: boards, special rules, prices, raises, hints, reviews, orders.

    def shelved_boards(self) -> dict[str, str]:
        """`boards`, in the order in which a player looks for one."""
        return self.boards()

    def board_links(self, played: Collection[str]) -> str:
        """HTML for a `.board-picker`, with a way to a new table on each board."""
        return ""

    def about_regions(self, settings: Settings) -> str:
        """How the regions in play are settled, in a sentence."""
        return ""

    def special_rules(self, settings: Settings) -> list[str]:
        return []

    def cards(self) -> dict[str, str]:
        """The plants' names, keyed as in `Plant.card`, or by `stand_ins`."""
        return {}

    def stand_ins(self, view: View) -> dict[str, str]:
        """For each card of this game that is not the usual one, the key under which its prices are kept."""
        return {}

    def lot(self, view: View) -> str | None:
        """The key of the plant that is being auctioned."""
        return None

    def summary(self, minor: Sequence[Event]) -> Sentence | None:
        """One line of news for the events that only the full log lists."""
        return None

    def is_running_total(self, event: Event) -> bool:
        """Whether its sentence also covers the seat's earlier events of that kind in the round."""
        return False

    def is_raise(self, event: Event) -> bool:
        return False

    def raises(self, events: Sequence[Event], seats: Sequence[Seat]) -> Sentence:
        """One sentence for a run of automatic raises."""
        raise NotImplementedError

    def hint(self, view: View, hint: Hint) -> str:
        raise NotImplementedError

    def turning_point(self, decision: Decision, seats: Sequence[Seat]) -> str:
        raise NotImplementedError

    def entries(self, move: Any) -> QueryDict | None:
        """What to enter in the turn's form for this move; None if it has a button of its own."""
        return None

    def entries_taken_back(self, view: View, move: Any) -> QueryDict | None:
        """The draft once this move is taken back; None for a fresh one."""
        return self.entries(move)

    def read_order(self, view: View, entered: QueryDict) -> Json:
        """The change to the seat's standing orders that a form asks for. Raises `ValidationError`."""
        raise NotImplementedError

    def desk(self, view: View, orders: Json, /) -> Any:
        """What the table says of the seat's orders."""
        return None

    def planner(self, view: View, orders: Json, /, *, is_awaited: bool) -> Any:
        """What planner.html shows; None if there is nothing left to plan."""
        return None

    def read_plan(self, planner: Any, entered: QueryDict) -> Json:
        """The change to the seat's orders that the planner's form asks for. Raises `ValidationError`."""
        raise NotImplementedError
