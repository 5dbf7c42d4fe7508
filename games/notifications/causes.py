from django.db import models
from django.utils.translation import gettext_lazy as _


class Cause(models.TextChoices):
    """Why a notice was not sent, in words for the host. They name no address, since /healthz is public."""

    AWAY = "away", _("The mail server does not answer. Check the host, the port and the scheme in EMAIL_URL.")
    CERTIFICATE = (
        "certificate",
        _(
            "The mail server’s certificate is not trusted. Use the host name that it was issued for, "
            "renew it if it has expired, or name its authority’s file in SSL_CERT_FILE."
        ),
    )
    ENCRYPTION = (
        "encryption",
        _(
            "The site and the mail server do not agree on encryption. "
            "Port 587 usually needs smtp+tls:// in EMAIL_URL, and port 465 smtp+ssl://."
        ),
    )
    LOGIN = (
        "login",
        _("The site is not signed in to the mail server. Check the user, password and scheme in EMAIL_URL."),
    )
    UNWELCOME = "unwelcome", _("The mail server turns the site away. Ask whoever runs it.")
    SENDER = "sender", _("The site’s sender address is not accepted. Check POWERGRID_MAIL_FROM.")
    RELAY = (
        "relay",
        _("The mail server will not pass on the site’s mail. It may need a user and password in EMAIL_URL."),
    )
    BUSY = "busy", _("The mail server cannot take the mail at the moment.")
    BROKEN_OFF = "broken off", _("The mail server broke off in the middle of the mail.")
    TOO_LARGE = "too large", _("The mail server finds the mail too large.")
    NO_MAILBOX = "no mailbox", _("The recipient’s address does not exist, or takes no mail.")
    FULL_MAILBOX = "full mailbox", _("The recipient’s mailbox is full.")
    REFUSED = "refused", _("The mail server refuses the mail, and does not say whose fault that is.")
    FOLDER = "folder", _("The mail cannot be written to the data folder.")
    PUSH_SIGNATURE = (
        "push signature",
        _(
            "The push service does not accept the site’s signature. Either POWERGRID_MAIL_FROM is not an "
            "address at a public domain, or the device was added under another secret key."
        ),
    )
    PUSH_AWAY = "push away", _("The push service cannot take the push at the moment.")
    PUSH_REFUSED = "push refused", _("The push service refuses the push for good.")
    HOOK_AWAY = "hook away", _("The webhook’s server does not answer in time, or has a fault.")
    HOOK_CERTIFICATE = "hook certificate", _("The webhook’s server has no certificate that the site trusts.")
    HOOK_GONE = "hook gone", _("The webhook was deleted, or may no longer write in its channel.")
    HOOK_MOVED = "hook moved", _("The address leads on to another, and the site follows no redirects.")
    HOOK_LIMITED = (
        "hook limited",
        _("The webhook’s server has asked for a pause. Messages wait until it ends."),
    )
    HOOK_REFUSED = (
        "hook refused",
        _("The webhook’s server refuses the message. A forum in Discord needs ?thread_id= in the address."),
    )
    HOOK_UNLISTED = "hook unlisted", _("The site’s admin no longer lists the webhook’s host.")
    UNEXPECTED = "unexpected", _("The site could not write the notice. Its log says why.")
