"""What a chat app is given for a link. It is signed out, and follows redirects."""

from django.conf import settings

from games import catalog
from games.engines.protocol import Settings
from tests.leagues.seasons import make_season
from tests.needs import ROOT
from tests.pages import visit
from tests.tables import open_table, start_game

PICTURES = f"{settings.SITE_URL}/static/pictures"
PLAIN = ("Play Power Grid online", "Play Power Grid with friends, one turn at a time.", f"{PICTURES}/usa.jpg")


def preview(where, user=None):
    head = visit(user, where).html.head
    return tuple(
        head.select_one(f"[property='og:{name}']")["content"] for name in ("title", "description", "image")
    )


def link_of(game):
    return f"/invitations/{game.invitation_token}/"


def test_an_invitation_says_what_it_is_to(ann):
    table = open_table(ann, board="japan", name='"Tea" & <b>', public=False)
    assert preview(link_of(table)) == (
        'You are invited to "Tea" & <b>',
        "Japan · Classic · No clock · 1 of 3 seats taken · ann",
        f"{PICTURES}/japan.jpg",
    )


def test_a_public_game_says_who_plays_and_who_has_won(users):
    game = start_game(users[:2], kind="dunkelflaute", name="Still Air")
    title, about, picture = preview(link_of(game))
    assert (title, picture) == ("Still Air", f"{PICTURES}/dunkelflaute.jpg")
    assert about.endswith("In round 1 · ann and bob")
    game.players.filter(seat=1).update(rank=1)
    assert "Won by bob" in preview(game)[1]


def test_a_private_game_gives_nothing_away(users, ann):
    table, game = (
        open_table(ann, board="japan", public=False),
        start_game(users[:2], board="italy", public=False),
    )
    assert {
        preview(table),
        preview(game),
        preview(game, ann),
        preview(link_of(game)),
        preview("/games/guess/"),
    } == {PLAIN}


def test_a_league_gives_the_start_of_its_description(db):
    season = make_season()
    season.league.about = "For <all>\nof us. " * 50
    season.league.save()
    title, about, picture = preview(season.league)
    assert (season.league.name in title, picture) == (True, f"{PICTURES}/league.jpg")
    assert (about[:22], len(about)) == ("For <all> of us. For <", 200)


def test_every_board_has_a_picture_that_chat_apps_take():
    for entry in catalog.GAMES.values():
        for board in entry.engine.boards:
            for edition in entry.engine.editions_of(board):
                name = entry.ui.picture(Settings(board=board, edition=edition, players=3))
                picture = (ROOT / "static" / "pictures" / f"{name}.jpg").read_bytes()
                assert picture.startswith(b"\xff\xd8") and len(picture) < 300_000
