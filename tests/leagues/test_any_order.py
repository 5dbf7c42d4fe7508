"""Whatever players and organisers do, in whatever order, a league's pages open and its tables are right.

For a longer run, set LEAGUES_IN_ANY_ORDER=10.
"""

import csv
import io
import os
from contextlib import suppress
from datetime import timedelta
from random import Random

import pytest
from django.db import transaction
from django.db.models import F
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from accounts.models import User
from games.actions import seats
from games.actions.account_deletion import delete_account
from games.leagues import closing, drawing, entering, rulings, running, waiting
from games.leagues.models import Fixture, Ruling, Season, Seat
from games.leagues.models.season import today
from games.models import Player
from games.refused import Refused
from tests.leagues.referee import VOID, Referee, places_in
from tests.leagues.seasons import crowd, finish, make_season, now, start
from tests.pages import Page, client_for

ADMIN = "/admin/leagues"
SHAPES = {
    "pairs": (4, {"table_sizes": [2], "games_each": 3, "by_rounds": True, "finalists": 2}),
    "divisions": (7, {"table_sizes": [3], "games_each": 2, "division_count": 2, "movers": 1, "finalists": 3}),
    "cup": (7, {"format": "cup", "table_sizes": [3], "games_each": 1, "semifinalists": 5, "finalists": 3}),
}


def pick(rows, chance):
    if not (rows := list(rows)):
        raise Refused("There is none.")
    return chance.choice(rows)


