"""An invitation can be taken up, or is not sent; and whoever comes too late is told."""

import pytest

from games.actions import lobby, rematches, seats
from games.models import Game
from games.reading.reliability import reliability_of
from games.refused import Refused
from tests.pages import visit
from tests.tables import fresh, open_table, seat, start_game


@pytest.fixture
def unreliable(users):
    resigned = users[3]
    seats.resign(seat(start_game([resigned, users[4]]), 0))
    assert reliability_of(resigned).percent < 80
    return resigned


def ended(users, **fields):
    game = start_game(users, **fields)
    for number in range(len(users)):
        seats.vote_to_end(seat(game, number), vote=True)
    return fresh(game)


def test_someone_who_declined_can_be_invited_again_but_only_once(ann, bob):
    game = open_table(ann, public=False)
    lobby.invite(game, ann, "bob")
    lobby.leave(game, bob)
    lobby.invite(game, ann, "bob")
    with pytest.raises(Refused, match="invited already"):
        lobby.invite(game, ann, "bob")
    visit(bob, "/").press("[id^=invitation] button")
    assert fresh(game).player_for(bob)


def test_only_the_hosts_invitation_lets_in_someone_who_failed_the_reliability(ann, bob, unreliable):
    game = open_table(ann, seats=4, public=False, min_reliability=80)
    lobby.join(game, lobby.invite(game, ann, "bob"))
    page = visit(unreliable, f"/invitations/{game.invitation_token}/")
    assert "asks for a reliability of 80%" in page.press("#join button").text()
    with pytest.raises(Refused, match="only the host"):
        lobby.invite(game, bob, unreliable.username)
    lobby.invite(game, ann, unreliable.username)
    page.press("#join button")
    assert fresh(game).player_for(unreliable)


def test_nobody_whom_the_host_has_blocked_gets_an_invitation(ann, bob, cem):
    game = open_table(ann, seats=4)
    lobby.join(game, bob)
    lobby.invite(game, bob, "cem")
    visit(ann, cem.get_absolute_url()).press("#block button")
    for sender, reason in ((ann, "You have blocked cem"), (bob, "cannot be invited")):
        with pytest.raises(Refused, match=reason):
            lobby.invite(game, sender, "cem")
    assert "cannot join" in visit(cem, f"/invitations/{game.invitation_token}/").text()
    assert not cem.invitations.exists()


def test_a_friend_looking_at_a_private_table_as_it_fills_is_told_so(sent, ann, bob, cem, outsider):
    game = open_table(ann, seats=2, public=False, name="Friday")
    for name in ("bob", "cem"):
        lobby.invite(game, ann, name)
    page = visit(cem, game)
    lobby.join(game, bob)
    refreshed = page.client.get(game.get_absolute_url(), headers={"HX-Request": "true"})
    assert refreshed["HX-Refresh"] == "true"
    for late in (visit(cem, game), page.press("#join button"), visit(cem, f"{game.get_absolute_url()}log/")):
        assert (late.status, late.text("h1")) == (410, "It started without you")
    assert "Friday" not in visit(cem, "/").text()
    assert sent(about="invites you") == []
    assert not Game.objects.visible_to(cem).exists()
    assert visit(outsider, game).status == 404


def test_a_friend_invited_to_a_private_table_sees_that_it_was_cancelled(ann, bob):
    game = open_table(ann, public=False)
    lobby.invite(game, ann, "bob")
    lobby.cancel(game, ann)
    assert "was cancelled" in visit(bob, game).text()
    assert "Invitation" not in visit(bob, "/").text()


def test_a_rematch_neither_invites_nor_is_offered_to_someone_blocked(ann, bob, cem):
    game = ended([ann, bob, cem])
    earlier = visit(bob, game)
    lobby.block(ann, bob)
    visit(ann, game).press("#rematch")
    assert "cannot join" in earlier.press("#rematch").text()
    assert [invitation.user for invitation in fresh(game).rematch.invitations.all()] == [cem]
    offered = [visit(user, game).text("#rematch") for user in (ann, bob, cem)]
    assert offered == ["Go to the rematch", "", "Join the rematch"]


@pytest.mark.parametrize("public", [True, False])
def test_a_rematch_that_has_started_is_linked_for_those_who_may_see_it(ann, bob, cem, public):
    game = ended([ann, bob, cem], public=public)
    again = rematches.rematch(game, ann)
    late = visit(cem, game)
    lobby.join(again, bob)
    lobby.start(again, ann)
    assert visit(bob, game).html.select_one("a#rematch")["href"] == again.get_absolute_url()
    page = late.press("#rematch")
    assert page.response.request["PATH_INFO"] == (again if public else game).get_absolute_url()
    assert page.text(".note.info") == "The rematch has started without you."
    assert bool(visit(cem, game).html.select("a#rematch")) == public


def test_a_cancelled_rematch_makes_way_for_another(ann, bob):
    game = ended([ann, bob])
    lobby.cancel(rematches.rematch(game, ann), ann)
    assert visit(bob, game).text("#rematch") == "Rematch"
