"""Amounts of fuel, and the spaces of the fuel market."""

from collections.abc import Iterator
from itertools import product

import msgspec

KINDS = ("coal", "oil", "garbage", "uranium")


class Fuel(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    coal: int = 0
    oil: int = 0
    garbage: int = 0
    uranium: int = 0

    def __add__(self, other: "Fuel") -> "Fuel":
        return Fuel(
            self.coal + other.coal,
            self.oil + other.oil,
            self.garbage + other.garbage,
            self.uranium + other.uranium,
        )

    def __sub__(self, other: "Fuel") -> "Fuel":
        return Fuel(
            self.coal - other.coal,
            self.oil - other.oil,
            self.garbage - other.garbage,
            self.uranium - other.uranium,
        )

    def __iter__(self) -> Iterator[int]:
        return iter((self.coal, self.oil, self.garbage, self.uranium))

    def __getitem__(self, kind: str) -> int:
        count: int = getattr(self, kind)
        return count

    @property
    def total(self) -> int:
        return self.coal + self.oil + self.garbage + self.uranium

    def covers(self, other: "Fuel") -> bool:
        return min(self - other) >= 0

    def up_to(self, limit: "Fuel") -> "Fuel":
        return Fuel(*map(min, self, limit))

    def counts(self) -> dict[str, int]:
        """The kinds that are there, with their counts."""
        return {kind: count for kind, count in zip(KINDS, self, strict=True) if count}

    def parts(self, size: int) -> Iterator["Fuel"]:
        """Every way to pick `size` of these tokens."""
        first_three = (range(min(count, size) + 1) for count in (self.coal, self.oil, self.garbage))
        for coal, oil, garbage in product(*first_three):
            if 0 <= (uranium := size - coal - oil - garbage) <= self.uranium:
                yield Fuel(coal, oil, garbage, uranium)


NO_FUEL = Fuel()

# The plain game's tokens and prices. A board's own are `Rules.fuel_box` and `Rules.fuel_spaces`.
ALL_FUEL = Fuel(24, 24, 24, 12)
_THREE_OF_EACH = tuple(price for price in range(1, 9) for _ in range(3))
SPACES = {
    "coal": _THREE_OF_EACH,
    "oil": _THREE_OF_EACH,
    "garbage": _THREE_OF_EACH,
    "uranium": (1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16),
}
