"""What people write above their columns."""

import re
import unicodedata
from enum import Enum, auto


class Heading(Enum):
    EMAIL = auto()
    SOME_EMAIL = auto()  # "Your email", but also "Backup email"
    FULL_NAME = auto()
    NAME = auto()  # the whole name, unless another column has a part of it: "Name" beside "Vorname"
    FIRST_NAME = auto()
    LAST_NAME = auto()
    PLAYER = auto()
    NICKNAME = auto()
    SOME_NAME = auto()


def _plain(text: str) -> str:
    """Only the letters, without case or accents."""
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKD", text.casefold())))


SPELLINGS = {
    Heading.EMAIL: """email emails mail emailaddress emailaddresses mailaddress emailadresse mailadresse
        courriel mél adresseemail adressemail adresseélectronique adressecourriel correo correoelectrónico
        почта элпочта электроннаяпочта адресэлектроннойпочты емейл имейл
        邮箱 电子邮箱 邮件 电子邮件 邮箱地址 电子邮件地址 郵箱 電子郵件 이메일 메일 이메일주소 전자우편""",
    Heading.FULL_NAME: """fullname displayname realname playername vollständigername vorundnachname
        spielername nomcomplet nometprénom prénometnom nomprénom nomdujoueur фио полноеимя имяифамилия
        фамилияимя фамилияиимя имяигрока 姓名 全名 성명""",
    Heading.NAME: "name names namen nom noms nombre nome naam имя 名字 名称 이름",
    Heading.FIRST_NAME: "first firstname fname givenname forename vorname prénom 名",
    Heading.LAST_NAME: """last lastname lname surname familyname nachname familienname nomdefamille
        apellido apellidos фамилия 姓 姓氏 성""",
    Heading.PLAYER: """player players participant entrant member person spieler spielerin teilnehmer mitglied
        joueur joueurs membre игрок участник 玩家 选手 参赛者 선수 참가자 플레이어""",
    Heading.NICKNAME: """nickname nick username user handle spitzname benutzername pseudo
        ник 昵称 用户名 닉네임""",
}
KNOWN = {_plain(word): kind for kind, words in SPELLINGS.items() for word in words.split()}
MENTIONS_EMAIL = re.compile(r"(?:\b|_)e?-?mail|email|courriel|почт|邮箱|邮件|메일", re.I)
NO_ADDRESS = re.compile(r"\w\.\w\w|\b(?:no|keine?|sans|pas|нет|unknown|missing)\b", re.I)  # `ann.mail.com`
MENTIONS_NAME = re.compile(r"(?:\b|_)(?:name|nom|имя)\b|姓名|이름", re.I)
NOT_A_PERSON = re.compile(r"team|club|group|division|league|game|company|file|équipe|verein|команд|팀", re.I)
TOTAL = re.compile(r"(?:total|sum|count|summe|gesamt|итого|всего|合计|总计|합계)[\W\d]*", re.I)
TITLE = re.compile(
    r"\b(?:20\d\d|league|roster|season|players|list|sign-?ups?|export(?:ed)?|report|ligue|liste|joueurs)\b"
    r"|liga\b|saison|teilnehmer|\bлига\b|сезон|список|联赛|名单|赛季|리그|명단|시즌",
    re.I,
)


def heading(cell: str) -> Heading | None:
    if "@" in cell or len(cell) > 100:
        return None
    if known := KNOWN.get(_plain(re.sub(r"\(.*\)", "", cell))):
        return known
    if MENTIONS_EMAIL.search(cell) and not NO_ADDRESS.search(cell):
        return Heading.SOME_EMAIL
    if MENTIONS_NAME.search(cell) and not NOT_A_PERSON.search(cell):
        plain = _plain(cell)
        parts = {KNOWN[word] for word in ("firstname", "lastname") if word in plain}
        return parts.pop() if len(parts) == 1 and "first and" not in cell.lower() else Heading.SOME_NAME
    return None
