from datetime import timedelta
from typing import Any
from unicodedata import category

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games import catalog
from games.models import Colour, Game
from games.templatetags.pages import span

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


def _clocks() -> list[tuple[int | str, str]]:
    return [*((int(clock.total_seconds()), span(clock)) for clock in CLOCKS), ("", gettext("No clock"))]


class ClockField(forms.TypedChoiceField):
    """A time per turn, given in seconds, or None."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(
            label=_("Time per turn"),
            choices=_clocks,
            coerce=lambda seconds: timedelta(seconds=int(seconds)),
            empty_value=None,
            required=False,
            **kwargs,
        )


class TableForm(forms.Form):
    """The host's choices that every game has."""

    seats = forms.TypedChoiceField(label=_("Players"), coerce=int, initial=4, widget=forms.RadioSelect)
    public = forms.TypedChoiceField(
        label=_("Who may join and watch"),
        choices=[("yes", _("Anyone")), ("no", _("By invitation"))],
        coerce=lambda answer: answer == "yes",
        initial="yes",
        widget=forms.RadioSelect,
    )
    colour = forms.ChoiceField(label=_("Your colour"), choices=Colour.choices, initial=Colour.RED)
    name = forms.CharField(
        label=_("Name of the game"),
        help_text=_("Optional."),
        required=False,
        max_length=Game._meta.get_field("name").max_length,
    )
    turn_time = ClockField(
        initial=2 * 24 * 60 * 60,
        help_text=_("From 12 hours up, a player’s night and holidays do not count."),
    )
    rated = forms.BooleanField(
        label=_("Rated"), help_text=_("Only if no bot takes a seat."), initial=True, required=False
    )
    rests_at_weekends = forms.BooleanField(
        label=_("Weekends do not count"), help_text=_("For 12 hours a turn or more."), required=False
    )
    quick_auctions = forms.BooleanField(
        label=_("Quick auctions"), help_text=_("Everyone names a secret maximum at once."), required=False
    )
    min_reliability = forms.TypedChoiceField(
        label=_("Reliability needed to join"),
        choices=[(0, _("Any")), *((percent, f"{percent}%") for percent in (80, 90, 95))],
        coerce=int,
    )

    def __init__(self, entry: catalog.Entry, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        seats = self.fields["seats"]
        assert isinstance(seats, forms.ChoiceField)
        seats.choices = [(count, str(count)) for count in entry.engine.seats]
        if not entry.takes_orders:
            del self.fields["quick_auctions"]

    def clean_name(self) -> str:
        return one_line(self.cleaned_data["name"])


class InviteForm(forms.Form):
    name = forms.CharField(label=_("Invite a player by name"), max_length=100)

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        return name.removeprefix("@")
