from games.engines.power_grid.boards.tabled import Tabled
from games.engines.protocol import gettext_noop


class NorthAmerica(Tabled):
    key = "north-america"
    name = gettext_noop("North America")
    tagline = gettext_noop("Seven regions, 49 cities")
    summary = gettext_noop("Seven regions, from Canada to Mexico.")

    def notes(self) -> list[str]:
        return [gettext_noop("There are seven regions, and fuel prices run up to 9.")]
