from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games import catalog
from games.models import Colour, Game
from games.views.forms.fields import ClockField, LineInput, one_line


class NewGameForm(forms.Form):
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
    moves_are_final = forms.BooleanField(
        label=_("Moves are final"), help_text=_("Nobody can take a move back."), required=False
    )
    min_reliability = forms.TypedChoiceField(
        label=_("Reliability needed to join"),
        choices=[(0, _("Any")), *((percent, f"{percent}%") for percent in (80, 90, 95))],
        coerce=int,
    )
    min_rating = forms.TypedChoiceField(
        label=_("Rating needed to join"),
        help_text=_("A newcomer has 1000."),
        choices=[(0, _("Any")), *((points, f"{points}+") for points in (1000, 1100, 1200, 1300))],
        coerce=int,
        required=False,
    )

    def __init__(self, entry: catalog.Entry, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        seats = self.fields["seats"]
        assert isinstance(seats, forms.ChoiceField)
        seats.choices = [(count, str(count)) for count in entry.engine.seats]
        if not entry.takes_orders:
            del self.fields["quick_auctions"]

    def clean_min_rating(self) -> int:
        return self.cleaned_data["min_rating"] or 0

    def clean_name(self) -> str:
        return one_line(self.cleaned_data["name"])


class InviteForm(forms.Form):
    name = forms.CharField(label=_("Invite a player by name"), max_length=100, widget=LineInput)

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        return name.removeprefix("@")
