"""Whatever players, bots and clocks do, in whatever order, a game stays whole and keeps its secrets."""

from contextlib import suppress
from datetime import timedelta
from random import Random
from urllib.parse import urlencode

import pytest
from django.core.cache import caches
from django.db import transaction
from django.http import QueryDict
from django.utils import timezone
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from msgspec.structs import replace

from accounts.models import User
from games.actions import bot_turns, pausing, play, seats, sitting, take_backs, timeouts
from games.actions.account_deletion import delete_account
from games.clocks import bank, breaks
from games.engines.protocol import IllegalMove
from games.history.audit import fault_of
from games.models import Checkpoint
from games.reading.reader import Reader
from games.refused import Refused
from tests.games.test_secrets import change_state, everything_shown
from tests.pages import client_for
from tests.tables import fresh, seat, skip_to, start_game

PAGES = ("", "log/", "seats/")
PAGES_AT_THE_END = ("replay/", "result/", "record/")
any_number = st.integers(0, 59)
while_running = precondition(lambda self: self.game.is_running)


def pick(rows, number):
    rows = list(rows)
    return rows[number % len(rows)] if rows else None


def orders_for(view):
    """As the first release stored them. Some will be refused when their turn comes."""
    orders = [
        {"best_run": True},
        {"best_run": None},
        {"no_plant": {"round": view.round}},
        {"build": {"round": view.round, "cities": [], "cap": 0}},
        {"build": {"round": view.round, "cities": ["boston"], "cap": 12}},
        {"fuel": {"round": view.round, "fuel": {"coal": 2}, "cap": 9}},
    ]
    if auction := view.auction:
        orders += [{"maximum": {"round": view.round, "plant": auction.plant, "limit": auction.bid + 3}}] * 3
    return orders


def with_other_secrets(game, seat):
    """Change, in the database, what this seat must not know."""
    state, rivals = game.load_state(), game.players.exclude(seat=seat)
    rivals.update(note="a bluff", orders={})
    if game.kind == "dunkelflaute":
        visits = [
            visit if at == seat or not visit else replace(visit, bought=visit.bought + 1, rolled=(6, 6))
            for at, visit in enumerate(state.visits)
        ]
        change_state(game, pile=state.pile[::-1], visits=tuple(visits))
    else:
        players = [
            player if at == seat else replace(player, money=player.money + 7)
            for at, player in enumerate(state.players)
        ]
        deck = (*state.deck[:1], *state.deck[1:4][::-1], *state.deck[4:])
        is_face_down = state.round > 1 and "step3" in state.deck[4:]
        change_state(game, players=tuple(players), deck=deck if is_face_down else state.deck)


