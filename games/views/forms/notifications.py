import base64

from cryptography.hazmat.primitives.asymmetric import ec
from django import forms
from django.core.exceptions import ValidationError
from django.forms.boundfield import BoundWidget
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.notifications.models import CHOOSABLE
from games.sending import push_access

KINDS = [(kind.value, kind.label) for kind in CHOOSABLE]
# For each channel: the form's field of kinds that are wanted, and the user's field of those that are not.
MUTED_FIELDS = {"kinds": "muted", "pushes": "muted_pushes"}


class NotificationsForm(forms.Form):
    kinds = forms.MultipleChoiceField(choices=KINDS, required=False, widget=forms.CheckboxSelectMultiple)
    pushes = forms.MultipleChoiceField(choices=KINDS, required=False, widget=forms.CheckboxSelectMultiple)
    digest = forms.BooleanField(
        label=_("One mail a day"),
        help_text=_("It comes when your night ends. Reminders and last warnings do not wait for it."),
        required=False,
    )

    def __init__(self, user: User, data: QueryDict | None) -> None:
        wanted = {field: _other_kinds(getattr(user, muted)) for field, muted in MUTED_FIELDS.items()}
        super().__init__(data, initial={**wanted, "digest": user.digest})
        self.user = user

    def rows(self) -> list[tuple[BoundWidget, ...]]:
        """For each kind, its box in each channel."""
        return list(zip(*(self[field] for field in MUTED_FIELDS), strict=True))

    def save(self) -> None:
        for field, muted in MUTED_FIELDS.items():
            setattr(self.user, muted, _other_kinds(self.cleaned_data[field]))
        self.user.digest = self.cleaned_data["digest"]
        self.user.save(update_fields=[*MUTED_FIELDS.values(), "digest"])


def _other_kinds(kinds: list[str]) -> list[str]:
    return [kind.value for kind in CHOOSABLE if kind not in kinds]


class DeviceForm(forms.Form):
    endpoint = forms.CharField(max_length=2000)
    public_key = forms.CharField(max_length=200)
    secret = forms.RegexField(r"^[\w-]{22}(==)?\Z")

    def clean_endpoint(self) -> str:
        endpoint: str = self.cleaned_data["endpoint"]
        if not push_access.is_push_service(endpoint):
            raise ValidationError(_("This browser uses a push service that the site does not send to."))
        return endpoint

    def clean_public_key(self) -> str:
        key: str = self.cleaned_data["public_key"]
        try:
            ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), base64.urlsafe_b64decode(key + "=="))
        except ValueError:
            raise ValidationError(_("The browser sent a key that cannot be used.")) from None
        return key
