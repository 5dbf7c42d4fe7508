"""From the host's settings to the first position (P1 to P4)."""

from collections.abc import Collection, Sequence
from random import Random
from typing import Any

import msgspec
from msgspec.structs import replace

from games.engines.power_grid import boards, rounds
from games.engines.power_grid.boards import BOARDS, rules_of
from games.engines.power_grid.deck import shuffled
from games.engines.power_grid.editions import EDITIONS
from games.engines.power_grid.map import Map
from games.engines.power_grid.moves import Move, Pick
from games.engines.power_grid.phases import picking
from games.engines.power_grid.plants import STEP_3
from games.engines.power_grid.rules import Rules
from games.engines.power_grid.state import Options, Player, Setup, State
from games.engines.power_grid.working_copy import WorkingCopy
from games.engines.protocol import BadSettings, Settings

SEATS = range(2, 7)


def check(settings: Settings) -> tuple[Rules, Options]:
    if not 1 <= settings.revision <= boards.REVISION:
        raise BadSettings("unknown_revision", revision=settings.revision, known=boards.REVISION)
    for place, value, known in (("board", settings.board, BOARDS), ("edition", settings.edition, EDITIONS)):
        if value not in known:
            raise BadSettings("unknown", place=place, value=value, known=list(known))
    if settings.players not in SEATS:
        raise BadSettings("player_count", count=settings.players, least=SEATS[0], most=SEATS[-1])
    try:
        options = msgspec.convert(settings.options, Options)
    except msgspec.ValidationError as error:
        detail, _, path = str(error).partition(" - at `$")
        raise BadSettings("bad_value", place="options" + path.rstrip("`"), detail=detail) from None
    rules = rules_of(settings)
    if settings.edition not in rules.editions:
        raise BadSettings("edition_not_offered")
    if options.flux_generator and not rules.offers_flux_generator:
        raise BadSettings("flux_not_offered")
    if settings.regions and options.pick_regions:
        raise BadSettings("regions_chosen_and_picked")
    if settings.regions:
        _check_regions(rules, settings.regions, settings.players)
    return rules, options


def regions_from_code(map: Map, code: str) -> tuple[str, ...]:
    """Read a `setmap` code such as 101100: a digit for each region, in the order of the map's file."""
    if len(code) != len(map.regions) or set(code) - {"0", "1"}:
        raise BadSettings("bad_region_code", digits=len(map.regions))
    if "1" not in code:
        raise BadSettings("no_regions")
    return tuple(region for region, digit in zip(map.region_ids, code, strict=True) if digit == "1")


def deal(settings: Settings, chance: Random, order: Sequence[int] | None) -> Setup:
    rules, options = check(settings)
    piles = rules.deal_plants(settings.players, chance)
    setup = Setup(
        regions=settings.regions or _drawn_regions(rules, options, settings.players, chance),
        order=tuple(order or shuffled(range(settings.players), chance)),
        market=tuple(sorted(piles.market)),
        deck=piles.deck(chance, flux_generator=options.flux_generator),
        reshuffle=tuple(shuffled(rules.plant_cards, chance)),
    )
    return rules.finish_deal(setup, chance)


def start(settings: Settings, setup: Setup) -> State:
    rules, options = check(settings)
    if not (setup.regions or options.pick_regions):
        raise BadSettings("empty", place="setup.regions")
    _check_setup(setup, rules, settings.players)
    state = State(
        board=settings.board,
        edition=settings.edition,
        revision=settings.revision,
        options=options,
        regions=setup.regions,
        order=setup.order,
        players=(Player(rules.starting_money),) * settings.players,
        fuel=rules.opening_fuel(),
        supply=rules.fuel_box - rules.opening_fuel(),
        market=tuple(sorted(setup.market)),
        deck=setup.deck,
        reshuffle=setup.reshuffle,
        second_reshuffle=setup.second_reshuffle,
        phase=rules.phases[0] if setup.regions else "picking",
        facts=rules.opening_facts(setup),
    )
    game = WorkingCopy(state, rules)
    rounds.begin_game(game)
    return game.state


def as_recorded(
    settings: Settings, setup: Setup, moves: Sequence[Move]
) -> tuple[Settings, Setup, list[Move]]:
    """The same game, as if dealt with the regions that were picked. Picking that broke off is completed."""
    options = {name: value for name, value in settings.options.items() if name != "pick_regions"}
    if not setup.regions:
        picked = [move.region for move in moves if isinstance(move, Pick)]
        setup = replace(setup, regions=picking.outcomes(rules_of(settings), settings.players, picked)[0])
    return replace(settings, options=options), setup, [move for move in moves if not isinstance(move, Pick)]


def _drawn_regions(rules: Rules, options: Options, players: int, chance: Random) -> tuple[str, ...]:
    """None, if the players are to pick them and have a choice."""
    playable = rules.playable_regions(players)
    return () if options.pick_regions and len(playable) > 1 else chance.choice(playable)


def _check_regions(rules: Rules, regions: tuple[str, ...], players: int) -> None:
    _check_items("regions", regions, rules.map.region_ids)
    if len(regions) != rules.region_count[players]:
        raise BadSettings(
            "region_count", players=players, needed=rules.region_count[players], chosen=len(regions)
        )
    if not rules.allows_regions(regions):
        raise BadSettings("regions_apart")


def _check_setup(setup: Setup, rules: Rules, players: int) -> None:
    """A given deal need not be one that `deal` could draw; its parts must only exist, and once each."""
    _check_items("setup.regions", setup.regions, rules.map.region_ids)
    _check_items("setup.order", setup.order, range(players))
    if len(setup.order) != players:
        raise BadSettings("order_incomplete", players=players)
    _check_items("setup.market", setup.market, rules.plant_cards)
    _check_items("setup.deck", setup.deck, [*rules.plant_cards, STEP_3], seen=setup.market)
    _check_items("setup.reshuffle", setup.reshuffle, rules.plant_cards)
    _check_items("setup.second_reshuffle", setup.second_reshuffle, rules.plant_cards)
    _check_items("setup.blocked", setup.blocked, rules.map.cities)
    rules.check_setup(setup)


def _check_items(place: str, items: Sequence[Any], known: Collection[Any], seen: Sequence[Any] = ()) -> None:
    for index, item in enumerate(items):
        if item not in known:
            raise BadSettings("unknown", place=f"{place}[{index}]", value=item, known=list(known))
        if item in seen or item in items[:index]:
            raise BadSettings("repeated", place=f"{place}[{index}]", value=item)
