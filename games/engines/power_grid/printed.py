"""The numbers printed in the rulebook. They are the defaults of `Rules`: ask that for a game's own."""

from collections.abc import Mapping

ByPlayers = Mapping[int, int]
Resupply = Mapping[str, Mapping[int, tuple[int, int, int]]]  # kind, players, Step

STARTING_MONEY = 50
REGIONS: ByPlayers = {2: 3, 3: 3, 4: 4, 5: 5, 6: 5}
PLANT_LIMIT: ByPlayers = {2: 4, 3: 3, 4: 3, 5: 3, 6: 3}
STEP_2_CITIES: ByPlayers = {2: 10, 3: 7, 4: 7, 5: 7, 6: 6}
END_CITIES: ByPlayers = {2: 21, 3: 17, 4: 17, 5: 15, 6: 14}
REMOVED: ByPlayers = {2: 8, 3: 8, 4: 4, 5: 0, 6: 0}
REMOVED_LOW: ByPlayers = {2: 1, 3: 2, 4: 1, 5: 0, 6: 0}
REMOVED_HIGH: ByPlayers = {2: 5, 3: 6, 4: 3, 5: 0, 6: 0}

RESUPPLY: Resupply = {
    "coal": {2: (3, 4, 3), 3: (4, 5, 3), 4: (5, 6, 4), 5: (5, 7, 5), 6: (7, 9, 6)},
    "oil": {2: (2, 2, 4), 3: (2, 3, 4), 4: (3, 4, 5), 5: (4, 5, 6), 6: (5, 6, 7)},
    "garbage": {2: (1, 2, 3), 3: (1, 2, 3), 4: (2, 3, 4), 5: (3, 3, 5), 6: (3, 5, 6)},
    "uranium": {2: (1, 1, 1), 3: (1, 1, 1), 4: (1, 2, 2), 5: (2, 3, 2), 6: (2, 3, 3)},
}

# By cities powered.
INCOME = (10, 22, 33, 44, 54, 64, 73, 82, 90, 98, 105, 112, 118, 124, 129, 134, 138, 142, 145, 148, 150)
