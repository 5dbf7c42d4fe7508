"""What one failed mail says about whose fault it is, by RFC 5321 and the enhanced codes of RFC 3463."""

import re
import smtplib
import ssl
from dataclasses import dataclass
from enum import Enum, auto

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.message import sanitize_address

from games.notifications.causes import Cause
from games.sending.unsent import tidy

CLOSING, SIGN_IN_FIRST, TOO_MUCH = 421, 530, 552
ENHANCED_CODE = re.compile(r"\s*#?([45])\.(\d{1,3}\.\d{1,3})\b")
ADDRESS = re.compile(r"\S*@\S*")


class BrokenOff(smtplib.SMTPServerDisconnected):
    """The connection ended after it had been opened, perhaps while the server checked the recipient."""


class Blame(Enum):
    SITE = auto()
    ADDRESS = auto()
    UNCLEAR = auto()


@dataclass(frozen=True)
class Rejection:
    cause: Cause
    answer: str
    blame: Blame = Blame.SITE
    permanent: bool = False
    may_be_the_address: bool = False  # never, before the server has heard the address


# Patterns for an enhanced code without its class, and for an answer's words. The first that fits decides.
# Many servers put off their verdict on the sender until RCPT, and use 5.7.1 for anything.
SIGNS = [
    (Blame.SITE, Cause.SENDER, r"1\.[78]|7\.27", r"sender (address|verif|domain)|from address"),
    (Blame.ADDRESS, Cause.NO_MAILBOX, r"1\.([1236]|10)|2\.1", None),
    (Blame.ADDRESS, Cause.FULL_MAILBOX, r"2\.2", r"mailbox (is )?full"),
    (Blame.SITE, Cause.TOO_LARGE, r"3\.4", None),
    (Blame.SITE, Cause.ENCRYPTION, r"7\.1[01]", r"starttls"),
    (Blame.ADDRESS, Cause.NO_MAILBOX, None, r"(no such|unknown) (user|mailbox|recipient)|user unknown"),
    (Blame.SITE, Cause.RELAY, None, r"relay|rcpthosts"),
    (Blame.SITE, Cause.LOGIN, r"7\.[89]", r"authenticat"),
    (Blame.SITE, Cause.UNWELCOME, r"7\.25", r"client host|helo command"),
    (Blame.SITE, Cause.BUSY, r"3\.[125]|4\.5", r"(sending|rate) (limit|quota)"),
]


def read(error: Exception, message: EmailMessage) -> Rejection:
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return _of_the_mail(*next(iter(error.recipients.values())), at_rcpt=True)
    if isinstance(error, smtplib.SMTPDataError):
        return _of_the_mail(error.smtp_code, error.smtp_error, at_rcpt=False)
    if isinstance(error, smtplib.SMTPResponseException):
        return _of_the_session(error)
    answer = tidy(str(error) or type(error).__name__)
    if isinstance(error, OSError):  # before ValueError, since a certificate's error is both
        return Rejection(_of_the_connection(error), answer, may_be_the_address=isinstance(error, BrokenOff))
    if not _is_writable(message.from_email):
        return Rejection(Cause.SENDER, answer)
    if not _is_writable(message.to[0]):
        return Rejection(Cause.NO_MAILBOX, answer, Blame.ADDRESS, permanent=True, may_be_the_address=True)
    return Rejection(Cause.UNEXPECTED, answer)


def _of_the_mail(code: int, words: bytes | str, *, at_rcpt: bool) -> Rejection:
    text = _text(words)
    enhanced = ENHANCED_CODE.match(text)
    # RFC 5321, 4.5.3.1.10: at RCPT, 552 is an old way of saying 452.
    permanent = code >= 500 and not (at_rcpt and code == TOO_MUCH) and not (enhanced and enhanced[1] == "4")
    if code == CLOSING:
        blame, cause = Blame.SITE, Cause.BUSY
    elif sign := _sign(text):
        blame, cause = sign
    elif code == SIGN_IN_FIRST:
        blame, cause = Blame.SITE, Cause.LOGIN
    else:
        blame, cause = Blame.UNCLEAR, Cause.REFUSED if permanent else Cause.BUSY
    permanent = permanent and cause != Cause.FULL_MAILBOX  # its owner can empty it
    return Rejection(cause, tidy(f"{code} {text}"), blame, permanent, may_be_the_address=True)


def _of_the_session(error: smtplib.SMTPResponseException) -> Rejection:
    """A rejection of the greeting, of STARTTLS, of the login or of MAIL."""
    code, text = error.smtp_code, _text(error.smtp_error)
    sign = _sign(text)
    if 400 <= code < 500:
        cause = Cause.BUSY
    elif sign and sign[0] == Blame.SITE:
        cause = sign[1]
    elif isinstance(error, smtplib.SMTPAuthenticationError) or code == SIGN_IN_FIRST:
        cause = Cause.LOGIN
    elif isinstance(error, smtplib.SMTPSenderRefused):
        cause = Cause.TOO_LARGE if code == TOO_MUCH else Cause.SENDER
    else:
        cause = Cause.UNWELCOME
    return Rejection(cause, tidy(f"{code} {text}"))


def _of_the_connection(error: OSError) -> Cause:
    if isinstance(error, ssl.SSLCertVerificationError):
        return Cause.CERTIFICATE
    if isinstance(error, ssl.SSLError):
        return Cause.ENCRYPTION
    if isinstance(error, BrokenOff):
        return Cause.BROKEN_OFF
    if isinstance(error, smtplib.SMTPException) and not isinstance(error, smtplib.SMTPServerDisconnected):
        return Cause.ENCRYPTION if "STARTTLS" in str(error) else Cause.LOGIN  # the server does not offer it
    return Cause.FOLDER if writes_files() else Cause.AWAY


def writes_files() -> bool:
    return bool(settings.EMAIL_DELIVERY_BACKEND == "games.sending.files.FileBackend")


def _sign(text: str) -> tuple[Blame, Cause] | None:
    enhanced = ENHANCED_CODE.match(text)
    words = ADDRESS.sub("", text).lower()  # relay@example.org is no word of the server's
    for blame, cause, codes, phrases in SIGNS:
        if (codes and enhanced and re.fullmatch(codes, enhanced[2])) or (
            phrases and re.search(phrases, words)
        ):
            return blame, cause
    return None


def _text(words: bytes | str) -> str:
    return words.decode(errors="replace") if isinstance(words, bytes) else words


def _is_writable(address: str) -> bool:
    try:
        sanitize_address(address, settings.DEFAULT_CHARSET)
    except ValueError:
        return False
    return True
