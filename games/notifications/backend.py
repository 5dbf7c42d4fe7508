from collections.abc import Sequence

from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend

from games.notifications import outbox


class OutboxBackend(BaseEmailBackend):
    """Sends Django's own mail through the outbox, so that signing up works while the mail server is down."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        for message in email_messages:
            outbox.queue_letter(
                {"to": message.to, "subject": str(message.subject), "body": str(message.body)}
            )
        return len(email_messages)
