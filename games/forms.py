from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games import catalog
from games.models import Colour, Game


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

    def __init__(self, entry: catalog.Entry, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        seats = self.fields["seats"]
        assert isinstance(seats, forms.ChoiceField)
        seats.choices = [(count, str(count)) for count in entry.engine.seats]

    def clean_name(self) -> str:
        """One line, with no codes that steer a terminal or turn the text around."""
        name = " ".join(self.cleaned_data["name"].split())
        return "".join(letter for letter in name if letter.isprintable() or letter in "\u200c\u200d")


class InviteForm(forms.Form):
    name = forms.CharField(label=_("Invite a player by name"), max_length=100)

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        return name.removeprefix("@")
