import re
from datetime import UTC, datetime, timedelta
from random import Random

import pytest
from bs4 import BeautifulSoup
from django.core import mail
from django.urls import resolve
from django.utils import translation

from accounts.models import User
from games.actions import account_deletion
from games.clocks.words import span
from games.demo import scenes
from games.leagues.demo import create_league
from games.models import Game
from games.talk import chat
from games.templatetags.pages import when
from tests.games.conftest import sent  # noqa: F401
from tests.pages import Page, client_for, visit
from tests.tables import fresh, make_user, open_table, start_game


def get(client, path, language):
    return Page(client, client.get(path, follow=True, headers={"Accept-Language": language}))


@pytest.mark.parametrize(
    ("asked", "shown"),
    [
        ("de-AT,de;q=0.9", "de"),
        ("fr-CA", "fr"),
        ("ru", "ru"),
        ("zh-CN", "zh-hans"),
        ("ko-KR", "ko"),
        ("fi", "en"),
    ],
)
def test_the_language_follows_the_browser(db, asked, shown):
    assert get(client_for(None), "/", asked).html.html["lang"] == shown


def test_a_choice_comes_before_the_browser_until_it_is_taken_back(ann):
    page = visit(ann, "/leagues/").press(".languages [value=fr]")
    assert (page.text("h1"), page.text(".languages [value=en]")) == ("Ligues", "English")
    assert get(client_for(ann), "/leagues/", "de").text("h1") == "Ligues"
    get(page.client, "/accounts/preferences/", "de").press("main .primary", language="")
    assert get(page.client, "/leagues/", "de").text("h1") == "Ligen"


def test_a_visitor_can_choose_too_but_only_a_known_language(db):
    page = visit(None, "/leagues/").press(".languages [value=de]")
    assert get(page.client, "/leagues/", "fr").text("h1") == "Ligen"
    assert page.client.post("/accounts/language/", {"language": "xx"}).status_code == 400


def test_mail_follows_its_recipient(users, sent):  # noqa: F811
    get(client_for(users[0]), "/", "ru")
    User.objects.filter(pk=users[1].pk).update(language="ko", browser_language="de")
    with translation.override("fr"):
        start_game(users[:3], name="G")
    subjects = {each.to[0][:3]: each.subject for each in sent()}
    assert re.search("[а-я]", subjects["ann"]) and re.search("[가-힣]", subjects["bob"])
    assert subjects["cem"] == "G has started"


def test_account_mail_follows_its_recipient(ann):
    User.objects.filter(pk=ann.pk).update(language="ru")
    visit(None, "/accounts/password/reset/").press("main .primary", email=ann.email)
    assert re.search("[а-я]", mail.outbox[0].subject + mail.outbox[0].body)


def test_russian_has_three_plurals():
    with translation.override("ru"):
        assert [span(timedelta(days=days)) for days in (2, 5, 21)] == ["2 дня", "5 дней", "21 день"]


@pytest.mark.parametrize(
    ("language", "written"),
    [
        ("en", "5 Jan 2027"),
        ("de", "5. Januar 2027"),
        ("fr", "5 janvier 2027"),
        ("ru", "5 января 2027 г."),
        ("zh-hans", "2027年1月5日"),
        ("ko", "2027년 1월 5일"),
    ],
)
def test_dates_are_written_as_each_language_does(language, written):
    with translation.override(language):
        assert when(datetime(2027, 1, 5, tzinfo=UTC), "date") == written


@pytest.mark.parametrize(
    ("name", "text", "is_mentioned"),
    [
        ("Ёжик", "Привет, @ёжик!", True),
        ("Ёжик", "@ёжики", False),
        ("小明", "该你了@小明你好", True),
        ("小明", "＠小明，快点", True),
        ("민수", "@민수님 차례예요", True),
        ("ann", "@ann你好", True),
        ("ann", "mail@ann", False),
    ],
)
def test_mentions_work_in_every_script(db, name, text, is_mentioned):
    assert chat.mentions(text, make_user(name, email="x@example.org")) == is_mentioned