class AnyOrder(RuleBasedStateMachine):
    kind = ""
    options = None
    turn_time = timedelta(days=1)
    later = None
    seen = None

    def __init__(self):
        super().__init__()
        self.savepoint = transaction.savepoint()
        self.chance = Random(0)
        self.checks = 0
        caches["template_fragments"].clear()

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)

    @initialize(
        people=st.sampled_from([2, 3, 1]),
        bots=st.integers(0, 1),
        in_round=st.sampled_from([1, 2, 5]),
        quick=st.booleans(),
    )
    def start(self, people, bots, in_round, quick):
        game = start_game(
            list(User.objects.order_by("pk")[:people]),
            ["easy"] * max(bots, 2 - people),
            kind=self.kind,
            options=self.options,
            turn_time=self.turn_time,
            quick_auctions=quick and self.kind == "powergrid" and in_round == 1,
        )
        is_later = in_round > 1 and not self.options
        self.game = skip_to(game, lambda view: view.round >= in_round) if is_later else game

    def people(self, **filters):
        return self.game.players.filter(user__is_active=True, **filters)

    def awaited(self):
        return self.people(waiting_since__isnull=False, bot="")

    @while_running
    @rule(who=any_number, moves=st.integers(1, 4))
    def move(self, who, moves):
        for _ in range(moves):
            if bot := self.game.players.filter(waiting_since__isnull=False).exclude(bot="").first():
                bot_turns.move_bot(bot.game_id)
            elif player := pick(self.awaited(), who):
                self.move_for(player)
            self.game = fresh(self.game)

    def move_for(self, player):
        game, view = self.game, self.game.view(player.seat)
        if player.seat in sitting.Sitting(game).asked_at_once():
            play.submit(player, player.decision, None, orders=orders_for(view)[-1])
        else:
            play.submit(player, player.decision, game.entry.bots["easy"](view, self.chance))

    @while_running
    @rule(who=any_number)
    def move_and_take_back(self, who):
        if player := pick(self.awaited(), who):
            self.move_for(player)
            self.take_back(who, player=player)

    @while_running
    @rule(which=any_number)
    def take_back(self, which, **filters):
        if checkpoint := pick(Checkpoint.objects.filter(game=self.game, **filters), which):
            with suppress(play.Stale):
                take_backs.take_back(checkpoint.player, checkpoint.decision)
                self.seen.add("take-back")

    @precondition(lambda self: self.game.is_running and self.kind == "powergrid")
    @rule(who=any_number, which=any_number, reveals_cash=st.booleans())
    def give_order(self, who, which, reveals_cash):
        if player := pick(self.people(bot=""), who):
            with suppress(IllegalMove):
                play.instruct(player, pick(orders_for(self.game.view(player.seat)), which), reveals_cash)

    @precondition(lambda self: self.game.is_running and self.kind == "powergrid")
    @rule(who=any_number, which=any_number, offers=st.booleans())
    def plan_the_round(self, who, which, offers):
        """With every switch on. The turn that the player has before them stays theirs."""
        if (player := pick(self.people(bot=""), who)) and (planner := Reader(self.game, player).planner()):
            entered = {
                **planner.seen,
                "round": planner.view.round,
                "shown": planner.lines,
                "on": planner.lines,
                "wanted": [card.number for card in planner.unwanted[which % 3 :][:2]],
                "offers": "on" * offers,
                "is_suggested": "on",
                "cities": [row.city for row in planner.budget.build.others[: which % 2]],
            }
            changes = self.game.entry.ui.read_plan(planner, QueryDict(urlencode(entered, doseq=True)))
            play.instruct(player, changes)
            assert not player.waiting_since or seat(self.game, player.seat).decision == player.decision

    @while_running
    @rule(who=any_number, turns=st.integers(1, 3))
    def time_out(self, who, turns):
        for _ in range(turns):
            if player := pick(self.awaited(), who):
                decision = player.decision
                while player.decision == decision and player.alarm_at:
                    self.later(to=max(player.alarm_at, timezone.now()))
                    player.user.notices.all().delete()  # as if sent
                    timeouts.ring(self.game.pk, player.seat)
                    player.refresh_from_db()
                self.seen.add("timeout")

    @while_running
    @rule(who=any_number, act=st.sampled_from(["vote", "unvote", "come back", "resign", "delete account"]))
    def leave_or_return(self, who, act):
        if not (player := pick(self.people(), who)):
            return
        self.seen.add(act)
        if act == "delete account":
            delete_account(player.user)
        elif act == "resign":
            seats.resign(player)
        elif act == "come back":
            seats.come_back(player)
        else:
            seats.vote_to_end(player, vote=act == "vote")

    @precondition(lambda self: self.game.is_running and self.checks > 12)
    @rule()
    def play_to_the_end(self):
        if not self.game.quick_auctions:
            self.game = skip_to(self.game)

    @precondition(lambda self: not self.game.is_running)
    @rule(who=any_number)
    def take_back_after_the_end(self, who):
        player = pick(self.game.players.all(), who)
        with pytest.raises(play.Stale):
            take_backs.take_back(player, player.decision - 1)

    @invariant()
    def all_is_well(self):
        game = self.game = fresh(self.game)
        assert fault_of(game) is None
        assert game.players.filter(waiting_since__isnull=False).exists() == game.is_running
        self.check_plants()
        self.checks += 1
        self.check_pages()

    def check_pages(self):
        """Through the eyes of each player and of a visitor, in turn."""
        game = self.game
        watcher = pick([*self.people(), None], self.checks)
        user, seat = (watcher.user, watcher.seat) if watcher else (None, None)
        client = client_for(user)
        for page in PAGES + (PAGES_AT_THE_END if game.status == game.Status.FINISHED else ()):
            assert client.get(game.get_absolute_url() + page, follow=True).status_code == 200
        if game.is_running:
            self.check_secrets(user, seat)

    def check_plants(self):
        events = [event for move in self.game.moves.all() for event in move.load_events()]
        for kind, rows in (("won", {}), ("scrapped", {"scrapped_round__isnull": False})):
            told = [(each.seat, str(each.values["plant"])) for each in events if each.kind == kind]
            assert sorted(self.game.plants.filter(**rows).values_list("player__seat", "card")) == sorted(told)

    def check_secrets(self, user, seat):
        before = everything_shown(self.game, user, ["", "log/"])
        savepoint = transaction.savepoint()
        with_other_secrets(self.game, seat)
        caches["template_fragments"].clear()
        assert everything_shown(self.game, user, ["", "log/"]) == before
        transaction.savepoint_rollback(savepoint)


