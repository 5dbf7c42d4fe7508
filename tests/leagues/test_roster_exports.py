"""What forms, address books and mail programs export. The headings are written from memory of each."""

import pytest

from tests.leagues.test_roster import CLEAN, people, problems, read
from tests.needs import RECORDS_ABSENT, SHARED

SAMPLES = SHARED / "rosters"


def export(header, row):
    """`row` has fields for the whole name, its parts, a handle, and the first and a second address."""
    lines = [header]
    for number, (name, email) in enumerate(CLEAN):
        first, last = name.split()
        other = f"work{number}@example.org"
        lines.append(row.format(n=name, f=first, l=last, h=f"gridfan{number}", e=email, o=other))
    return "\r\n".join(lines)


EXPORTS = {
    "Google Forms": ("Timestamp,Email Address,Discord name,Your name", "1/1/2027 9:00,{e},{h},{n}"),
    "Google Forms, a long question": ("Username,Character name,Tell us your name", "{e},{h},{n}"),
    "Google Forms, a handle in brackets": ("Name (on Discord),Name (not your username),Email", "{h},{n},{e}"),
    "Google Forms de": ("Zeitstempel,E-Mail-Adresse,Discord-Name,Wie heißt du?", "1.1.2027,{e},{h},{n}"),
    "Google Forms de, in parts": ("Dein Vorname,Dein Nachname,Deine E-Mail", "{f},{l},{e}"),
    "Google Forms fr": ("Horodateur,Nom d'utilisateur,Votre nom,Votre prénom", "1/1/2027,{e},{l},{f}"),
    "Google Contacts, old": (
        "Name,Given Name,Family Name,E-mail 1 - Type,E-mail 1 - Value,E-mail 2 - Type,E-mail 2 - Value",
        "{n},{f},,* Home,{e},Work,{o}",
    ),
    "Google Contacts": (
        "First Name,Middle Name,Last Name,Phonetic First Name,Nickname,E-mail 1 - Label,E-mail 1 - Value",
        "{f},,{l},,{h},* Home,{e} ::: {o}",
    ),
    "Microsoft Forms": ("ID,Email,Name,Your name,Your email", "1,anonymous,anonymous,{n},{e}"),
    "Microsoft Forms de": ("ID;E-Mail;Name;Name2;E-Mail2", "1;anonym;;{n};{e}"),
    "Microsoft Forms fr": (
        "ID;Adresse de messagerie;Nom;Nom et prénom;Courriel",
        "1;anonyme;anonyme;{n};{e}",
    ),
    "Outlook": (
        "Title,First Name,Middle Name,Last Name,E-mail Address,E-mail Display Name,E-mail 2 Address",
        ",{f},,{l},{e},{n} ({e}),{o}",
    ),
    "Outlook fr": (
        "Prénom,Deuxième prénom,Nom,Adresse de messagerie,Adresse de messagerie 2",
        "{f},,{l},{e},{o}",
    ),
    "Outlook ru": ("Имя,Отчество,Фамилия,Адрес эл. почты,Адрес 2 эл. почты", "{f},,{l},{e},{o}"),
    "Outlook ko": ("이름,중간 이름,성,전자 메일 주소,전자 메일 2 주소", "{f},,{l},{e},{o}"),
    "Thunderbird": ("First Name,Last Name,Display Name,Primary Email,Secondary Email", ",,{n},{e},{o}"),
    "Thunderbird de": (
        "Vorname,Nachname,Anzeigename,Primäre E-Mail-Adresse,Sekundäre E-Mail-Adresse",
        ",,{n},{e},{o}",
    ),
    "Typeform": ("#,What's your name?,And your email?,Network ID", "x9f,{n},{e},77ab"),
    "Nextcloud": (
        "User ID,User display name,Timestamp,Your name,Email",
        ",Anonymous user,2027-01-01,{n},{e}",
    ),
    "Nextcloud de": ("Benutzer-ID,Anzeigename,Name,E-Mail", ",Anonymer Benutzer,{n},{e}"),
    "Framaforms": (
        "Tournoi\r\nDétails de la soumission\r\nSéquentiel\tAdresse IP\tNom d'utilisateur\tNom\tCourriel",
        "1\t192.0.2.1\t\t{n}\t{e}",
    ),
    "Yandex Forms": (
        "ID,Время создания,Имя в Telegram,Как вас зовут?,Ваша почта",
        "1,2027-01-01,{h},{n},{e}",
    ),
    "Naver": ("응답일시,디스코드 이름,성함을 입력해 주세요,이메일 주소", "2027.01.01,{h},{n},{e}"),
    "Tencent": ("编号,1.微信名字,2.您的姓名（必填）,3.您的邮箱", "1,{h},{n},{e}"),
    "the same for everyone": ("Name,Email,Player", "Guest,{e},{n}"),
    "a backup first": ("Name,Backup email,Email", "{n},{o},{e}"),
    "the second in front": ("E-mail 2 - Value,E-mail 1 - Value,Name", "{o},{e},{n}"),
    "no header": ("", "{n},{e},{o}"),
}


