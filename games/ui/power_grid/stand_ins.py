"""A card that stands in for the usual plant of its number has prices of its own."""

from django.utils.translation import gettext as _

from games.engines.power_grid.boards import BOARDS, latest_rules
from games.engines.power_grid.plants import PLANTS, Cards
from games.ui.power_grid import words


def keys(board: str, cards: Cards) -> dict[str, str]:
    """By number, the key of each card that is not the usual one."""
    return {str(number): f"{number} {board}" for number, plant in cards.items() if plant != PLANTS[number]}


def card_names() -> dict[str, str]:
    """By key, each usual plant and then those that stand in for it."""
    every_rules = [latest_rules(key, board.editions[0]) for key, board in BOARDS.items()]
    own = [(_(rules.name), keys(rules.key, rules.cards(rules.map.region_ids))) for rules in every_rules]
    names = {}
    for number in sorted(PLANTS):
        names[str(number)] = name = words.plant_name(number)
        names |= {found[str(number)]: f"{name} ({board})" for board, found in own if str(number) in found}
    return names