@pytest.mark.parametrize(
    ("name", "typed"), [("Ёжик", "ЁЖ"), ("Große", "GROSS"), ("小明", "明"), ("민수", "민")]
)
def test_staff_find_names_in_every_script(db, name, typed):
    make_user(name, email="x@example.org")
    admin = make_user("root", is_staff=True, is_superuser=True)
    assert visit(admin, "/admin/accounts/user/", q=typed).text(".field-username") == name


@pytest.mark.parametrize("language", ["de", "ko"])
def test_a_game_named_after_a_deleted_host_loses_the_name(ann, language):
    with translation.override(language):
        table = open_table(ann)
    account_deletion.delete_account(ann)
    assert "ann" in table.name and "ann" not in fresh(table).name


def pages_of_each_kind(client, language):
    """Follows the site's links, once for each route and each game's kind and phase."""
    seen, queue = set(), ["/", "/admin/"]
    phases = {game.code: (game.kind, game.phase) for game in Game.objects.all()}
    while queue:
        match = resolve(path := queue.pop().split("?")[0].split("#")[0])
        phase = phases.get(match.kwargs.get("code"))
        part = match.kwargs.get("name") if match.url_name == "sheet" else match.kwargs.get("kind")
        key = match.view_name, part, phase if match.url_name == "game" else phase and phase[0]
        if key not in seen and (response := get(client, path, language).response).status_code == 200:
            seen.add(key)
            if "html" in response["Content-Type"]:
                html = BeautifulSoup(response.content, "lxml")
                queue += [link["href"] for link in html.select("a[href^='/']:not([href^='/static'])")]
                yield path, html


@pytest.fixture
def sample(db):
    """The demo's first user, and the Latin words that users have typed."""
    users = list(scenes.create_users())
    scenes.create_games(users, Random(1))
    league = create_league(users, Random(1))
    typed = [
        *User.objects.values_list("username", "email"),
        *Game.objects.values_list("name", "messages__text", "players__alias"),
        *league.announcements.values_list("title", "text"),
        *league.seasons.values_list("rulings__reason"),
        (league.name, league.about, league.slug),
    ]
    return users[0], set(re.findall("[A-Za-z]+", str(typed)))


NAMES = {
    *("Powergrid", "Dunkelflaute", "EnBW", "iPhone", "martiansparlor", "com", "setmap"),
    *("Discord", "Slack", "OpenAPI"),
    *("API", "BOT", "URL", "CSV", "HTTPS", "JSON", "UTC", "xlsx", "Ctrl", "Shift"),
    *("English", "Deutsch", "Fran", "ais"),
    "Search",  # Django's admin leaves its icon's text untranslated
}
LONGER_NAMES = r"https?://\S+|boardgamers\.space|Incoming Webhooks|Retry-After"


@pytest.mark.slow
def test_no_page_has_english_left_in_it_or_a_decimal_comma_in_a_drawing(sample):
    user, typed = sample
    left, count = {}, 0
    for path, html in pages_of_each_kind(client_for(user), "ru"):
        count += 1
        for part in html.select("script, style, [name=time_zone], [translate=no], main [lang=en]"):
            part.decompose()
        labels = [tag.get(name, "") for tag in html.find_all() for name in ("aria-label", "title", "alt")]
        labels += [tag["data-confirm"] for tag in html.select("[data-confirm]")]
        text = re.sub(LONGER_NAMES, "", " ".join([html.get_text(" "), *labels]))
        numbers = [
            value
            for tag in html.find_all()
            for value in tag.attrs.values()
            if re.fullmatch(r"-?\d+,\d+", str(value))
        ]
        if found := set(re.findall("[A-Za-z]{3,}", text)) - typed - NAMES | set(numbers):
            left[path] = found
    assert count > 50
    assert not left, "\n".join(f"{path}: {found}" for path, found in left.items())
