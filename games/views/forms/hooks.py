from typing import Any

from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from games.notifications import addresses
from games.notifications.models import MAX_ADDRESS_LENGTH, Hook
from games.refused import Refused


class HookForm(forms.Form):
    address = forms.CharField(
        label=_("Webhook address"),
        max_length=MAX_ADDRESS_LENGTH,
        help_text=_("Whoever has it can write in that channel, so no page shows it again."),
        widget=forms.TextInput(
            {"inputmode": "url", "autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"}
        ),
    )
    format = forms.ChoiceField(
        label=_("Format for other hosts"),
        choices=Hook.Format.choices,
        required=False,
        widget=forms.RadioSelect,
    )

    def __init__(self, hook: Hook, data: QueryDict | None) -> None:
        super().__init__(data, initial={"format": hook.format or Hook.Format.JSON})
        if not settings.WEBHOOK_HOSTS:
            del self.fields["format"]

    def clean_address(self) -> addresses.Address:
        try:
            return addresses.read(self.cleaned_data["address"])
        except Refused as refusal:
            raise ValidationError(str(refusal)) from None

    @property
    def fields_of_hook(self) -> dict[str, Any]:
        address = self.cleaned_data["address"]
        chosen = self.cleaned_data.get("format") or Hook.Format.JSON
        return {"address": address.url, "format": address.format or chosen}
