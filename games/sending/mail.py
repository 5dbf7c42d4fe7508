"""Notices as mail."""

from collections.abc import Sequence
from smtplib import SMTPServerDisconnected

from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage, EmailMultiAlternatives, get_connection
from django.dispatch import Signal
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from games.notifications.models import Notice
from games.sending import bounces, smtp_answers
from games.sending.bundles import Bundle, bundle_for
from games.sending.unsent import Unsent
from powergrid.web.links import absolute

UNSUBSCRIBE_SALT = "unsubscribe"
letter_bounced = Signal()  # with `address`, for the leagues, which this package may not import


def deliver(notices: Sequence[Notice]) -> None:
    user = notices[0].user
    if user is None:
        message = EmailMessage(**notices[0].content)
    elif user.email and (bundle := bundle_for(user, notices, user.muted)):
        message = compose(user, bundle)
    else:
        return
    try:
        send(message)
    except (OSError, ValueError) as error:
        rejection = smtp_answers.read(error, message)
        dead = rejection.may_be_the_address and bounces.is_dead_after(message.to[0], rejection)
        # A mistyped address at sign-up or on a roster holds no clock, and must not wake the host.
        bounced = dead or (user is None and rejection.blame == smtp_answers.Blame.ADDRESS)
        if bounced and user is None and not notices[0].bounced:
            letter_bounced.send(Notice, address=message.to[0])
        raise Unsent(rejection.cause, rejection.answer, final=dead, bounced=bounced) from error
    bounces.passed(message.to[0])


def compose(user: User, bundle: Bundle) -> EmailMessage:
    kinds = sorted(bundle.counts)
    token = signing.Signer(salt=UNSUBSCRIBE_SALT).sign_object([user.pk, kinds])
    unsubscribe = absolute(reverse("unsubscribe", args=[token]))
    headers = {
        "Auto-Submitted": "auto-generated",
        "List-Unsubscribe": f"<{unsubscribe}>",  # RFC 8058
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    context = {"bundle": bundle, "unsubscribe": unsubscribe}
    with timezone.override(user.zone):
        text, html = (render_to_string(f"mail/notice.{kind}", context) for kind in ("txt", "html"))
    message = EmailMultiAlternatives(bundle.subject, text, to=[user.email], headers=headers)
    message.attach_alternative(html, "text/html")
    return message


def send(message: EmailMessage) -> None:
    with get_connection(settings.EMAIL_DELIVERY_BACKEND) as connection:
        try:
            connection.send_messages([message])
        except SMTPServerDisconnected as error:
            raise smtp_answers.BrokenOff(str(error)) from error
