"""Changing a secret changes no byte for those who may not know it."""

from msgspec.structs import replace

from games.actions import play
from games.engines.dunkelflaute.state import put
from games.engines.power_grid.plan import BuildPlan, Maximum, Orders
from games.models import Game, Player
from tests.api.caller import Caller
from tests.tables import fresh, seat, skip_to, start_game


def heard(game, callers):
    paths = (*(f"games/{game.code}{part}" for part in ("", "/record", "/log")), "games", "tables", "records")
    return [[caller.get(path).content for path in paths] for caller in callers]


def store(game, state):
    Game.objects.filter(pk=game.pk).update(state=game.entry.engine.dump(state))


def test_money_the_deck_orders_and_plans(users, ann, bob, outsider):
    game = start_game(users[:3])
    game = skip_to(game, lambda view: view.round == 2 and view.auction and view.to_move == (0,))
    others, owner = [Caller(ann), Caller(outsider), Caller()], [Caller(bob)]
    before, own, state = heard(game, others), heard(game, owner), game.load_state()
    assert others[0].game(game)["choices"]

    unseen = state.deck[: state.deck.index("step3")]
    deck = (*reversed(unseen), *state.deck[len(unseen) :])
    players = put(state.players, 1, replace(state.players[1], money=999))
    store(game, replace(state, players=players, deck=deck, reshuffle=state.reshuffle[::-1]))
    assert deck != state.deck
    orders = Orders(maximum=Maximum(2, state.auction.plant, 77), build=BuildPlan(2, ("miami",), 50)).dump()
    play.instruct(seat(game, 1), orders, reveals_cash=True)
    Player.objects.filter(user=bob).update(note="Mine", problem={"code": "end_near", "values": {}})
    assert seat(game, 1).orders
    assert heard(game, others) == before
    assert heard(game, owner) != own


def test_the_pile_and_a_rivals_dice(ann, bob, outsider):
    game = skip_to(start_game([ann, bob], kind="dunkelflaute"), lambda view: view.phase == "production")
    others, owner = [Caller(ann), Caller(outsider), Caller()], Caller(bob)
    before = heard(game, others)
    for _move in range(3):
        own = owner.game(game)
        if (move := own["choices"][-1]["move"])["type"] != "finish":
            assert owner.move(game, move).json()["view"] != own["view"]
    state = fresh(game).load_state()
    store(game, replace(state, pile=state.pile[::-1]))
    assert heard(game, others) == before
