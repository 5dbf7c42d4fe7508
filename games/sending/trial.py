"""The staff's test mail. It goes straight to the server, so that its answer can be shown."""

from django.conf import settings
from django.core.mail import EmailMessage
from django.utils.translation import gettext as _

from games.sending import bounces, delivery, mail, smtp_answers


def send(address: str) -> smtp_answers.Rejection | None:
    text = _("Staff at %(site)s sent this to test the site’s mail. It works.") % {"site": settings.SITE_URL}
    message = EmailMessage(_("A test mail from %(site)s") % {"site": settings.SITE_NAME}, text, to=[address])
    try:
        mail.send(message)
    except (OSError, ValueError) as error:
        return smtp_answers.read(error, message)
    bounces.passed(address)
    delivery.retry_failed_mail()
    return None
