"""What each kind of hook is told, and when it is told nothing."""

from datetime import timedelta
from random import Random

from django.core import mail
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games import tasks
from games.actions import account_deletion, lobby, rematches, seats, take_backs, timeouts
from games.leagues import closing, news, rulings
from games.notifications.models import Hook, Notice
from games.sending import delivery
from tests.leagues import seasons
from tests.tables import awaited, fresh, open_table, seat, skip_to, start_game, submit


def move(game):
    game = fresh(game)
    return submit(game, game.entry.bots["easy"](game.view(awaited(game)[0]), Random(0)))


def titles(events):
    return [event["title"] for event in events]


def test_a_player_hears_of_their_turn_and_the_last_warning(hook, told, ann, bob, later):
    hook(ann)
    game = start_game([ann, bob], name="Friday", turn_time=timedelta(days=1))
    assert told(seconds=170) == []
    [turn] = told()
    assert (turn["type"], turn["title"]) == ("game.turn", "Friday waits for ann")
    assert "ann is choosing a plant" in turn["lines"][0] and turn["deadline"]
    assert turn["data"]["waiting_for"] == [{"seat": 0, "name": "ann"}]
    for expected in ([], ["Friday: time is almost up for ann"]):  # the reminder is not sent
        later(to=seat(game, 0).alarm_at)
        timeouts.ring(game.pk, 0)
        assert titles(told()) == expected


def test_a_turn_that_is_over_is_dropped_and_many_games_share_a_message(hook, calls, ann, bob):
    hook(ann)
    games = [start_game([ann, bob], name=f"Game {number}") for number in range(3)]
    move(games[0])
    [call] = calls()
    assert titles(call.json["events"]) == ["Game 1 waits for ann", "Game 2 waits for ann"]
    assert not Notice.objects.filter(hook__isnull=False).exists()


def test_a_table_hears_only_of_turns_that_wait_and_then_of_the_result(hook, told, ann, bob, cem):
    game = start_game([ann, bob, cem], name="Friday")
    hook(ann, game=game)
    for _move in range(6):
        move(game)
        assert told(minutes=2) == []
    assert titles(told()) == [f"Friday waits for {seat(game, awaited(game)[0])}"]
    assert told() == []
    game = skip_to(move(game))
    [result] = told(seconds=0)
    winner = game.players.get(rank=1)
    assert result["title"] == f"Friday: {winner} wins" and result["lines"][0].startswith(f"1. {winner}")
    assert [each["place"] for each in result["data"]["places"]] == [1, 2, 3]
    assert told() == []


def test_bots_and_a_live_game_in_full_swing_send_nothing(hook, told, ann, bob):
    solo = start_game([ann], ["easy"])
    hook(ann, game=solo)
    move(solo)
    assert told() == []
    live = open_table(ann, seats=2, name="Live", turn_time=timedelta(minutes=1))
    hook(ann, game=live)
    hook(bob)
    lobby.join(live, bob)
    assert told(seconds=30)
    for _move in range(4):
        move(live)
        assert told(seconds=50) == []


def test_a_take_back_drops_or_corrects_the_message(hook, told, ann, bob):
    game = start_game([ann, bob], name="Friday")
    hook(ann, game=game)
    hook(bob)
    for is_late in (False, True):
        decision = seat(game, 0).decision
        move(game)
        if is_late:
            assert titles(told()) == ["Friday waits for bob"] * 2
        take_backs.take_back(seat(game, 0), decision)
        assert titles(told()) == ["Friday waits for ann"]


def test_no_secret_changes_a_message(hook, calls, ann, bob):
    hook(ann, format="discord")
    game = start_game([ann, bob], public=False)
    pending = Notice.objects.get(hook__isnull=False)
    [before] = calls()
    for player in game.state["players"]:
        player["money"] = 4321
    game.save()
    game.players.update(
        problem={"code": "too_dear", "values": {}}, note="Mine", orders={"bid": {"limit": 4321}}
    )
    pending.save()
    [after] = calls()
    assert after.body == before.body and game.invitation_token not in after.body.decode()


def test_a_move_asks_for_no_hook_where_none_is_set(game, hook, outsider):
    hook(outsider)
    with CaptureQueriesContext(connection) as queries:
        skip_to(move(game))
    assert not [each for each in queries if '"notifications_hook"' in each["sql"]]


