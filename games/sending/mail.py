"""Notices as mail."""

from collections.abc import Sequence

from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage, EmailMultiAlternatives, get_connection
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from games.sending.items import Item, subject_of
from powergrid.web.links import absolute

UNSUBSCRIBE_SALT = "unsubscribe"


def compose(user: User, items: Sequence[Item]) -> EmailMessage:
    kinds = sorted({item.kind for item in items})
    token = signing.Signer(salt=UNSUBSCRIBE_SALT).sign_object([user.pk, kinds])
    unsubscribe = absolute(reverse("unsubscribe", args=[token]))
    headers = {
        "Auto-Submitted": "auto-generated",
        "List-Unsubscribe": f"<{unsubscribe}>",  # RFC 8058
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    context = {"items": items, "subject": subject_of(items), "unsubscribe": unsubscribe}
    with timezone.override(user.zone):
        text, html = (render_to_string(f"mail/notice.{kind}", context) for kind in ("txt", "html"))
    message = EmailMultiAlternatives(subject_of(items), text, to=[user.email], headers=headers)
    message.attach_alternative(html, "text/html")
    return message


def send(message: EmailMessage) -> None:
    get_connection(settings.EMAIL_DELIVERY_BACKEND).send_messages([message])
