import pytest
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.pages import visit

FORM = "Email,Name,Who are you,Work\na@example.org,grid1,Ann Lee,ann@example.org\nb@example.org,grid2,Bob,"
SHOW, CONFIRM = "#columns button", ".deed.main"


@pytest.fixture
def upload(draft, organiser):
    def upload(text):
        page = visit(organiser, f"/admin/leagues/season/{draft.pk}/roster/")
        return page.press(CONFIRM, roster=SimpleUploadedFile("roster.csv", text.encode()))

    return upload


def invited(season):
    return list(season.entrants.values_list("roster_name", "email"))


def test_the_preview_names_its_columns_and_enters_by_those_chosen(draft, upload):
    page = upload(FORM)
    assert "Addresses are from column A (Email), and names from B (Name)." in page.text()
    assert "The first was taken, A (Email), and not D (Work)." in page.text()
    assert page.html.select_one("[name=name] [selected]").text == "B · Name · grid1"

    page = page.press(SHOW, name=2, address=3)
    assert "Row 3 has “b@example.org” outside the column of addresses" in page.text()
    assert not page.html.select(CONFIRM)
    page.client.post(page.response.wsgi_request.get_full_path())
    assert invited(draft) == []

    page = page.press(SHOW, skip="on")
    assert "Faulty rows left out: 1." in page.text()
    page.press(CONFIRM)
    assert invited(draft) == [("Ann Lee", "ann@example.org")]


@pytest.mark.slow
def test_headings_in_an_unknown_language_can_be_pointed_out(draft, upload):
    page = upload("Nazwisko;Imię;Adres\nLee;Ann;ann@example.org")
    assert "Row 1: “Adres” is not an email address." in page.text()
    page.press(SHOW, header=1, name=1, family=0).press(CONFIRM)
    assert invited(draft) == [("Ann Lee", "ann@example.org")]


@pytest.mark.parametrize(
    ("choice", "words"),
    [
        ({"name": 0}, "each column only once"),
        ({"address": 99}, "valid choice"),
        ({"header": "x"}, "valid choice"),
    ],
)
@pytest.mark.slow
def test_a_choice_that_cannot_be_is_refused(upload, choice, words):
    page = upload(FORM).press(SHOW, **choice)
    assert words in page.text()
    assert "expired" not in page.text()
    assert not page.html.select(CONFIRM)


def test_a_file_with_no_address_is_refused_at_once(upload):
    assert "Row 1 has no email address" in upload("Ann\nBob").html.select_one(".errorlist").text


@pytest.mark.slow
def test_an_old_preview_has_expired(draft, upload):
    page = upload(FORM)
    cache.clear()
    assert "expired" in page.press(CONFIRM).html.select_one(".panel").text
    assert invited(draft) == []
