"""What a seat can tell of the turns to come, from its view alone."""

from collections.abc import Sequence
from dataclasses import replace

from games.engines.power_grid import rounds
from games.engines.power_grid.advice import best_run
from games.engines.power_grid.fuel import NO_FUEL
from games.engines.power_grid.moves import Build, Buy, Move, Pass, Power
from games.engines.power_grid.network import House
from games.engines.power_grid.state import Phase, Player, State
from games.engines.power_grid.storage import Run
from games.engines.power_grid.view import View, view_of
from games.engines.power_grid.working_copy import WorkingCopy

LAST_BUILD_CITIES = 4  # that a leader often builds in the last round
STEP_2_BUILD_CITIES = 3  # and in the round that starts Step 2
END_NEAR, END_CERTAIN = 1, 2


def next_round_of(view: View, phase: Phase) -> int:
    """The round in which the seat next acts in this phase."""
    return view.round + view.has_finished(phase, view.me.seat)


def planned_round(view: View) -> int:
    """Once a player has built, the rest of their round is settled, and they plan the next."""
    return next_round_of(view, "building")


def near_step(view: View) -> int | None:
    """A later Step that may well begin within a round."""
    cards = view.cards_before_step_3
    if cards is not None and cards <= len(view.players):
        return view.rules.step_of_card(view.facts)
    if view.coming_step > 1 or view.step_2_cities is None:
        return None
    return 2 if view.step_2_cities - view.largest_network <= STEP_2_BUILD_CITIES else None


def starts_step_2(view: View, houses: Sequence[House] = ()) -> bool:
    """Whether Step 2 starts once everyone has built, if the seat adds these houses and nobody else any."""
    if view.step > 1:
        return False
    game = WorkingCopy(known_state(view), view.rules, blind=True)
    state = game.state
    for house in houses:
        seat = view.me.seat
        state.houses = {**state.houses, house.city: (*state.houses.get(house.city, ()), seat)}
        game.change_player(seat, cities=(*state.players[seat].cities, house.city))
    return view.rules.starts_step_2(state)


def ending(view: View) -> int:
    """0, `END_NEAR` or `END_CERTAIN`, by the largest network."""
    gap = view.end_cities - view.largest_network
    return END_CERTAIN if gap <= 0 else END_NEAR if gap <= LAST_BUILD_CITIES else 0


def next_round(view: View, own_run: Run | None = None, *, sell: bool = True) -> View | None:
    """The next round's start, if nobody builds any more and all power what they can. None after the last.

    The rules play the rest of the round on what the view holds, so no card is drawn that it does not show.
    """
    game = WorkingCopy(known_state(view), view.rules, blind=True)
    while game.state.round == view.round:
        if game.state.result:
            return None
        rounds.play(game, _idle_move(view, game.state, own_run, sell))
    return replace(
        view_of(game.state, view.rules, view.seat),
        deck_size=view.deck_size,
        cards_before_step_3=view.cards_before_step_3,
        top_card=None,
    )


def fuel_view(view: View) -> View:
    """With the fuel markets of this round's fuel phase, before which a Step may yet begin."""
    if view.phase != "auction" or view.coming_step == view.step:
        return view
    state = known_state(view)
    state.step = view.coming_step
    markets = view.rules.fuel_markets(state, () if view.seat is None else view.me.cities)
    return replace(view, fuel_markets=markets).at_each_market()[0]


def _idle_move(view: View, state: State, own_run: Run | None, sell: bool) -> Move:
    seat, task = state.to_move[0], rounds.task(state)
    if task == "power":
        run = own_run if own_run and seat == view.seat else best_run(view, view.players[seat])
        return Power(seat, run.plants, run.fuel, sell or seat != view.seat)
    return Build(seat, ()) if task == "build" else Buy(seat, NO_FUEL) if task == "buy" else Pass(seat)


def known_state(view: View) -> State:
    """Between two sales, with no hidden card and no hidden money."""
    return State(
        board=view.rules.key,
        edition=view.rules.edition.key,
        revision=view.rules.revision,
        options=view.options,
        regions=view.regions,
        round=view.round,
        step=view.step,
        phase=view.phase,
        order=view.order,
        waiting=view.waiting,
        players=tuple(Player(each.money or 0, each.plants, each.fuel, each.cities) for each in view.players),
        houses=dict(view.houses),
        fuel=view.fuel_markets[0].tokens,
        supply=view.supply,
        market=(*view.for_sale, *view.future),
        deck=view.next_plants,
        reshuffle=(),
        discards=view.discards,
        sales=view.sales,
        step_3_due=view.step_3_due,
        discount=view.discount,
        facts=view.facts,
    )
