"""The power plant cards."""

from collections.abc import Iterable
from functools import cached_property
from typing import Final, Literal, NamedTuple

Number = int | float  # the Flux Generator is 33.5
Card = Number | Literal["step3"]

STEP_3: Final = "step3"
FLUX_GENERATOR = 33.5
HIGHEST_LOW_PLANT = 15  # R2


class Plant(NamedTuple):
    number: Number
    fuel: Literal["coal", "oil", "hybrid", "garbage", "uranium", "eco", "fusion", "flux", "mine"]
    burns: int
    powers: int
    printed_storage: int | None = None  # in tokens, where it is not two runs' fuel
    sells: int = 0  # for a card that powers nothing: how many times its board's price it earns

    @property
    def stores(self) -> int:
        return 2 * self.burns if self.printed_storage is None else self.printed_storage

    @property
    def minimum_bid(self) -> int:
        return int(self.number)


class Cards(dict[Number, Plant]):
    """A set of plant cards, by number. It never changes, and caches tell sets apart by identity."""

    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__
    __ne__ = object.__ne__

    def __init__(self, plants: Iterable[Plant]) -> None:
        super().__init__((plant.number, plant) for plant in plants)

    def replacing(self, *plants: Plant) -> "Cards":
        """A new set, in which these plants stand in for those of the same numbers."""
        return Cards([*self.values(), *plants])

    def capacity(self, plants: Iterable[Number]) -> int:
        """The cities that these plants power together."""
        return sum([self[number].powers for number in plants])

    def generating(self, plants: Iterable[Number]) -> tuple[Number, ...]:
        """Those of the cards that power cities. No other is run, scrapped or counted towards the limit."""
        return tuple([number for number in plants if self[number].powers])

    @cached_property
    def most_burnt(self) -> int:
        """The tokens that the thirstiest plant burns in a run."""
        return max(plant.burns for plant in self.values())


# The plain game's cards. A game's own are `view.cards`.
PLANTS = Cards(
    (
        Plant(3, "oil", 2, 1),
        Plant(4, "coal", 2, 1),
        Plant(5, "hybrid", 2, 1),
        Plant(6, "garbage", 1, 1),
        Plant(7, "oil", 3, 2),
        Plant(8, "coal", 3, 2),
        Plant(9, "oil", 1, 1),
        Plant(10, "coal", 2, 2),
        Plant(11, "uranium", 1, 2),
        Plant(12, "hybrid", 2, 2),
        Plant(13, "eco", 0, 1),
        Plant(14, "garbage", 2, 2),
        Plant(15, "coal", 2, 3),
        Plant(16, "oil", 2, 3),
        Plant(17, "uranium", 1, 2),
        Plant(18, "eco", 0, 2),
        Plant(19, "garbage", 2, 3),
        Plant(20, "coal", 3, 5),
        Plant(21, "hybrid", 2, 4),
        Plant(22, "eco", 0, 2),
        Plant(23, "uranium", 1, 3),
        Plant(24, "garbage", 2, 4),
        Plant(25, "coal", 2, 5),
        Plant(26, "oil", 2, 5),
        Plant(27, "eco", 0, 3),
        Plant(28, "uranium", 1, 4),
        Plant(29, "hybrid", 1, 4),
        Plant(30, "garbage", 3, 6),
        Plant(31, "coal", 3, 6),
        Plant(32, "oil", 3, 6),
        Plant(33, "eco", 0, 4),
        Plant(34, "uranium", 1, 5),
        Plant(35, "oil", 1, 5),
        Plant(36, "coal", 3, 7),
        Plant(37, "eco", 0, 4),
        Plant(38, "garbage", 3, 7),
        Plant(39, "uranium", 1, 6),
        Plant(40, "oil", 2, 6),
        Plant(42, "coal", 2, 6),
        Plant(44, "eco", 0, 5),
        Plant(46, "hybrid", 3, 7),
        Plant(50, "fusion", 0, 6),
        Plant(FLUX_GENERATOR, "flux", 3, 6),
    )
)
BOX = tuple(number for number in PLANTS if number != FLUX_GENERATOR)


def is_low(card: Card) -> bool:
    return not isinstance(card, str) and card <= HIGHEST_LOW_PLANT
