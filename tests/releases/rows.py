"""What a release's sample backup holds: a little of everything that people store."""

from datetime import timedelta
from unittest.mock import patch

from accounts import tokens
from accounts.models import Invite, User
from games import catalog
from games.actions import bot_accounts, importing, outages, pausing, play, quick_match, reviewing, talking
from games.clocks import breaks
from games.engines.record import write_record
from games.history import records, summaries
from games.leagues import reversals, rulings, running
from games.leagues.calendar import keeping
from games.notifications import hook_keeping
from tests.leagues import seasons
from tests.tables import NAMES, make_guest, make_user, open_table, play_on, seat, skip_to, start_game

HOOK = {"address": "https://hooks.invalid/sample", "format": "json"}  # no site lists this host
TOKEN = tokens.PREFIX + "0" * 48


def fill():
    users = [make_user(name) for name in NAMES[:3]]
    for kind in catalog.GAMES:
        add_games(users, kind)
    add_ways_to_play(users)
    add_leagues(users)
    add_programs(users)
    Invite.objects.create(name="A new member")
    outages.beat()
    User.objects.update(password="!")


def add_games(users, kind):
    finished = skip_to(start_game(users[:2], kind=kind, rated=True))
    summaries.summary_of(finished)
    if finished.entry.study:
        reviewing.request(seat(finished, 0))
        while reviewing.due().exists():
            reviewing.work()
    importing.import_record(write_record(records.record_of(finished)), users[0])
    importing.play_on(finished, users[1], after=6, seat=0)

    game = start_game(users, kind=kind, turn_time=timedelta(days=2), rated=True)
    game = skip_to(game, lambda view: view.round == 3)
    talking.say(seat(game, 0), "Grüße, @bob! Удачи, 加油")
    play_on(game, until=lambda now: now.move_count > game.move_count + 1)
    skip_to(start_game(users[:1], ["easy", "easy"], kind=kind), lambda view: view.round == 2)


def add_ways_to_play(users):
    open_table(users[0])
    quick_match.enter(users[1], "three_days", kind="powergrid", seats=4, boards=[], takes_bots=False)
    picking = start_game(users, board="northern-europe", edition="recharged", options={"pick_regions": True})
    play_on(picking, until=lambda now: now.move_count == 1)
    with_guest = skip_to(
        start_game([users[0], make_guest()], board="manhattan", edition="recharged"),
        lambda view: view.round == 2,
    )
    play.instruct(seat(with_guest, 0), {"best_run": True})
    live = start_game(users[:2], turn_time=timedelta(minutes=2))
    for player in live.players.all():
        pausing.ask(player, breaks.BREAKS[0])


def add_leagues(users):
    season = seasons.start(seasons.make_season(users[0], table_sizes=[3], games_each=2), users)
    skip_to(season.fixtures.first().game)
    running.sweep()
    grounds = rulings.Grounds(users[0], "As agreed")
    reversals.reverse(rulings.penalise(seasons.entrant(season, "bob"), 2, grounds), grounds)
    hook_keeping.put(users[0], {"scope": "league", "league": season.league}, **HOOK)

    cup = seasons.make_season(users[0], "cup", format="cup", games_each=1, table_sizes=[3], finalists=3)
    with keeping.changing(cup.league) as calendar:
        calendar.signup_days = 14


def add_programs(users):
    program = make_user("ada")
    bot_accounts.declare(program)
    with patch("secrets.token_hex", return_value=TOKEN.removeprefix(tokens.PREFIX)):
        tokens.create(program, "At home", can_play=True)
    tokens.create(users[0], "Statistics", can_play=False)
    game = start_game([users[0], User.objects.get(pk=program.pk)])
    hook_keeping.put(users[0], {"scope": "table", "game": game}, **HOOK)
    hook_keeping.put(users[1], {"scope": "player", "owner": users[1]}, **HOOK)
    play_on(game, until=lambda now: now.move_count == 1)
