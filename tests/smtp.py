"""A real SMTP server on loopback that can ask for TLS and a login, and refuse at any stage."""

import ssl
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import SMTP, AuthResult
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.services import WAIT_SECONDS, MailServer

HANG_UP = "hang up"


def write_certificate(path):
    """Self-signed for 127.0.0.1, with its key in the same file."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=Test mail server")
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(certificate.public_bytes(pem) + secret)
    return path


class Session(SMTP):
    async def push(self, status):
        refusal = self.event_handler.answer("greeting") if status[:4] == "220 " else None
        await super().push(refusal or status)


class Listener(Controller):
    def factory(self):
        return Session(self.handler, hostname="mail.test", **self.SMTP_kwargs)


class ChoosyServer(MailServer):
    def __init__(self, encryption=None, certificate=None, login=None, without=()):
        super().__init__()
        self.refusals, self.login, self.options = {}, login, {}
        if encryption:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate)
            starttls = {"tls_context": context, "require_starttls": True}
            self.options = starttls if encryption == "starttls" else {"ssl_context": context}
        if login:
            self.options |= {
                "authenticator": self.authenticate,
                "auth_require_tls": encryption == "starttls",
                "auth_exclude_mechanism": without,
            }

    def start(self):
        self.controller = Listener(self, "127.0.0.1", self.port, ready_timeout=WAIT_SECONDS, **self.options)
        self.controller.start()

    def refuse(self, stage, answer, *users):
        """Mail to these users, or to everyone."""
        for address in [user.email for user in users] or [None]:
            self.refusals[stage, address] = answer

    def answer(self, stage, address=None):
        return self.refusals.get((stage, address)) or self.refusals.get((stage, None))

    def authenticate(self, server, session, envelope, mechanism, given):
        right = (given.login.decode(), given.password.decode()) == self.login
        return AuthResult(success=right, handled=False)

    async def handle_MAIL(self, server, session, envelope, address, options):  # noqa: N802 - aiosmtpd's name
        if self.login and not session.authenticated:
            return "530 5.7.0 Authentication required"
        envelope.mail_from = address
        return self.answer("MAIL") or "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        envelope.rcpt_tos.append(address)
        if self.answer("RCPT", address) == HANG_UP:
            server.transport.close()
        return self.answer("RCPT", address) or "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        refusal = self.answer("DATA", envelope.rcpt_tos[0])
        return refusal or await super().handle_DATA(server, session, envelope)
