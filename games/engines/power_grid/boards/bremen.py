import msgspec

from games.engines.power_grid import printed
from games.engines.power_grid.boards.tabled import Tabled, own_data
from games.engines.power_grid.network import Grid, House
from games.engines.power_grid.signs import Note
from games.engines.protocol import gettext_noop


class _Own(msgspec.Struct):
    tolls: dict[str, int]


TOLLS = own_data("bremen", _Own).tolls


class _TollGrid(Grid):
    def crossing_cost(self, city: str) -> int:
        return TOLLS[city]  # HB2


class Bremen(Tabled):
    key = "bremen"
    name = gettext_noop("Bremen")
    tagline = gettext_noop("Tolls instead of links")
    summary = gettext_noop("A short game in one town: tolls for districts, and no uranium.")
    special_phases = ("building",)
    grid_type = _TollGrid
    removed = removed_low = removed_high = dict.fromkeys(printed.REMOVED, 0)  # HB1
    route_note = gettext_noop("A route pays the toll of every district that it enters, the last one too.")

    def notes(self) -> list[str]:
        return [
            gettext_noop(
                "Links cost nothing. A route pays the toll of every district that it enters, the last one "
                "too. Your first house pays none."
            ),
            gettext_noop("Slots cost 8, 14 and 20. Five small districts lack the third."),
            gettext_noop(
                "There is no uranium, and the largest plants are out of the game. None is removed unseen."
            ),
            gettext_noop("Step 2 and the end of the game come at smaller networks."),
        ]

    def entry_cost(self, city: str) -> int:
        return TOLLS[city]

    def price_note(self, grid: Grid, house: House) -> Note | None:
        if not house.origin:
            return None
        tolls = " + ".join(str(TOLLS[city]) for city in grid.route(house.origin, house.city)[1:])
        return Note(gettext_noop("%(tolls)s toll from %(origin)s + %(slot)d house"), {"tolls": tolls})
