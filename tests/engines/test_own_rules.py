"""Bots, pages and stored games follow whatever a board's rules say, in whichever revision."""

import shutil
from random import Random

import pytest
from msgspec.structs import replace

from games.actions import bot_turns, importing
from games.bots.power_grid import BOTS
from games.engines.power_grid import Build, Settings, boards, power_grid
from games.engines.power_grid import map as maps
from games.engines.power_grid.boards.usa import Usa
from games.engines.power_grid.engine import PowerGrid
from games.engines.protocol import BadSettings
from games.engines.record import Record, read_record, write_record
from games.history.audit import fault_of
from tests.bots.games import QUICK_LEVELS, game
from tests.engines.positions import cost, player, turn
from tests.pages import visit
from tests.tables import fresh, game_at, skip_to, start_game

APART = ("north-east", "north-west", "south-west")  # the first touches neither of the others


class Surcharge(Usa):
    key = "surcharge"
    maps = {"classic": "usa"}

    def price_house(self, network, city):
        house = super().price_house(network, city)
        return house._replace(link=house.link + 9)


@pytest.fixture
def surcharge(monkeypatch):
    monkeypatch.setitem(boards.BOARDS, Surcharge.key, Surcharge)


@pytest.mark.parametrize("level", QUICK_LEVELS)
def test_bots_pay_what_a_board_asks_for_a_house(surcharge, level):
    assert game(",".join([level] * 3), Surcharge.key).rounds < 25  # an illegal move would have raised


@pytest.mark.slow
def test_the_expert_pays_what_a_board_asks_for_a_house(surcharge):
    assert game("expert,easy", Surcharge.key).rounds < 25


def test_the_page_asks_what_a_board_asks_for_a_house(surcharge, users, ann):
    stored = game_at(turn("building", player(4, cities=["savannah"]), board=Surcharge.key), users)
    assert visit(ann, stored).price(cities=["jacksonville"]).text("#play") == "Build 1 city for 19"


def record_on_regions_apart():
    settings, chance = Settings(board="usa", players=3), Random(0)
    setup = replace(power_grid.deal(settings, chance), regions=APART)
    state, moves = power_grid.start(settings, setup), []
    while state.to_move and state.round < 40:
        view = power_grid.view(state, state.to_move[0])
        moves.append(BOTS["hard" if view.seat else "normal"](view, chance))
        state, _ = power_grid.apply(state, moves[-1])
    return Record(power_grid, settings, ["a", "b", "c"], setup, moves), state


def test_bots_build_on_regions_that_are_not_connected():
    assert not boards.latest_rules("usa", "classic").allows_regions(APART)
    _record, state = record_on_regions_apart()
    assert min(len(each.cities) for each in state.players) >= 7


def test_playing_on_in_regions_that_are_not_connected_gives_hints_and_bots_that_build(ann):
    record, _state = record_on_regions_apart()
    imported = importing.import_record(write_record(record))
    type(imported).objects.update(status="finished")  # no network there can end the game
    at = next(at for at, move in enumerate(record.moves) if at > 40 and isinstance(move, Build))
    stored = importing.play_on(fresh(imported), ann, at, record.moves[at].seat)
    assert visit(ann, stored).press("#ask-hint").text("#hint").startswith("Build")
    before = sum(each.score for each in stored.players.exclude(bot=""))
    for _ in range(60):
        if fresh(stored).bot_due_at:
            bot_turns.move_bot(stored.pk)
        else:
            visit(ann, stored).press("#ask-hint").press(
                "#pass.primary, .plays:not(:has(#pass.primary)) #play"
            )
        if sum(each.score for each in stored.players.exclude(bot="")) > before:
            return
    pytest.fail("No bot has built.")


@pytest.fixture
def release_revision_2(monkeypatch, tmp_path):
    """It makes the link from Savannah to Jacksonville cost 7, not 0."""

    def forget():
        maps.read_file.cache_clear()
        maps.load_map.cache_clear()
        boards.rules_for.cache_clear()

    def release():
        shutil.copytree(maps.MAPS, tmp_path / "maps")
        with (tmp_path / "maps" / "usa.toml").open("a") as file:
            file.write("\n[revisions.2.links]\nsavannah = { jacksonville = 7 }\n")
        monkeypatch.setattr(maps, "MAPS", tmp_path / "maps")
        monkeypatch.setattr(boards, "REVISION", 2)
        monkeypatch.setattr(PowerGrid, "revision", 2)
        forget()

    yield release
    forget()


def test_a_correction_applies_from_its_revision_on(release_revision_2):
    with pytest.raises(BadSettings):
        power_grid.check(Settings(board="usa", players=3, revision=2))
    release_revision_2()
    states = [turn("building", player(4, cities=["savannah"]), revision=number) for number in (1, 2)]
    assert [cost(state, Build(0, ("jacksonville",))) for state in states] == [10, 17]


def test_running_games_and_records_keep_their_revision_and_new_games_get_the_latest(
    release_revision_2, users, ann
):
    running = game_at(turn("building", player(4, cities=["savannah"])), users)
    played = skip_to(start_game(users[:5]))
    assert {"savannah", "jacksonville"} <= set(played.view(None).houses)
    content = visit(ann, f"{played.get_absolute_url()}record/").response.content
    release_revision_2()
    assert visit(ann, running).price(cities=["jacksonville"]).text("#play") == "Build 1 city for 10"
    assert fault_of(fresh(played)) is None
    assert list(read_record(content, {power_grid.key: power_grid}).states())[-1] == played.load_state()
    visit(ann, "/games/new/").press("[name=create]")
    assert ann.hosted.latest("pk").revision == 2


def test_a_state_of_format_1_is_upgraded_and_one_of_a_later_release_refused():
    state = turn("building", player(4, cities=["tokyo"]), board="japan")
    stored = power_grid.dump(state)
    del stored["facts"]
    for seat, each in enumerate(stored["players"]):
        each["jumped"] = seat == 1
    view = power_grid.view(power_grid.load_state(stored, 1), None)
    assert [each.jumped for each in view.players] == [False, True, False]
    with pytest.raises(ValueError, match="later release"):
        power_grid.load_state(power_grid.dump(state), power_grid.state_format + 1)