def test_the_site_hears_of_public_tables_that_are_still_open(hook, told, boss, ann, bob):
    hook(boss, scope="site")
    open_table(bob, name="Private", public=False)
    start_game([bob], ["easy"])
    for number in range(5):
        open_table(ann, name=f"Table {number}")
    events = told(seconds=20)
    assert titles(events) == [f"New table: Table {number}" for number in range(3)]
    assert "1 of 3 seats taken" in events[0]["lines"][0]
    open_table(bob)
    assert [len(told(seconds=seconds)) for seconds in (59, 1)] == [0, 1]


def test_a_league_hears_of_rounds_results_rulings_and_announcements(hook, told, users, ann):
    season = seasons.make_season(ann, table_sizes=[3], games_each=2, by_rounds=True)
    hook(ann, league=season.league)
    season = seasons.start(season, users[:3])
    started, first = told()
    assert (started["type"], first["type"]) == ("league.season_started", "league.round")
    assert sorted(first["data"]["games"][0]["players"]) == ["ann", "bob", "cem"]
    seasons.finish(season.fixtures.get(round=1), {"bob": 90, "cem": 50})
    result, second = told()
    assert result["lines"] == ["1. bob", "2. cem", "3. ann"] and "round 2 begins" in second["title"]

    fixture = season.fixtures.get(round=2)
    assert seasons.preview(ann, fixture, "void").html.select("#preview")
    assert told() == []
    rulings.void(fixture, rulings.Grounds(ann, "Agreed"))
    news.announce(season.league.announcements.create(title="Party", text="On Friday.\nBring fuel."))
    closing.close(season)
    ruling, party, closed = told()
    assert (ruling["type"], ruling["data"]["games"][0]["places"]) == ("league.ruling", [])
    assert (party["title"], party["lines"]) == ("Winter: Party", ["On Friday.", "Bring fuel."])
    assert closed["lines"] == ["Champion: bob"]


def test_a_hook_goes_with_its_owners_place(hook, told, ann, bob, cem, outsider):
    game, league = start_game([ann, bob], public=False), seasons.make_season(ann).league
    league.organisers.add(cem)
    hook(ann, game=game)
    hook(ann, league=league)
    seats.replace(seat(game, 0), outsider)
    league.organisers.remove(ann)
    news.announce(league.announcements.create(title="Party", text="On Friday."))
    assert told() == [] and not Hook.objects.exists() and not fresh(game).has_hook
    delivery.send_due()
    assert [each.to for each in mail.outbox if "webhook" in each.subject] == [[cem.email]]


def test_deleting_an_account_erases_its_hooks_before_its_games_end(hook, told, ann):
    hook(ann)
    hook(ann, game=start_game([ann], ["easy"]))
    account_deletion.delete_account(ann)
    assert not Hook.objects.exists() and told() == []


def test_only_the_same_hosts_rematch_keeps_the_hook_and_an_old_one_is_erased(hook, ann, bob, later):
    kept = []
    for asker in (ann, bob):
        game = start_game([ann, bob], kind="dunkelflaute")
        first = hook(ann, game=game)
        seats.cancel(game)
        again = fresh(rematches.rematch(game, asker))
        kept.append(again.has_hook and (again.hook.address, again.hook.key) == (first.address, first.key))
    assert kept == [True, False]
    later(days=31)
    tasks.forget_hooks()
    assert [each.game.is_open for each in Hook.objects.all()] == [True]


def test_everyone_awaited_at_once_is_named_in_one_event(hook, told, ann, bob):
    game = start_game([ann, bob], kind="dunkelflaute")
    hook(ann, game=game)
    game = skip_to(game, lambda view: view.phase == "production")
    [event] = told()
    assert [each["seat"] for each in event["data"]["waiting_for"]] == [0, 1]
    assert "ann and bob are making energy" in event["lines"][0]


def test_the_first_turn_of_a_league_game_reaches_its_players_hook(hook, told, users):
    for user in users[:3]:
        hook(user)
    seasons.start(seasons.make_season(table_sizes=[3], games_each=1), users[:3])
    assert [event["type"] for event in told()] == ["game.turn"]
