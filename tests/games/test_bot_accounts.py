import json
from datetime import timedelta

import pytest

from accounts.models import User
from games import tasks
from games.actions import (
    account_deletion,
    bot_accounts,
    lobby,
    own_tables,
    pausing,
    quick_match,
    rematches,
    seats,
    talking,
)
from games.history import audit, prices, ratings
from games.history.models import PROVISIONAL_GAMES, PlantPrice, Rating
from games.models import Game, Pace, Search
from games.reading.reliability import reliability_of
from games.refused import Refused
from games.talk import chat
from tests.pages import visit
from tests.tables import PASSWORD, fresh, make_user, open_table, seat, skip_to, start_game

PAGE = "/accounts/bot/"


@pytest.fixture
def ada(db):
    return make_user("ada", is_bot=True)


def is_bot(user):
    return User.objects.get(pk=user.pk).is_bot


def sales():
    return sum(PlantPrice.objects.values_list("sales", flat=True))


def test_declaring_takes_the_password_and_ends_a_search(ann):
    quick_match.enter(ann, Pace.DAY, kind="powergrid", seats=4, boards=[], takes_bots=False)
    page = visit(ann, PAGE).press("#declare", password="wrong")
    assert "not your password" in page.text() and not is_bot(ann)
    assert page.press("#declare", password=PASSWORD).text("#declared")
    assert is_bot(ann) and not Search.objects.exists()


def test_whoever_plays_on_in_a_rated_game_stays_a_person(ann, bob, cem, boss):
    page = visit(bob, PAGE)
    seats.replace(seat(start_game([ann, bob], rated=True), 0), cem)
    assert "a seat in a rated game" in page.press("#declare", password=PASSWORD).text("#why-not")
    chosen = {"action": "mark_as_bot", "_selected_action": [ann.pk, bob.pk, cem.pk]}
    assert "in a rated game" in visit(boss, "/admin/accounts/user/").press("[name=index]", **chosen).text()
    assert list(User.objects.filter(is_bot=True)) == [ann]


def test_past_ratings_stand_but_it_leaves_the_leaderboard(ann, bob):
    game = skip_to(start_game([ann, bob], rated=True, kind="dunkelflaute"))
    before = set(Rating.objects.values_list("user", "points"))
    bot_accounts.declare(ann)
    assert ratings.rebuild() == 1 and set(Rating.objects.values_list("user", "points")) == before
    Rating.objects.update(games=PROVISIONAL_GAMES)
    assert [rating.user for rating in ratings.leaders(game.kind)] == [bob]
    again = rematches.rematch(game, bob)
    lobby.join(again, ann)
    assert fresh(again).is_running and not fresh(again).rated


def test_staff_can_set_and_remove_the_mark(ann, boss):
    for action, marked in (("mark_as_bot", True), ("mark_as_person", False)):
        visit(boss, "/admin/accounts/user/").press("[name=index]", action=action, _selected_action=ann.pk)
        assert is_bot(ann) == marked


def test_a_bot_account_is_marked_wherever_it_is_named(ann, ada):
    waiting = open_table(ada)
    assert waiting.name == "BOT ada’s game"
    game = start_game([ann, ada])
    talking.say(seat(game, 1), "Beep")
    here = game.get_absolute_url()
    pages = [visit(ann, path) for path in ("/", "/games/", waiting, here, f"{here}chat/", f"{here}seats/")]
    skip_to(game)
    ended = (f"{here}log/", f"{here}result/", f"{here}replay/", "/history/", "/players/ann/", "/players/ada/")
    for page in (*pages, *(visit(ann, path) for path in ended)):
        words = page.html.body.get_text(" ").split()
        before = {words[at - 1][-3:] for at, word in enumerate(words) if word.strip(".,:") == "ada"}
        assert before == {"BOT"}, page.response.request["PATH_INFO"]
    assert json.loads(visit(ann, f"{here}record/").response.text)["players"] == ["ann", "BOT ada"]
    account_deletion.delete_account(ada)
    assert seat(game, 1).name.startswith("BOT Former player")


