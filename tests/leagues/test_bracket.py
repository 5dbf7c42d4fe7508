from games.leagues import rulings
from tests.leagues.seasons import entrant
from tests.leagues.test_cups import make_cup
from tests.pages import visit


def test_the_bracket_links_to_the_rulings(organiser, grounds):
    cup = make_cup(organiser, 3)
    rulings.penalise(entrant(cup, "p00"), 1, grounds)
    link = visit(None, f"{cup.get_absolute_url()}bracket/").html.select_one(".bracket-notes a")
    assert "Penalty for p00" in visit(None, link["href"]).text("#rulings")
