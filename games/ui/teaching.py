"""What a game offers to those who learn it: a manual, and lessons for a guided game."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from django_stubs_ext import StrOrPromise

View = TypeVar("View")


class Lesson(NamedTuple):
    """A card at the table. To fit a phone, its text has about 200 characters at most."""

    key: str  # stored once it is read, so it never changes
    title: StrOrPromise
    text: StrOrPromise
    section: str  # the id of the manual's section that says more


class Page(NamedTuple):
    template: str  # extends manual/page.html
    context: dict[str, Any]


class Teacher(ABC, Generic[View]):
    summary: ClassVar[StrOrPromise]  # a sentence or two for the list of games
    cover: ClassVar[str]  # the template of the picture beside them

    @abstractmethod
    def cover_context(self) -> dict[str, Any]: ...

    @abstractmethod
    def manual(self) -> Page: ...

    def appendix(self, name: str) -> Page | None:
        """A further page of the manual, such as a board's."""
        return None

    def own_page(self, view: View) -> str | None:
        """The name of the appendix to read instead of `section`, where this game departs from the manual."""
        return None

    @abstractmethod
    def section(self, view: View) -> str:
        """The id of the manual's section on what is happening now."""

    @abstractmethod
    def lessons(self, view: View) -> Iterable[Lesson]:
        """All that apply now, read or not, the most pressing first. The seat is to move, or the game over."""
