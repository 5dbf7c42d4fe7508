from django import forms
from django.utils.translation import gettext_lazy as _

from games.talk.models import Message
from games.views.forms.fields import LineInput, one_line

MAX_NOTE_LENGTH = 5000


class MessageForm(forms.Form):
    text = forms.CharField(
        label=_("Message"),
        max_length=Message.MAX_LENGTH,
        widget=LineInput({"autocomplete": "off", "placeholder": _("Message, or @name to notify")}),
    )

    def clean_text(self) -> str:
        if not (text := one_line(self.cleaned_data["text"])):
            raise forms.ValidationError(self.fields["text"].error_messages["required"])
        return text


class NoteField(forms.CharField):
    def to_python(self, value: str | None) -> str:
        """Browsers send a line break as two characters, but count it as one."""
        return (super().to_python(value) or "").replace("\r\n", "\n")


class NoteForm(forms.Form):
    note = NoteField(
        label=_("Your notes on this game"),
        help_text=_("Nobody else sees them."),
        required=False,
        max_length=MAX_NOTE_LENGTH,
        widget=forms.Textarea({"rows": 12}),
    )