def test_it_is_marked_in_mail_and_in_a_links_preview(ann, ada, later, mailoutbox):
    game = open_table(ada, name="Evening")
    lobby.invite(game, ada, "ann")
    later(minutes=10)
    tasks.send_mail()
    assert "BOT ada" in mailoutbox[0].subject + mailoutbox[0].body
    preview = visit(None, f"/invitations/{game.invitation_token}/").html.select("meta[property^=og]")
    assert any("BOT ada" in tag["content"] for tag in preview)


def test_it_is_found_with_or_without_its_mark(ann, ada):
    assert [User.objects.member(name) for name in ("ada", " bot ADA", "BOT ann")] == [ada, ada, None]


def test_only_the_host_can_bring_it_to_a_rated_table_which_is_then_unrated(ann, bob, ada):
    game = open_table(ann, rated=True)
    lobby.join(game, bob)
    lobby.follow_link(game, ada)
    for deed in (lambda: lobby.join(game, ada), lambda: lobby.invite(game, bob, "ada")):
        with pytest.raises(Refused, match="only its host can invite a bot account"):
            deed()
    assert not visit(ada, "/games/").html.select("form.at-join")
    lobby.invite(game, ann, "ada")
    assert visit(ada, "/games/").html.select("form.at-join")
    lobby.join(game, ada)
    assert fresh(game).is_running and not fresh(game).rated
    assert not open_table(ada, rated=True).rated
    assert not own_tables.challenge(ann, "ada").rated


def test_it_gets_no_quick_match_and_no_seat_in_a_running_rated_game(ann, bob, ada):
    with pytest.raises(Refused, match="Quick match is for people"):
        quick_match.enter(ada, Pace.DAY, kind="powergrid", seats=2)
    with pytest.raises(Refused, match="rated game"):
        seats.replace(seat(start_game([ann, bob], rated=True), 0), ada)


def test_its_games_stay_out_of_ratings_and_its_purchases_out_of_prices(ann, bob, ada):
    game = skip_to(start_game([ann, bob, ada], turn_time=timedelta(days=1)))
    assert game.status == Game.Status.FINISHED and audit.fault_of(game) is None
    assert sales() == game.plants.exclude(player__user=ada).count()
    bot_accounts.declare(bob)
    assert sales() == game.plants.filter(player__user=ann).count() > 0
    prices.rebuild()
    assert sales() == game.plants.filter(player__user=ann).count()
    assert ratings.rebuild() == 0 and not Rating.objects.exists()


def test_it_is_mentioned_with_or_without_its_mark(ann, ada):
    said = ("@ada", "Go on, @BOT ada!", "@BOT adam", "@BOT ann")
    assert [chat.mentions(text, ada) for text in said] == [True, True, False, False]
    assert not chat.mentions("@BOT ann", ann)


def test_people_pause_and_end_a_game_without_its_answer(ann, bob, ada):
    game, day = start_game([ann, bob, ada], turn_time=timedelta(days=1)), timedelta(days=1)
    pausing.ask(seat(game, 0), day)
    assert "Still to answer: bob." in visit(ann, game).text("#pause")
    pausing.agree(seat(game, 1), day)
    assert fresh(game).paused_at
    for number in (0, 1):
        assert fresh(game).is_running
        seats.vote_to_end(seat(game, number), vote=True)
    assert fresh(game).status == Game.Status.CANCELLED


def test_it_plays_on_alone_and_its_reliability_counts(ann, ada):
    game = start_game([ada, ann, make_user("hal", is_bot=True)])
    seats.resign(seat(game, 1))
    seats.resign(seat(game, 0))
    assert fresh(game).is_running
    assert reliability_of(ada).percent == 0
    with pytest.raises(Refused, match="reliability"):
        lobby.join(open_table(ann, min_reliability=90), ada)
