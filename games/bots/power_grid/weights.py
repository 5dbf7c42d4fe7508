"""The numbers behind a bot's judgment. Amounts are in Elektro unless a comment says otherwise."""

import json
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

TUNED_FILE = Path(__file__).with_name("tuned.json")


def _weight(sound: float, nudge: float, least: float = 0) -> Any:
    """`sound` is what `normal` uses. Tuning tries changes of about `nudge`, and never goes under `least`."""
    return field(default=sound, metadata={"nudge": nudge, "least": least})


@dataclass(frozen=True, eq=False)  # compared by identity, which makes a cheap key for caches
class Weights:
    looks_ahead: bool = False  # tries other building plans, and leaves rivals short of fuel at the end
    sale_worth: float = 1  # of an Elektro from a card that sells, which needs neither fuel nor cities

    # The length of the game
    more_rounds: float = _weight(0, 0.25, least=-2)  # added to the forecast

    # What a set of plants is worth
    patience: float = _weight(0.75, 0.08, least=0.3)  # a round's profit against that of the round before
    this_round: float = _weight(1, 0.2, least=0.3)  # the weight of the present round's profit
    idle_cash: float = _weight(0.1, 0.15)  # against each Elektro that cannot go into a powered house
    thirst: float = _weight(0, 1, least=-3)  # against each token that the plants burn
    reinvested: float = _weight(0.7, 0.2)  # the share of profit that goes into houses
    later_capacity: float = _weight(6, 1.2, least=2)  # a round's price of a city powered by a later plant
    final_city: float = _weight(20, 5)  # a city powered at the end of the game
    last_round_city: float = _weight(60, 15, least=10)  # the same, when the end is this round
    far_end: float = _weight(0.9, 0.04, least=0.5)  # the end's weight shrinks by this for each round to go
    spare_capacity: float = _weight(0, 0.8, least=-3)  # cities aimed for beyond those that end the game
    later_powers: float = _weight(5.5, 0.4, least=3)  # cities powered by a plant bought in a later round
    later_price: float = _weight(40, 7, least=10)
    lasting_fuel: float = _weight(1, 0.5)  # rounds of fuel charged to a plant that is kept to the end
    high_number: float = _weight(0, 0.15, least=-1)  # for each point of the best plant: it breaks order ties
    early_finish: float = _weight(0, 20)  # for plants and cash that could end and win the game this round

    # Bidding
    bargain_early: float = _weight(5, 5, least=-20)  # the least gain for which a plant is bought
    bargain_late: float = _weight(5, 6, least=-20)
    other_plant: float = _weight(0.8, 0.2)  # trust in getting the next best plant instead
    coming_plant: float = _weight(0, 0.25)  # trust in getting the future market's first plant instead
    drawn_plant: float = _weight(0, 0.25)  # trust in getting the plant that a sale draws in Step 3 instead
    overbid_early: float = _weight(1, 0.5, least=-0.5)  # extra weight of an Elektro above the minimum bid
    overbid_late: float = _weight(0.5, 0.4, least=-0.5)
    gift: float = _weight(0, 1.5, least=-5)  # against each city of capacity that a sale uncovers for rivals
    last_choice: float = _weight(0, 5, least=-20)  # more gain asked of a plant when no rival can bid

    # Fuel
    foresight: float = _weight(1.5, 0.6)  # rounds for which the trend of fuel prices is carried on
    own_demand: float = _weight(1.5, 0.6, least=0.5)  # spaces that prices climb for each token burnt
    stock_early: float = _weight(1, 0.8, least=-3)  # the least saving for which a token is bought early
    stock_late: float = _weight(1, 0.8, least=-3)
    scarcity: float = _weight(4, 3)  # above the dearest space, for a token that a later market may lack
    urgent: float = _weight(8, 2.5, least=1)  # the saving for which a token comes before a house
    fuel_kept: float = _weight(0.8, 0.2)  # the worth of an unburnt token, as a share of its price

    # How many houses
    house_early: float = _weight(8, 3, least=-20)  # the worth of a house beside this round's income
    house_late: float = _weight(10, 4, least=-20)
    dearness_step_1: float = _weight(0.3, 0.12)  # the share of a house's price that waiting might save
    dearness_later: float = _weight(0.3, 0.12)
    idle_house_early: float = _weight(6, 4)  # against each house beyond the plants' capacity
    idle_house_late: float = _weight(4, 4)
    plenty: float = _weight(
        150, 20, least=60
    )  # next round needs no more cash, so the rest may go into houses
    order_early: float = _weight(1, 2, least=-5)  # against each rival overtaken in turn order
    order_late: float = _weight(2, 3, least=-5)
    order_fuel: float = _weight(0, 0.5)  # more against it, for each token that the plants burn
    plant_fund: float = _weight(30, 12)  # kept for the next auction when capacity runs short
    upgrade_fund: float = _weight(0, 12)  # kept when a much larger plant is for sale
    thrift: float = _weight(0.2, 0.15)  # against each Elektro missing from next round's needs
    step_2: float = _weight(0, 5, least=-20)  # against being the one who starts Step 2
    nerve: float = _weight(0.8, 0.12, least=0.3)  # the least chance of winning on which to end the game

    # Which houses
    start_room: float = _weight(0.5, 0.2, least=0.05)  # the share of the next houses' price in a start
    crowding: float = _weight(4, 3)  # against each rival next to a start
    special_house: float = _weight(8, 4)  # the least saving for which a special house is built
    next_houses: float = _weight(0, 0.25)  # the share of the following houses' price in a plan
    blocking: float = _weight(0, 1.5)  # for taking a city that a rival could reach cheaply


NUDGES: dict[str, float] = {each.name: each.metadata["nudge"] for each in fields(Weights) if each.metadata}
LEAST: dict[str, float] = {each.name: each.metadata["least"] for each in fields(Weights) if each.metadata}


def as_hard(tuned: dict[str, float]) -> Weights:
    """These weights, with the two that tuning leaves alone."""
    # `sale_worth` was set by trial. With 1, `hard` is only at par on the board that has mines.
    return Weights(looks_ahead=True, sale_worth=2.2, **tuned)


SOUND = Weights()
TUNED = as_hard(json.loads(TUNED_FILE.read_text(encoding="utf-8"))["weights"])


def by_stage(early: float, late: float, stage: float) -> float:
    return early + (late - early) * stage
