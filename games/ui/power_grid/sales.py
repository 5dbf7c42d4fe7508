"""What a player can sell with their run, on a board that has such a thing."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from games.engines.power_grid import View
from games.engines.power_grid.advice import sale_income
from games.engines.power_grid.signs import SaleWords
from games.engines.power_grid.storage import Plants


class Sale(NamedTuple):
    words: SaleWords
    least: int  # if all who sell earlier do so
    most: int  # if none does
    is_held_back: bool = False

    @classmethod
    def of(cls, view: View, plants: Plants, *, is_held_back: bool = False) -> "Sale | None":
        rules, seat = view.rules, view.me.seat
        if not (rules.sale_words and rules.has_sale(plants)):
            return None
        alone = rules.sale_incomes(view.facts, {seat: plants}).get(seat, 0)
        return cls(rules.sale_words, sale_income(view, plants), alone, is_held_back)

    @property
    def income(self) -> int:
        """What the player can count on."""
        return 0 if self.is_held_back else self.least

    @property
    def outlook(self) -> str:
        wording = _("Selling brings %(least)d.")
        if self.most > self.least:
            wording = _("Selling brings %(least)d, or up to %(most)d if those before you hold back.")
        return wording % {"least": self.least, "most": self.most}


def income_of(sale: Sale | None) -> int:
    return sale.income if sale else 0


def holding_back(rounds: tuple[int, ...], number: int, *, holds: bool) -> tuple[int, ...]:
    """`Orders.hold_back_in`, with the choice for this round."""
    return tuple(sorted({*rounds, number} if holds else {*rounds} - {number}))