class AnyOrder(RuleBasedStateMachine):
    """Hypothesis tends to small numbers and repeats, so each step's number seeds a weighted choice."""

    shape = ""
    later = None
    seen = None

    def __init__(self):
        super().__init__()
        self.savepoint = transaction.savepoint()
        self.referee, self.frozen, self.steps = Referee(), {}, 0
        self.organiser = User.objects.get(username="olga")
        self.client = client_for(self.organiser)

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)

    @initialize(seed=st.integers(0, 999))
    def begin(self, seed):
        self.chance, (players, fields) = Random(f"{self.shape} {seed}"), SHAPES[self.shape]
        self.season = make_season(self.organiser, **fields)
        entering.enter(self.season, self.people()[:players])
        drawing.draw(self.season)

    @precondition(lambda self: self.season.is_draft)
    @rule(seed=st.integers(0, 999))
    def before_the_start(self, seed):
        self.do(seed, sign_up=2, leave=1, turn_down=1, approve=1, draw=1, delete=1, move_date=1, start=6)

    @precondition(lambda self: self.season.is_running)
    @rule(seed=st.integers(0, 999))
    def while_running(self, seed):
        self.do(
            seed,
            play=7,
            end_without_result=1,
            resign=1,
            delete=1,
            sign_up=1,
            substitute=3,
            withdraw=2,
            penalise=2,
            adjudicate=2,
            void=2,
            replay=3,
            settle=3,
            rank=1,
            reverse=8,
            pass_date=1,
            move_date=2,
            go_on=1,
            close=1,
        )

    def do(self, seed, **weights):
        """Draws until a deed has something to act on."""
        self.chance.seed(f"{self.chance.random()} {seed}")
        while True:
            [deed] = self.chance.choices(list(weights), list(weights.values()))
            with suppress(Refused):
                getattr(self, deed)()
                break
        self.seen.add(deed)
        running.sweep()
        running.sweep()  # which takes in what starting the games has led to
        self.season = now(self.season)

    # What players do.

    def people(self):
        return User.objects.filter(is_active=True).exclude(pk=self.organiser.pk).order_by("pk")

    def sign_up(self):
        join = entering.sign_up if self.season.is_draft else waiting.join
        join(self.season, pick(self.people(), self.chance))

    def leave(self):
        entering.leave(self.season, pick(self.people(), self.chance))

    def delete(self):
        if len(self.people()) < 9:
            raise Refused("Too few would be left for a season.")
        delete_account(pick(self.people().exclude(entrants=None) or self.people(), self.chance))

    def play(self):
        first = self.fixture(game__status="running")
        others = self.season.fixtures.filter(game__status="running").exclude(pk=first.pk).order_by("pk")
        for fixture in (first, *others[: self.chance.choice([0, 0, 3])]):
            finish(fixture, {each.name: self.chance.randint(0, 3) for each in fixture.game.players.all()})

    def end_without_result(self):
        fixture = self.fixture(game__status="running")
        seats.cancel(fixture.game)
        fixture.game.players.update(score=F("seat") % 3)

    def resign(self):
        fixture = self.fixture(game__status="running")
        seats.resign(pick(fixture.game.players.filter(bot=""), self.chance))

    # What organisers do, besides rulings.

    def entrant(self, status="entered"):
        return pick(self.season.entrants.filter(status=status), self.chance)

    def turn_down(self):
        entering.turn_down(self.entrant())

    def approve(self):
        entering.approve(self.entrant("refused"))

    def draw(self):
        drawing.draw(self.season)

    def start(self):
        start(self.season)

    def pass_date(self):
        if self.season.is_overdue:
            raise Refused("It has passed.")
        self.later(days=(self.season.closes_on - today()).days + 1)
        self.client = client_for(self.organiser)

    def move_date(self):
        Season.objects.filter(pk=self.season.pk).update(closes_on=today() + timedelta(days=9))

    def go_on(self):
        self.chance.choice([rulings.start_next_round, rulings.start_final])(self.season)

    def close(self):
        following = closing.close(self.season)
        self.frozen[self.season.pk] = self.figures(self.season)
        self.check_tables(now(self.season))
        self.season, self.referee = following, Referee()

    # Rulings, each through its pages.

    def decide(self, row, step, **entered):
        """Returns the line of the log."""
        path, before = f"{ADMIN}/{row._meta.model_name}/{row.pk}/{step}/", self.all_rows()
        page = Page(self.client, self.client.post(path, {"reason": f"Step {self.steps}", **entered}))
        assert page.status == 200 and self.all_rows() == before, "a preview changes nothing"
        if not page.html.select("#preview"):
            raise Refused(page.text(".errornote"))
        promised = [cell.get_text() for cell in page.html.select(".after tbody :is(bdi, td:nth-child(4))")]
        last = Ruling.objects.first()
        assert page.press(".deed.main").text(".messagelist .success")
        points = {row["player"]: float(row["points"]) for row in self.rows(self.season)}
        for name, shown in zip(promised[::2], promised[1::2], strict=True):
            assert points[name] == pytest.approx(float(shown.replace("−", "-")), abs=0.011)
        return Ruling.objects.filter(pk__gt=last.pk if last else 0).last()

    def fixture(self, **filters):
        return pick(self.season.fixtures.filter(**filters).order_by("pk"), self.chance)

    def substitute(self):
        entrant, keeps = self.entrant(), self.chance.random() < 0.5
        user = pick(self.people(), self.chance)
        self.decide(entrant, "substitute", user=user.username, keeps_points="on" * keeps)
        self.referee.pass_on(entrant.user_id, user.pk, with_results=keeps)

    def withdraw(self):
        self.decide(entrant := self.entrant(), "withdraw")
        self.referee.out.add(entrant.user_id)

    def penalise(self):
        entrant, points = self.entrant(), self.chance.choice([-2, 1, 7])
        self.referee.penalties[self.decide(entrant, "penalty", points=points).pk] = entrant.user_id, points

    def adjudicate(self):
        fixture = self.fixture()
        given = {seat.number: self.chance.randint(0, fixture.seats.count()) for seat in fixture.seats.all()}
        ruling = self.decide(fixture, "adjudicate", **{f"seat_{at}": place for at, place in given.items()})
        kept = {at: place for at, place in given.items() if place}
        places = {at: 1 + sum(other < place for other in kept.values()) for at, place in kept.items()}
        self.referee.decisions[ruling.pk] = fixture.pk, places

    def void(self):
        fixture = self.fixture(**self.chance.choice([{}, {"division": None}]))
        self.referee.decisions[self.decide(fixture, "void").pk] = fixture.pk, VOID

    def replay(self):
        self.decide(self.fixture(status="void"), "replay", reseat=self.chance.choice(["", "on"]))

    def settle(self):
        way = self.chance.choice(["position", "position", "void"])
        expected = {
            each.pk: places_in(each.game) if each.game and way == "position" else VOID
            for each in self.season.fixtures.all()
        }
        for part in self.decide(self.season, "settle", way=way).parts.order_by("pk"):
            self.referee.decisions[part.pk] = part.fixture_id, expected[part.fixture_id]

    def rank(self):
        self.decide(self.season, "ranking")
        self.referee.per_game = not self.referee.per_game

    def reverse(self):
        ruling = pick(self.season.rulings.standing(), self.chance)
        referee, reversal = self.referee, self.decide(ruling, "reverse")
        for each in (ruling, *ruling.parts.all()):
            referee.penalties.pop(each.pk, None)
            referee.decisions.pop(each.pk, None)
        if ruling.kind == "substituted":
            referee.pass_on(ruling.substitute_id, ruling.user_id, with_results=True)
        elif ruling.kind == "withdrawn":
            referee.out.remove(ruling.user_id)
        elif ruling.kind == "replayed":
            referee.decisions[reversal.pk] = ruling.replay_id, VOID
        elif ruling.kind in ("per_game", "by_total"):
            referee.per_game = not referee.per_game
        self.seen.add(f"reverse {ruling.kind}")

    # What must hold.

    def all_rows(self):
        return [list(model.objects.order_by("pk").values()) for model in (Fixture, Seat, Ruling, Player)]

    def rows(self, season):
        content = self.client.get(f"{season.get_absolute_url()}standings.csv").content
        return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))

    def figures(self, season):
        return [row | {"player": ""} for row in self.rows(season)]  # a deleted account loses its name

    @invariant()
    def all_is_well(self):
        self.steps += 1
        self.check_pages()
        for closed in Season.objects.filter(pk__in=self.frozen):
            assert self.figures(closed) == self.frozen[closed.pk]
        if self.season.is_running:
            self.check_tables(self.season)
            self.check_games()

    def check_pages(self):
        season = self.season
        public = [""] if season.is_draft else ["", "games/", "cross-table/", "rulings/"]
        public += ["bracket/"] if season.is_cup and not season.is_draft else []
        steps = ["desk", "schedule", "start"] if season.is_draft else ["desk", "close"]
        paths = [
            *("/leagues/", f"/history/?league={season.league.slug}"),
            *(season.get_absolute_url() + page for page in public),
            *(f"{ADMIN}/season/{season.pk}/{step}/" for step in steps),
            *(f"{ADMIN}/{rows}/?season__id__exact={season.pk}" for rows in ("entrant", "fixture", "ruling")),
        ]
        for path in paths:
            assert self.client.get(path).status_code == 200, path

    def check_tables(self, season):
        rows = self.rows(season)
        for division in season.divisions.all():
            placed = [row for row in rows if row["division"] == str(division) and row["place"]]
            columns = ("place", "played", "wins", "points", "per_game")
            shown = {row["player"]: tuple(float(row[column]) for column in columns) for row in placed}
            assert shown == self.referee.table(season, division)
            assert list(shown.values()) == sorted(shown.values(), key=lambda line: line[0])

    def check_games(self):
        season = self.season
        for fixture in season.fixtures.select_related("game").prefetch_related("seats__entrant"):
            people = [seat.entrant.user_id for seat in fixture.seats.all()]
            assert len(set(people)) == len(people) and fixture.status != "due"
            is_on = bool(fixture.game and fixture.game.is_running)
            assert is_on == (fixture.status == "running") or fixture.status == "walkover"
            if is_on:
                assert people == [player.user_id for player in fixture.game.players.all()]
                assert all(self.referee.is_in(each.user) for each in fixture.game.players.filter(bot=""))
        for waits in season.fixtures.filter(status="planned"):
            assert season.is_overdue or season.fixtures.filter(status="running", division=waits.division)


def run(shape, later, seen, leagues, steps):
    machine = type("Machine", (AnyOrder,), {"shape": shape, "later": staticmethod(later), "seen": seen})
    limits = settings(
        max_examples=leagues,
        stateful_step_count=steps,
        suppress_health_check=list(HealthCheck),
        phases=[Phase.generate],  # shrinking a seed finds nothing simpler
    )
    run_state_machine_as_test(machine, settings=limits)


@pytest.mark.slow
def test_a_league_stays_right_whatever_happens(organiser, later, caplog):
    seen = set()
    crowd(11)
    for shape in SHAPES:
        run(shape, later, seen, leagues=int(os.environ.get("LEAGUES_IN_ANY_ORDER", "1")), steps=25)
    assert not [record for record in caplog.records if record.exc_info]  # the sweep only logs a fault
    made = {"substitute", "withdraw", "penalise", "adjudicate", "void", "replay", "settle", "rank"}
    assert seen >= made | {"sign_up", "play", "reverse", "move_date", "delete"}
