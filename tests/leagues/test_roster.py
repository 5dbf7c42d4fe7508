import io
import json
import re
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from django.core.management import CommandError, call_command
from openpyxl import Workbook

from games.leagues.roster import MAX_BYTES, MAX_ROWS, BadRoster, Person, read_roster

CLEAN = [("Ann Lee", "ann@example.org"), ("Zoë Weiß", "zoe@example.org")]
ANN, ZOE = (",".join(person) for person in CLEAN)


def read(content):
    return read_roster(content.encode() if isinstance(content, str) else content)


def people(content):
    return [(person.name, person.email) for person in read(content).people]


def problems(content):
    with pytest.raises(BadRoster) as refusal:
        read(content)
    return refusal.value.problems


def workbook(*sheets):
    book = Workbook()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet() if number else book.active
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def zipped(parts, like=None):
    if like:
        with ZipFile(io.BytesIO(like)) as archive:
            parts = {name: archive.read(name) for name in archive.namelist()} | parts
    with ZipFile(file := io.BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        *(
            f"Name,Email\n{ANN}\n{ZOE}\n".replace(",", mark)
            for mark in [",", ";", "\t", "|", ", ", "   ", "，"]
        ),
        *(f"Name,Email\n{ANN}\n{ZOE}".replace("\n", end) for end in ["\r\n", "\r", "\r\r\n", "\n,\n \n"]),
        *(
            f"{header}\n{ANN}\n{ZOE}"
            for header in [
                " FULL_NAME , e-mail address ",
                "Spieler,E-Mail-Adresse",
                "Nom,Adresse électronique",
                "ФИО,Эл. почта",
                "姓名,电子邮箱",
                "이름,이메일 주소",
                "What is your name?,Your email (required)",
                "Who,Email",
                "Name,Contact",
                "Spring league 2027",
                "Email list\n\nName,Email",
                "Ask boss@example.org about this\nName,Email",
                "# exported today",
                "Name,Email\n-----,-----",
            ]
        ),
        f"{ANN}\n{ZOE}",
        f"```\n{ANN}\0\n{ZOE}\nTotal,2\n```",
        f"sep=~\nName~Email\n{ANN}\n{ZOE}".replace(",", "~"),
        *(f"{line}Name,Email\n{ANN}\n{ZOE}" for line in ["sep=\n", "sep=\r\n", '"sep="\r\n', "sep=\r\r\n"]),
        f"Name,Email\n{ANN}\nName,Email\n{ZOE}\n{ANN.upper()}",
        "ann@example.org,Ann Lee\nzoe@example.org,Zoë Weiß",
        "1,Berlin,Ann Lee,ann@example.org\n2,Paris,Zoë Weiß,zoe@example.org\n3,,,",
        "Ann,Lee,ann@example.org\nZoë,Weiß,zoe@example.org",
        "Team name,Email,Name\nRed,ann@example.org,Ann Lee\nBlue,zoe@example.org,Zoë Weiß",
        "Surname,First name,Mail\nLee,Ann,ann@example.org\nWeiß,Zoë,zoe@example.org",
        "Name;Vorname;Mail\nLee;Ann;ann@example.org\nWeiß;Zoë;zoe@example.org",
        "Имя;Фамилия;Почта\nAnn;Lee;ann@example.org\nZoë;Weiß;zoe@example.org",
        f"Name,Email,Backup email\n{ANN},other@example.org\n{ZOE},",
        f'Name,Email,Notes\n{ANN},"two\nlines; a|b"\n{ZOE},ask boss@example.org',
        'Ann Lee <ann@example.org>,\n"Zoë Weiß" <ZOE@example.org>',
        "Ann Lee (ann@example.org)\nZoë Weiß (zoe@example.org)",
        "Ann Lee <ann@example.org>; Zoë Weiß <zoe@example.org>",
        "Ann Lee,mailto:ann@example.org?subject=Hi\nZoë Weiß,MAILTO:zoe%40example.org",
        '"Ann\n Lee",\u200bann@example.org\xa0\nZoe\u0308\xa0Weiß,zoe＠example.org',
    ],
)
def test_ordinary_variations_give_the_clean_result(text):
    assert people(text) == CLEAN


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        *((encoding, "Zoë 王") for encoding in ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]),
        *(
            (encoding, name)
            for encoding in ["cp1252", "mac_roman"]
            for name in ["Björn Köhler", "Émile Noël", "Seán O’Brien", "Chloé"]
        ),
        ("cp1250", "Michał Dąbrowski"),
        ("cp1250", "Jiří Dvořák"),
        ("cp1252", "Chloé Lefèvre"),
        ("shift_jis", "さとう"),
        ("gbk", "张敏"),
        ("cp1251", "Пётр Ильин"),
        ("gbk", "李娜"),
        ("gbk", "欧阳明"),
        ("cp949", "김민준"),
        ("cp949", "민준"),
    ],
)
def test_one_name_is_enough_to_tell_the_encoding(encoding, name):
    roster = read(f"Name,Email\n{ANN}\n{name},b@example.org\n".encode(encoding))
    assert roster.people[1] == Person(3, name, "b@example.org")
    assert bool(roster.notes) != encoding.startswith("utf")


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("a@example.org", ""),
        ("Email\na@example.org", ""),
        ("Town,Email\nParis,a@example.org", ""),
        ("Lee, Ann <a@example.org>", "Lee, Ann"),
        ("Lee, Ann;a@example.org", "Lee, Ann"),
        ("姓,名,邮箱\n王,伟,a@example.org", "王伟"),
        ("=SUM(A1),a@example.org", "=SUM(A1)"),
        ("a@example.org,\na@example.org,Ann", "Ann"),
        ("x" * 150 + ",a@example.org", "x" * 100),
    ],
)
def test_names(text, name):
    assert people(text) == [(name, "a@example.org")]