@pytest.mark.parametrize("source", EXPORTS)
def test_an_export_gives_whole_names_and_first_addresses(source):
    text = export(*EXPORTS[source])
    assert people(text) == CLEAN
    assert any("first was taken" in note for note in read(text).notes) == ("{o}" in EXPORTS[source][1])


def test_a_row_with_no_first_address_gives_its_second_and_says_so():
    text = "Name,Email,Email 2\nAnn Lee,ann@example.org,\nZoë Weiß,,zoe@example.org"
    assert people(text) == CLEAN
    assert read(text).notes == ["Row 3: the address was taken from column C (Email 2)."]


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee <ann@example.org>, Zoë Weiß <zoe@example.org>,\nCy <cy@example.org>",
        "Ann Lee <ann@example.org>, Zoë Weiß\r\n <zoe@example.org>, Cy <cy@example.org>\r\n",
        "To: Ann Lee <ann@example.org>, Zoë\n\tWeiß <zoe@example.org>\nCc: cy@example.org",
        'Ann Lee <ann@example.org>; "Zoë Weiß" <zoe@example.org>;\nAydin, Cy <cy@example.org>;',
    ],
)
def test_a_wrapped_to_field_gives_everyone(text):
    *named, (_name, last) = people(text)
    assert (named, last) == (CLEAN, "cy@example.org")


@pytest.mark.parametrize(("between", "taken"), [(",\n", "abcd"), ("\n", "ac")])
def test_bare_addresses_are_a_list_if_their_lines_run_on(between, taken):
    text = f"a@example.org, b@example.org{between}c@example.org, d@example.org"
    assert "".join(email[0] for _name, email in people(text)) == taken
    assert bool(read(text).notes) == (taken == "ac")


def test_someone_with_no_address_in_a_to_field_is_not_lost():
    assert problems("Ann <ann@example.org>, Bob, Cy <cy@example.org>,\nDee <dee@example.org>")


def test_vcards_give_their_names_and_first_addresses():
    text = (
        "BEGIN:VCARD\r\nVERSION:3.0\r\nN:Lee;Ann;;;\r\nFN:Ann\r\n  Lee\r\n"
        "item1.EMAIL;type=INTERNET;type=pref:ann@example.org\r\nEMAIL:work@example.org\r\nEND:VCARD\r\n"
        "BEGIN:VCARD\r\nVERSION:2.1\r\nN;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:Wei=C3=\r\n=9F;Zo=C3=AB;;;\r\n"
        "EMAIL;HOME:zoe@example.org\r\nEND:VCARD\r\n"
    )
    assert people(text) == people(text.replace("\n", "")) == CLEAN
    assert "no email address: “Bob”" in problems(f"{text}BEGIN:VCARD\nFN:Bob\nEND:VCARD")[0]


@pytest.mark.slow
@pytest.mark.skipif(not SAMPLES.is_dir(), reason=RECORDS_ABSENT)
@pytest.mark.parametrize(
    "name",
    [
        "google-contacts-second-address.csv",
        "google-forms-discord-first.csv",
        "ms-forms-anonymous-twice.csv",
        "to-field-wrapped.txt",
    ],
)
def test_the_sample_rosters(name):
    entries = [
        ("Ann Lee", "al77@example.org"),
        ("Bob Stone", "rocky@example.org"),
        ("Cem Aydin", "volt@example.org"),
    ]
    assert people((SAMPLES / name).read_bytes()) == entries
