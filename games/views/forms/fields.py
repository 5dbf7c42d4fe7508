from datetime import timedelta
from functools import partial
from typing import Any
from unicodedata import category

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.clocks.words import pace
from games.models.game import TIME_BANKS

CLOCKS = [
    *(timedelta(minutes=count) for count in (5, 15, 30)),
    *(timedelta(hours=count) for count in (1, 4, 12, 24)),
    *(timedelta(days=count) for count in (2, 3, 5, 7)),
]
JOINERS = "\u200c\u200d"  # some scripts and emoji need them


def one_line(text: str) -> str:
    """With no codes that steer a terminal or turn the text around."""
    hidden = ("Cc", "Cf", "Cs")
    return "".join(
        each for each in " ".join(text.split()) if category(each) not in hidden or each in JOINERS
    ).strip()


def _clocks(clocks: list[timedelta]) -> list[tuple[int | str, str]]:
    return [*((int(clock.total_seconds()), pace(clock)) for clock in clocks), ("", gettext("No clock"))]


def _clock(seconds: str) -> timedelta:
    """The admin converts a value before it is validated, to see whether it has changed."""
    try:
        return timedelta(seconds=int(seconds))
    except OverflowError:
        raise ValueError(seconds) from None


class ClockField(forms.TypedChoiceField):
    """A time per turn, given in seconds, or None. A time bank suits no game that starts by itself."""

    def __init__(self, *, banks: bool = True, **kwargs: Any) -> None:
        super().__init__(
            label=_("Time per turn"),
            choices=partial(_clocks, [*TIME_BANKS, *CLOCKS] if banks else CLOCKS),
            coerce=_clock,
            empty_value=None,
            required=False,
            **kwargs,
        )


class LineInput(forms.TextInput):
    """For one line after another: static/js/sending.js empties it, and no answer from the site does."""

    def __init__(self, attrs: dict[str, object] | None = None) -> None:
        super().__init__({"data-line": True, "data-keep": "value", **(attrs or {})})