class AnyOrderLive(AnyOrder):
    turn_time = timedelta(minutes=1)

    def check_pages(self):
        """They take most of the time, and the other runs have them."""

    @while_running
    @rule(who=any_number, seconds=st.sampled_from([70, 200]))
    def think_and_move(self, who, seconds):
        self.later(seconds=seconds)
        pausing.run_out(self.game.pk)
        self.game = fresh(self.game)
        self.move(who, 1)

    @while_running
    @rule(who=any_number, act=st.sampled_from(["all ask", "ask", "refuse", "be_ready"]))
    def pause(self, who, act):
        people = self.people(bot="")
        for player in people if act == "all ask" else filter(None, [pick(people, who)]):
            with suppress(Refused):
                if act.endswith("ask"):
                    pausing.ask(player, breaks.BREAKS[0])
                else:
                    getattr(pausing, act)(player)

    @invariant()
    def clocks_are_sound(self):
        game = fresh(self.game)
        players = list(game.players.all())
        assert bool(game.pause_length) == bool(game.pause_due_at) == any(each.wants_pause for each in players)
        if game.paused_at:
            self.seen.add("pause")
            assert game.pause_due_at
            assert not any(player.alarm_at for player in players)
        for player in players:
            balance = bank.balance(game, player)
            assert timedelta() <= balance <= game.time_bank
            if player.bank_spent:
                self.seen.add("bank")
            if player.deadline:
                assert bank.time_left(game, player, timezone.now()) <= game.turn_time + balance


@pytest.fixture
def seeded(monkeypatch):
    for module, name in ((sitting, "SystemRandom"), (bot_turns, "Random"), (timeouts, "Random")):
        monkeypatch.setattr(module, name, lambda: Random(0))


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["powergrid", "dunkelflaute"])
def test_a_game_stays_whole_whatever_happens(users, later, seeded, kind):
    seen = set()
    machine = type("Machine", (AnyOrder,), {"kind": kind, "later": staticmethod(later), "seen": seen})
    limits = settings(max_examples=14, stateful_step_count=18, suppress_health_check=list(HealthCheck))
    run_state_machine_as_test(machine, settings=limits)
    assert seen >= {"take-back", "timeout", "vote", "resign", "delete account"}


@pytest.mark.slow
def test_a_region_draft_stays_whole_whatever_happens(users, later, seeded):
    given = {
        "kind": "powergrid",
        "options": {"pick_regions": True},
        "later": staticmethod(later),
        "seen": set(),
    }
    limits = settings(max_examples=12, stateful_step_count=8, suppress_health_check=list(HealthCheck))
    run_state_machine_as_test(type("Machine", (AnyOrder,), given), settings=limits)


@pytest.mark.slow
def test_banks_and_pauses_stay_sound_whatever_happens(users, later, seeded):
    given = {"kind": "powergrid", "later": staticmethod(later), "seen": set()}
    limits = settings(max_examples=12, stateful_step_count=18, suppress_health_check=list(HealthCheck))
    run_state_machine_as_test(type("Machine", (AnyOrderLive,), given), settings=limits)
    assert given["seen"] >= {"bank", "pause", "take-back", "timeout"}
