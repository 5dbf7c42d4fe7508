import pytest

from games.actions import lobby, seats, talking
from games.models import Game
from games.refused import Refused
from games.talk import chat
from games.talk.models import Message, Report
from tests.pages import client_for, visit
from tests.tables import make_user, open_table, seat, start_game


def chat_page(user, game):
    return visit(user, f"{game.get_absolute_url()}chat/")


def say(user, game, text):
    return chat_page(user, game).press("#say button", text=text)


def test_players_read_the_chat_as_text_and_nobody_else_does(game, ann, bob, outsider):
    say(ann, game, " <script>привет\u202e</script>\n👩‍🔧 ")
    assert visit(bob, game).text("#unread") == "1"
    assert chat_page(bob, game).text("#chat-lines p span") == "<script>привет</script> 👩‍🔧"
    assert not visit(bob, game).text("#unread")
    assert chat_page(outsider, game).status == 404


@pytest.mark.parametrize(
    ("text", "reason"), [("x" * 501, "at most 500"), ("\u200b", "required"), ("a\x00", "Null")]
)
def test_a_bad_message_is_refused(game, ann, text, reason):
    assert reason in say(ann, game, text).text("#say [role=alert]")
    assert not Message.objects.exists()


def test_the_eleventh_message_in_a_minute_is_refused_and_kept(later, game, ann):
    for _ in range(10):
        talking.say(seat(game, 0), "again")
    page = say(ann, game, "once more")
    assert ("Wait a moment" in page.text(), page.values("[name=text]")) == (True, ["once more"])
    later(minutes=1)
    page.press("#say button")
    assert Message.objects.count() == 11


@pytest.mark.parametrize(
    ("text", "mentioned"),
    [
        ("@bob", True),
        ("Hi @BOB, go", True),
        ("over to @ｂｏｂ.", True),
        ("(@bob)", True),
        ("@bobby", False),
        ("a@bob", False),
        ("bob", False),
    ],
)
def test_mentions(bob, text, mentioned):
    assert chat.mentions(text, bob) == mentioned


def test_a_mention_is_mailed_unless_it_has_been_read(sent, game, ann, cem):
    say(ann, game, "@bob @cem @fay <i>hurry</i>")
    chat_page(cem, game)
    [message] = sent(about="mentioned")
    assert (message.to, message.subject) == (["bob@example.org"], "ann mentioned you in ann’s game")
    assert "&lt;i&gt;hurry" in message.alternatives[0].content


def test_a_blocked_player_is_not_seen_or_heard_and_cannot_join_or_invite(sent, game, ann, bob):
    page = visit(bob, ann.get_absolute_url()).press("#block button")
    say(ann, game, "@bob boo")
    assert "boo" not in chat_page(bob, game).text()
    assert sent(about="mentioned") == []
    with pytest.raises(Refused):
        lobby.join(open_table(bob), ann)
    with pytest.raises(Refused):
        lobby.invite(open_table(ann), ann, "bob")
    page.press("[name=undo]")
    assert "boo" in chat_page(bob, game).text()


def test_a_reported_message_is_removed_by_staff(game, ann, bob):
    say(ann, game, "rude")
    page = chat_page(bob, game)
    page.press("[name=report]")
    assert "Reported" in page.press("[name=report]").text()
    staff = client_for(make_user("boss", is_staff=True, is_superuser=True))
    assert b"rude" in staff.get("/admin/talk/report/").content
    staff.post("/admin/talk/report/", {"action": "remove", "_selected_action": Report.objects.get().pk})
    assert chat_page(bob, game).text("#chat-lines p span") == "Staff removed this message."
    assert Report.objects.get().handled


def test_a_message_of_another_table_cannot_be_reported(game, users, ann):
    other = start_game(users[3:])
    talking.say(seat(other, 0), "elsewhere")
    client_for(ann).post(f"{game.get_absolute_url()}chat/", {"report": Message.objects.get().pk})
    assert not Report.objects.exists()


def test_notes_are_kept_up_to_their_limit(game, ann):
    url = f"{game.get_absolute_url()}notes/"
    visit(ann, url).press("#notes button", note="one\r\n</textarea>two")
    assert "at most 5000" in visit(ann, url).press("#notes button", note="x" * 5001).text()
    assert visit(ann, url).text("textarea") == "one </textarea>two"


def test_a_rematch_is_one_table_with_the_same_settings_and_company(ann, bob, outsider):
    game = start_game([ann, bob], bots=["hard"], board="japan", public=False, quick_auctions=True)
    for number in (0, 1):
        seats.vote_to_end(seat(game, number), vote=True)
    page = visit(ann, game)
    visit(bob, game).press("#rematch")
    page.press("#rematch")
    page.press("#rematch")
    again = Game.objects.exclude(pk=game.pk).get()
    assert (again.is_running, again.board, again.public, again.quick_auctions) == (True, "japan", False, True)
    assert [player.bot or player.name for player in again.players.all()] == ["bob", "hard", "ann"]


def test_a_spectator_cannot_ask_for_a_rematch_or_touch_a_seat(game, outsider):
    client = client_for(outsider)
    client.post(f"{game.get_absolute_url()}rematch/")
    assert client.post(f"{game.get_absolute_url()}seats/", {"action": "resign"}).status_code == 403
    assert (
        client.post(f"{game.get_absolute_url()}orders/", {"order": "best_run", "round": 1}).status_code == 404
    )
    assert Game.objects.count() == 1
