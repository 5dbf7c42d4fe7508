from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import guests, names
from accounts.validators import validate_name
from games.models import Game


class NameField(forms.CharField):
    default_validators = [validate_name]

    def to_python(self, value: Any) -> str:
        """Tidied before it is measured, since that can lengthen it."""
        return names.tidy(super().to_python(value) or "")


class SeatForm(forms.Form):
    name = NameField(
        label=_("Your name"),
        max_length=guests.MAX_NAME_LENGTH,
        help_text=_("That is all you need. The others see you as a guest."),
        widget=forms.TextInput({"autocomplete": "nickname", "enterkeyhint": "go"}),
    )
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput({"data-time-zone": True}))

    def __init__(self, game: Game, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.game = game

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        seated = (player.user.plain_name for player in self.game.players.all() if player.user)
        if names.fold(name) in map(names.fold, seated):
            raise ValidationError(gettext("%(name)s is at the table already.") % {"name": name})
        return name
