import re
from collections.abc import Sequence
from tempfile import NamedTemporaryFile

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend
from django.utils import timezone


class FileBackend(BaseEmailBackend):
    """For a site with no mail server: a file for each mail, which any mail program opens."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        folder = settings.EMAIL_FILE_PATH
        folder.mkdir(exist_ok=True)
        for message in email_messages:
            content, to = message.message().as_bytes(), re.sub(r"[^A-Za-z0-9@.-]", "_", message.to[0])[:80]
            name = f"{timezone.now():%Y%m%d-%H%M%S}-{to}-"
            with NamedTemporaryFile(prefix=name, suffix=".eml", dir=folder, delete=False) as file:
                file.write(content)
        return len(email_messages)
