"""The organiser's choice of a roster's columns."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.text import Truncator
from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _

from games.leagues.roster import Choice, Sheet
from games.leagues.roster.cells import letter
from games.leagues.roster.columns import SAMPLE_ROWS, Columns

HEADERS_OFFERED = 20  # rows from the top


def _choice_field(label: Any, *, required: bool = True) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(label=label, coerce=int, empty_value=None, required=required)


class ColumnsForm(forms.Form):
    address = _choice_field(_("Email address"))
    name = _choice_field(_("Name, or given name"), required=False)
    family = _choice_field(_("Family name, if it has its own column"), required=False)
    header = _choice_field(_("Row of headings"))
    skip = forms.BooleanField(label=_("Leave out faulty rows"), required=False)

    def __init__(self, sheet: Sheet, guess: Columns, data: Any = None) -> None:
        initial = dict(zip(("name", "family"), guess.names, strict=False))
        initial |= {"address": guess.address, "header": guess.header.number if guess.header else 0}
        super().__init__(data, initial=initial)
        self.sheet = sheet
        tops = [row for row in sheet.rows[:HEADERS_OFFERED] if "@" not in row.text and row != guess.header]
        tops = sorted([*tops, *filter(None, [guess.header])], key=lambda row: row.number)
        header = next((row for row in tops if str(row.number) == str(self["header"].value())), None)
        people = [row for row in sheet.rows if not header or row.number > header.number][:SAMPLE_ROWS]
        columns = []
        for at in range(max(len(row.cells) for row in sheet.rows)):
            example = next((row[at] for row in people if row[at]), "")
            if example or at in (guess.address, *guess.names):
                columns.append((at, _option(letter(at), header[at] if header else "", example)))
        none = pgettext("no column or row", "None")
        self._offer(address=columns, name=[("", none), *columns], family=[("", none), *columns])
        self._offer(header=[(0, none), *((row.number, _option(str(row.number), row.text)) for row in tops)])

    def _offer(self, **choices: Any) -> None:
        for name, offered in choices.items():
            field = self.fields[name]
            assert isinstance(field, forms.ChoiceField)
            field.choices = offered

    def clean(self) -> None:
        chosen = [
            at for name in ("address", "name", "family") if (at := self.cleaned_data.get(name)) is not None
        ]
        if len(set(chosen)) < len(chosen):
            raise ValidationError(gettext("Choose each column only once."))

    def choice(self) -> Choice:
        data = self.cleaned_data
        names = [at for at in (data["name"], data["family"]) if at is not None]
        return Choice(data["header"], data["address"], names, data["skip"])


def _option(*parts: str) -> str:
    return " · ".join(Truncator(part).chars(32) for part in parts if part)
