import pytest

from games.actions import bot_accounts
from games.leagues import closing, entering, rulings, waiting
from games.leagues.roster import Person
from games.refused import Refused
from tests.leagues.seasons import entrant, finish_all, make_season
from tests.pages import visit
from tests.tables import make_user


def test_no_way_into_a_season_is_open_to_a_bot_account(season, grounds):
    ada, draft = make_user("ada", is_bot=True), make_season(slug="spring")
    assert entering.enter_roster(draft, [Person(name="Ada", email=ada.email, row=1)]) == (0, 1)
    for deed in (
        lambda: entering.sign_up(draft, ada),
        lambda: entering.accept(draft.entrants.get(), ada),
        lambda: entering.enter(draft, [ada]),
        lambda: waiting.join(season, ada),
        lambda: rulings.substitute(entrant(season, "ann"), ada, grounds, keeps_points=False),
    ):
        with pytest.raises(Refused, match="Leagues are for people"):
            deed()


def test_an_entrant_cannot_be_declared_a_bot(draft, ann):
    entering.enter(draft, [ann])
    with pytest.raises(Refused, match="in a league"):
        bot_accounts.declare(ann)


def test_a_closed_season_is_no_bar_and_shows_the_mark(season, ann):
    finish_all(season, {"ann": 90})
    entering.leave(closing.close(season), ann)
    bot_accounts.declare(ann)
    assert "BOT ann" in visit(None, season).text("table")