def test_whatever_is_left_out_is_noted():
    roster = read(f"Spring\nName,Email\n{ANN}\n\n{ANN}\nBob,ann@example.org")
    assert roster.people == [Person(3, *CLEAN[0])]
    assert roster.notes == [
        "Row 1 was left out as a title or remark: “Spring”.",
        "Row 5 was left out: it repeats ann@example.org from row 3.",
        "Row 6 was left out: Bob has the same address as row 3, ann@example.org.",
    ]


@pytest.mark.parametrize(
    "line",
    [
        "Bob",
        "Bob,",
        "Bob Mail,",
        "Player,",
        "Bob,no email",
        "Bob Mail,bob(at)example",
        "Bob,bob.example.org",
        "Bob,bob.mail.com",
        "Bob,bob@example",
        "Bob,bob@localhost",
        "Bob,bob stone@example.org",
        "Bob,bob@example,org",
        "Bob,bob@example.org; b@example.org",
        "Stone, Bob,bob@example.org",
        '"Bob,bob@example.org',
    ],
)
@pytest.mark.parametrize(("above", "row"), [("", 1), (f"{ANN}\n\n", 3)])
def test_a_faulty_row_is_named_and_never_skipped(line, above, row):
    [problem] = problems(f"{above}{line}\n{ZOE}\nCy,cy@example.org\n")
    assert problem.startswith(f"Row {row}")


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "lists nobody"),
        ("Name,Email\n", "lists nobody"),
        ("Ann\nBob", "Row 1 has no email address"),
        (f"Name,Email\nBob Mail,\n{ANN}", "Row 2 has no email address"),
        (f"{ANN}\nName,Email\n{ZOE}", "Row 1 has an address"),
        ("Email,Name\nann@example.org,Lee, Ann", "Row 2 has more cells"),
        (f'Name,Email,Notes\n{ANN},"open\n{ZOE},', "Row 2 runs on"),
        (f"{ZOE}\n".encode() + f"{ZOE}\n".encode("cp1252"), "Row 2 has letters"),
        (b"%PDF-1.7", "kind of file"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "xls file"),
        (b"PK\x03\x04 cut off", "damaged"),
        pytest.param(zipped({"mimetype": "application/vnd.oasis.opendocument"}), "kind of file", id="ods"),
        pytest.param(ANN + ",x" * 300, "Row 1 has too many columns", id="wide"),
        pytest.param(f'{ANN}\n"' + "x" * 200_000, "Row 2 is too long", id="long"),
        pytest.param(b"x" * (MAX_BYTES + 1), "larger than 2 MB", id="large"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(content, words):
    assert words in problems(content)[0]


def test_messages_are_capped():
    found = problems(f"{ANN}\n" + "Bob,none\n" * 50)
    assert (len(found), found[-1]) == (21, "There are 30 more messages.")


def test_the_limit_counts_people():
    text = "Email\n" + "".join(f"p{number}@example.org\n" for number in range(MAX_ROWS))
    assert problems(text + "p0@example.org\nq@example.org")[0].startswith(
        "Row 5003: a roster holds at most 5000 people"
    )


def test_a_workbook_gives_its_first_visible_sheet_with_addresses():
    other = [["other@example.org"]]
    rows = [["League"], [], [None, "Email", "Name"], *([7, email, name] for name, email in CLEAN)]
    book = workbook([["Read me"]], other, rows, other)
    book.worksheets[1].sheet_state = "hidden"
    book.worksheets[2].merge_cells("A1:C1")
    roster = read(saved(book))
    assert roster.people == [Person(4, *CLEAN[0]), Person(5, *CLEAN[1])]
    assert "“Sheet3” also has addresses" in roster.notes[0]


def test_excel_s_escapes_are_read_as_the_characters():
    rows = [["Name", "Email_x000D_"], ["Ann_x000D_\nLee _xD83D__xDE00_", "ann@example.org_x000D_"]]
    assert people(saved(workbook(rows))) == [("Ann Lee 😀", "ann@example.org")]


def test_a_strict_open_xml_workbook_is_read():
    with ZipFile(io.BytesIO(saved(workbook(CLEAN)))) as archive:
        parts = {
            name: re.sub(
                rb"schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006",
                rb"purl.oclc.org/ooxml/\1",
                archive.read(name),
            ).replace(b"<workbook ", b'<workbook conformance="strict" ')
            for name in archive.namelist()
        }
    assert b"purl.oclc.org" in parts["xl/worksheets/sheet1.xml"]
    assert people(zipped(parts)) == CLEAN


def test_a_link_in_a_workbook_gives_the_address():
    book = workbook([[name] for name, _ in CLEAN])
    for row, (_, email) in enumerate(CLEAN, 1):
        book.active.cell(row, 1).hyperlink = f"mailto:{email}"
    assert people(saved(book)) == CLEAN


def test_a_sheet_with_a_far_cell_in_every_row_is_too_large():
    book = workbook(CLEAN)
    for row in range(3, 400):
        book.active.cell(row, 16_384).number_format = "0.00"
    assert "too large" in problems(saved(book))[0]


def test_a_cell_in_the_far_corner_is_refused_without_filling_the_sheet():
    book = workbook(CLEAN)
    book.active["XFD3"] = "x"
    assert "Row 3 has too many columns" in problems(saved(book))[0]


@pytest.mark.parametrize(
    ("part", "piece", "times", "words"),
    [
        ("xl/worksheets/sheet1.xml", " ", 21 * 1024**2, "too large"),
        ("xl/worksheets/sheet1.xml", "<c/>", 400_000, "too large"),
        ("xl/worksheets/sheet1.xml", "<row/>", 60_000, "too large"),
        ("xl/worksheets/sheet1.xml", '<!DOCTYPE x [<!ENTITY a "b">]><x>&a;</x>', 1, "damaged"),
    ],
)
def test_a_workbook_that_would_swell_is_refused(part, piece, times, words):
    assert words in problems(zipped({part: piece * times}, like=saved(workbook(CLEAN))))[0]


def test_the_command_prints_people_as_json_and_notes_apart(tmp_path, capsys):
    (file := tmp_path / "roster.xlsx").write_text(f"{ANN}\n{ANN}\n{ZOE}", encoding="utf-8")
    call_command("roster", file)
    printed = capsys.readouterr()
    assert json.loads(printed.out) == [{"name": name, "email": email} for name, email in CLEAN]
    assert "Row 2 was left out" in printed.err
    assert "Addresses are from column B, and names from A." in printed.err


def test_the_command_takes_a_choice_of_columns(tmp_path, capsys):
    options = "--header 1 --address d --name B --name A --skip-faulty"
    (file := tmp_path / "roster.csv").write_text("Kto,Co,A,B\nLee,Ann,a@example.org,ann@example.org\nBob,,,")
    call_command("roster", file, *options.split())
    printed = capsys.readouterr()
    assert json.loads(printed.out) == [{"name": "Ann Lee", "email": "ann@example.org"}]
    assert "Faulty rows left out: 1." in printed.err
    with pytest.raises(CommandError, match="'2' is no column"):
        call_command("roster", file, "--address", "2")


def test_the_command_fails_on_a_bad_or_absent_file(tmp_path):
    with pytest.raises(CommandError, match="cannot be read"):
        call_command("roster", file := tmp_path / "roster.csv")
    file.write_text(f"{ANN}\nBob,")
    with pytest.raises(CommandError, match="Row 2 has no email address"):
        call_command("roster", file)
