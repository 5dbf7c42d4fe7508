"""Django's SMTP backend, with logins that are not ASCII."""

import smtplib
from base64 import b64encode

from django.core.mail.backends.smtp import EmailBackend

GO_ON, SIGNED_IN = 334, 235


class Smtp(smtplib.SMTP):
    def login(self, user: str, password: str, *, initial_response_ok: bool = True) -> tuple[int, bytes]:
        """smtplib sends only ASCII, where RFC 4616 asks for UTF-8."""
        if (user + password).isascii():
            return super().login(user, password, initial_response_ok=initial_response_ok)
        self.ehlo_or_helo_if_needed()
        offered = self.esmtp_features.get("auth", "").upper().split()
        if "PLAIN" in offered:
            mechanism, replies = "PLAIN", [f"\0{user}\0{password}"]
        elif "LOGIN" in offered:
            mechanism, replies = "LOGIN", [user, password]
        else:
            raise smtplib.SMTPNotSupportedError("The server offers neither AUTH PLAIN nor AUTH LOGIN.")
        code, answer = self.docmd("AUTH", mechanism)
        while code == GO_ON and replies:
            code, answer = self.docmd(b64encode(replies.pop(0).encode()).decode())
        if code != SIGNED_IN:
            raise smtplib.SMTPAuthenticationError(code, answer)
        return code, answer


class SmtpOverTls(Smtp, smtplib.SMTP_SSL):
    pass


class SmtpBackend(EmailBackend):
    @property
    def connection_class(self) -> type[Smtp]:
        return SmtpOverTls if self.use_ssl else Smtp
