import base64

from cryptography.hazmat.primitives.asymmetric import ec
from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from games.notifications.models import CHOOSABLE
from games.sending import push


class NotificationsForm(forms.Form):
    kinds = forms.MultipleChoiceField(
        label=_("Tell me when"),
        choices=[(kind.value, kind.label) for kind in CHOOSABLE],
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    digest = forms.BooleanField(
        label=_("One mail a day"),
        help_text=_("It comes when your night ends. Reminders and last warnings still come at once."),
        required=False,
    )


class DeviceForm(forms.Form):
    endpoint = forms.CharField(max_length=2000)
    public_key = forms.CharField(max_length=200)
    secret = forms.RegexField(r"^[\w-]{22}(==)?\Z")

    def clean_endpoint(self) -> str:
        endpoint: str = self.cleaned_data["endpoint"]
        if not push.is_push_service(endpoint):
            raise ValidationError(_("This browser uses a push service that the site does not send to."))
        return endpoint

    def clean_public_key(self) -> str:
        key: str = self.cleaned_data["public_key"]
        try:
            ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), base64.urlsafe_b64decode(key + "=="))
        except ValueError:
            raise ValidationError(_("The browser sent a key that cannot be used.")) from None
        return key
