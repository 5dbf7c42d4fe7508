from typing import Any

from django import forms
from django.apps import apps
from django.core.exceptions import ValidationError
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games import catalog


def _kinds() -> list[tuple[str, Any]]:
    return [("", _("Any")), *((kind, entry.ui.name) for kind, entry in catalog.GAMES.items())]


def _boards() -> list[tuple[str, Any]]:
    return [
        ("", _("Any")),
        *(board for entry in catalog.GAMES.values() for board in entry.ui.boards().items()),
    ]


def _leagues() -> list[tuple[str, Any]]:
    # By name, since leagues build on the history.
    return [("", _("Any")), *apps.get_model("leagues", "League").objects.values_list("slug", "name")]


class UserField(forms.CharField):
    def clean(self, value: Any) -> User | None:
        if not (name := super().clean(value)):
            return None
        if user := User.objects.named(name.removeprefix("@")).filter(is_active=True).first():
            return user
        raise ValidationError(gettext("Nobody is called “%(name)s”.") % {"name": name})


class HistoryForm(forms.Form):
    player = UserField(label=_("Player"), max_length=100, required=False)
    opponent = UserField(label=_("Opponent"), max_length=100, required=False)
    kind = forms.ChoiceField(label=_("Game"), choices=_kinds, required=False)
    board = forms.ChoiceField(label=_("Board"), choices=_boards, required=False)
    league = forms.ChoiceField(label=_("League"), choices=_leagues, required=False)
    result = forms.ChoiceField(
        label=_("Result"), choices=[("", _("Any")), ("won", _("Won")), ("lost", _("Not won"))], required=False
    )

    def clean(self) -> None:
        if self.cleaned_data.get("result") and not self.data.get("player", "").strip():
            self.add_error("result", _("Name the player whose result this is."))


class UploadForm(forms.Form):
    record = forms.FileField(
        label=_("Record"),
        help_text=_("A JSON file of up to 2 MB."),
        widget=forms.FileInput({"accept": ".json,application/json"}),
    )
