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
        adressedemessagerie
        courriel mél adresseemail adressemail adresseélectronique adressecourriel correo correoelectrónico
        почта элпочта электроннаяпочта адресэлектроннойпочты емейл имейл
        邮箱 电子邮箱 邮件 电子邮件 邮箱地址 电子邮件地址 郵箱 電子郵件 이메일 메일 이메일주소 전자우편""",
    Heading.FULL_NAME: """fullname displayname realname playername vollständigername vorundnachname
        spielername nomcomplet nometprénom prénometnom nomprénom nomdujoueur фио полноеимя имяифамилия
        anzeigename nomàafficher отображаемоеимя 显示名称 표시이름 성함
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
# What a form puts around a question: its number, a remark in brackets, and "your".
TRIMMINGS = re.compile(
    r"[(（].*[)）]|^\W*Q\d+|[您你]的"
    r"|\b(?:what(?: is|.s)|your|deine?|ihre?|votre|vos|ton|ваш[аеи]?|тво[яеёй])\b",
    re.I,
)
MENTIONS_EMAIL = re.compile(r"(?:\b|_)e?-?mail|email|courriel|électronique|почт|邮箱|邮件|메일", re.I)
SPARE_EMAIL = re.compile(
    r"backup|second|altern|other|parent|zweit|weitere|autre|дополн|запасн|备用|보조", re.I
)
NO_ADDRESS = re.compile(r"\w\.\w\w|\b(?:no|keine?|sans|pas|нет|unknown|missing)\b", re.I)  # `ann.mail.com`
MENTIONS_NAME = re.compile(
    r"(?:\b|_)(?:name|nom|имя|фио)\b|wie hei(?:ß|ss)|appel(?:ez|les)|зовут|姓名|名字|이름|성명|성함", re.I
)
HANDLE = re.compile(
    r"discord|bgg|geek|steam|telegram|forum|user|nick|screen|account|login|online|benutzer|utilisateur"
    r"|пользовател|用户|微信|사용자|디스코드",
    re.I,
)
REAL = re.compile(r"\b(?:real|full|not|nicht|pas)\b", re.I)  # "Your name (not your Discord name)"
NOT_THE_NAME = re.compile(r"middle|additional|maiden|phonetic|yomi|prefix|suffix|organi[sz]ation|중간", re.I)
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
    if known := KNOWN.get(_plain(TRIMMINGS.sub("", cell))):
        return Heading.NICKNAME if known == Heading.NAME and _asks_for_handle(cell) else known
    if MENTIONS_EMAIL.search(cell) and not NO_ADDRESS.search(cell):
        return Heading.SOME_EMAIL
    if MENTIONS_NAME.search(cell) and not NOT_A_PERSON.search(cell) and not NOT_THE_NAME.search(cell):
        if _asks_for_handle(cell):
            return Heading.NICKNAME
        plain = _plain(cell)
        parts = {KNOWN[word] for word in ("firstname", "lastname") if word in plain}
        return parts.pop() if len(parts) == 1 and "first and" not in cell.lower() else Heading.SOME_NAME
    return None


def _asks_for_handle(cell: str) -> bool:
    return bool(HANDLE.search(cell)) and not REAL.search(cell)
