"""Boards whose file has their tables as well as their map (MB1, MB2, MB4).

The tables hold in both editions. Every extra market, store and pile of these boards is public (MB5).
"""

from typing import ClassVar, TypeVar

import msgspec

from games.engines.power_grid import printed
from games.engines.power_grid.fuel import KINDS, Fuel
from games.engines.power_grid.map import read_file
from games.engines.power_grid.plants import Plant
from games.engines.power_grid.rules import Rules

T = TypeVar("T")


class FuelTable(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One kind of fuel on one market. The default is a kind that is not there."""

    box: int = 0
    start: int = 0
    prices: tuple[int, ...] = ()
    resupply: dict[int, tuple[int, int, int]] = msgspec.field(
        default_factory=lambda: dict.fromkeys(printed.REGIONS, (0, 0, 0))
    )


class _Tables(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    fuel: dict[str, FuelTable]
    editions: tuple[str, ...] = ()
    flux_generator: bool = True
    step_2_cities: dict[int, int] = {}
    end_cities: dict[int, int] = {}
    boxed_plants: tuple[int, ...] = ()
    boxed_by_players: dict[int, tuple[int, ...]] = {}
    plants: tuple[Plant, ...] = ()


def own_data(key: str, shape: type[T]) -> T:
    """The part of a board's file that only its class understands."""
    return msgspec.convert(read_file(key)["own"], shape, str_keys=True)


class Tabled(Rules):
    has_one_source = True
    starting_fuel: ClassVar[Fuel]

    def __init_subclass__(cls) -> None:
        if "key" not in vars(cls):
            return
        tables = msgspec.convert(read_file(cls.key)["rules"], _Tables, str_keys=True)
        fuel = {kind: tables.fuel.get(kind, FuelTable()) for kind in KINDS}
        cls.fuel_box = Fuel(*(table.box for table in fuel.values()))
        cls.starting_fuel = Fuel(*(table.start for table in fuel.values()))
        cls.fuel_spaces = {kind: table.prices for kind, table in fuel.items()}
        cls.resupply_table = {kind: table.resupply for kind, table in fuel.items()}
        cls.editions = tables.editions or cls.editions
        cls.offers_flux_generator = tables.flux_generator
        cls.step_2_cities = tables.step_2_cities or cls.step_2_cities
        cls.end_cities = tables.end_cities or cls.end_cities
        cls.boxed_plants = tables.boxed_plants
        cls.boxed_by_players = tables.boxed_by_players
        if tables.plants:
            cls.plant_cards = cls.plant_cards.replacing(*tables.plants)

    def opening_fuel(self) -> Fuel:
        return self.starting_fuel
