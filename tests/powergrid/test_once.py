"""A form that is sent twice acts once, and both posts lead to the same place."""

from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from datetime import timedelta
from threading import Barrier

import pytest
from django.contrib.auth.models import Group
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client

from accounts.models import Holiday, User
from games.actions import seats, talking
from games.engines.record import write_record
from games.history import records
from games.leagues.models import Announcement, League
from games.models import Game, Player
from games.notifications.models import Notice
from games.talk.models import Message, Report
from tests.pages import Page, visit
from tests.tables import PASSWORD, fresh, make_user, open_table, play_on, seat, skip_to, start_game


def ended(ann, bob):
    game = play_on(start_game([ann, bob]), until=lambda game: game.move_count >= 2)
    for number in (0, 1):
        seats.vote_to_end(seat(game, number), vote=True)
    return fresh(game)


def record_of(game):
    return SimpleUploadedFile("game.json", write_record(records.record_of(game)))


def chat(ann, bob):
    game = start_game([ann, bob])
    talking.say(seat(game, 1), "Hello")
    return f"{game.get_absolute_url()}chat/"


def forms(ann, bob):
    """By name: who presses which button where, with which entries, and what there is then one more of."""
    over, talk = skip_to(start_game([ann, bob])), chat(ann, bob)
    boss = make_user("boss", is_staff=True, is_superuser=True)
    league, day = League.objects.create(name="Winter", slug="winter"), ann.today + timedelta(days=3)
    news = {"league": league.pk, "title": "News", "text": "Soon"}
    return {
        "new table": (ann, "/games/new/", ".primary[name=create]", {}, Game),
        "practice": (ann, "/", "[action$='practice/'] button", {}, Game),
        "guided game": (ann, "/rules/", "[action$='guided/'] button", {}, Game),
        "rematch": (ann, over, "#rematch", {}, Game),
        "play on": (ann, f"{over.get_absolute_url()}replay/?at=1", "#play-on button", {}, Game),
        "import": (ann, "/history/upload/", "main .primary", {"record": record_of(over)}, Game),
        "bot": (ann, open_table(ann, seats=5), "#add-easy", {}, Player),
        "chat": (ann, talk, "#say button", {"text": "Hi"}, Message),
        "report": (ann, talk, "[name=report]", {}, Report),
        "holiday": (
            ann,
            "/accounts/holidays/",
            "main .primary",
            {"first_day": day, "last_day": day},
            Holiday,
        ),
        "announcement": (boss, "/admin/leagues/announcement/add/", "[name=_save]", news, Announcement),
        "group": (boss, "/admin/auth/group/add/", "[name=_save]", {"name": "Stewards"}, Group),
        "password reset": (None, "/accounts/password/reset/", "main .button", {"email": ann.email}, Notice),
    }


def press_twice_at_once(page, button, entered):
    together = Barrier(2)

    def press(entries):
        client = Client()
        client.cookies = deepcopy(page.client.cookies)
        together.wait()
        try:
            return Page(client, page.response).press(button, **entries)
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(press, [deepcopy(entered), deepcopy(entered)]))


@pytest.mark.django_db(transaction=True)
def test_each_form_sent_twice_at_once_makes_one_thing_and_both_posts_land_alike(settings):
    settings.EMAIL_BACKEND = "games.notifications.backend.OutboxBackend"
    for name, (user, where, button, entered, model) in forms(make_user("ann"), make_user("bob")).items():
        page, before = visit(user, where), model.objects.count()
        first, second = press_twice_at_once(page, button, entered)
        assert model.objects.count() == before + 1, name
        assert first.response.redirect_chain == second.response.redirect_chain != [], name
        assert first.text("main > .note, .messagelist") == second.text("main > .note, .messagelist"), name


def test_the_second_click_shows_the_message_once_whether_or_not_the_first_answer_arrived(ann):
    page = visit(ann, "/accounts/notifications/")
    form = page.entries(page.html.select_one("main form"))
    for first_arrived in (True, True, False):
        if not first_arrived:
            del page.client.cookies["messages"]
        page.client.post("/accounts/notifications/", form)
        assert page.client.cookies["messages"].value
    page.client.post("/accounts/notifications/", form)
    assert Page(page.client, page.client.get("/")).text("main > .note") == "Your preferences are saved."


def test_a_fresh_page_other_entries_or_a_later_time_act_again(ann):
    page = visit(ann, "/games/new/")
    for each, name in ((page, "One"), (page, "One"), (page, "Two"), (visit(ann, "/games/new/"), "One")):
        each.press(".primary[name=create]", name=name)
    assert Game.objects.count() == 3
    cache.clear()
    page.press(".primary[name=create]", name="One")
    assert Game.objects.count() == 4


def test_another_file_in_the_same_form_is_imported_too(ann, bob):
    page = visit(ann, "/history/upload/")
    for game in (ended(ann, bob), ended(bob, ann)):
        page.press("main .primary", record=record_of(game))
    assert Game.objects.filter(imported=True).count() == 2


def test_a_program_may_send_the_same_post_twice(ann):
    client = visit(ann, "/").client
    for _twice in range(2):
        client.post("/games/practice/", {"csrfmiddlewaretoken": client.cookies["csrftoken"].value})
    assert Game.objects.count() == 2


@pytest.mark.parametrize("htmx", [False, True])
def test_a_refused_form_can_be_sent_again_and_then_acts_once(ann, bob, monkeypatch, htmx):
    page = visit(ann, chat(ann, bob))
    with monkeypatch.context() as patch:
        patch.setattr(talking, "MESSAGES_PER_MINUTE", 0)
        assert "Wait a moment" in page.press("#say button", htmx, text="Hi").text()
    answers = [page.press("#say button", htmx, text="Hi").status for _twice in range(2)]
    assert (answers, ann.messages.count()) == ([200, 204 if htmx else 200], 1)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("verification", ["none", "mandatory"])
def test_signing_up_twice_at_once_makes_one_account_and_no_error(settings, verification):
    settings.ACCOUNT_EMAIL_VERIFICATION = verification
    entered = {"username": "new", "email": "new@example.org", "password1": PASSWORD}
    pages = press_twice_at_once(visit(None, "/accounts/signup/"), "main .primary", entered)
    headings = ["Confirm your address"] * 2 if verification == "mandatory" else ["Sign in", "Welcome, new"]
    assert (sorted(page.text("h1") for page in pages), User.objects.count()) == (headings, 1)


def test_signing_in_twice_signs_in_whichever_answer_the_browser_keeps(ann):
    page = visit(None, "/accounts/login/")
    for answer in press_twice_in_turn(page, "main .primary", login="ann", password=PASSWORD):
        assert answer.response.wsgi_request.user == ann


def press_twice_in_turn(page, button, **entered):
    for _twice in range(2):
        client = Client()
        client.cookies = deepcopy(page.client.cookies)
        yield Page(client, page.response).press(button, **entered)
