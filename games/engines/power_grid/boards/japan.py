from collections.abc import Sequence

from games.engines.power_grid.fuel import Fuel
from games.engines.power_grid.network import House, Network
from games.engines.power_grid.rules import Rules
from games.engines.power_grid.signs import SpecialHouseWords
from games.engines.power_grid.state import Facts
from games.engines.protocol import IllegalMove, Json, gettext_noop


class JapanFacts(Facts, frozen=True):
    second_networks: tuple[int, ...] = ()  # the seats that have started one, lowest first


def move_jumps_into_facts(stored: Json) -> Json:
    """State format 1 kept `jumped` on every player of every board."""
    if seats := [seat for seat, player in enumerate(stored["players"]) if player.pop("jumped", False)]:
        stored["facts"] = {"second_networks": seats}
    return stored


class Japan(Rules):
    """Its special house starts a second network, and pays no route (J3)."""

    key = "japan"
    has_one_source = True
    name = gettext_noop("Japan")
    tagline = gettext_noop("Start a second network")
    summary = gettext_noop("Six starting cities, and a second network.")
    special_phases = ("building",)
    facts_type = JapanFacts
    special_house_words = SpecialHouseWords(
        choose=gettext_noop("Start your second network (once a game)"),
        price=gettext_noop("Second network: no route to pay"),
        built=gettext_noop("%(name)s built in %(cities)s for %(price)s, with a second network in %(city)s"),
        hint=gettext_noop("Build in %(cities)s, starting your second network in %(city)s."),
        held=gettext_noop("has started a second network"),
        unasked=gettext_noop("Your second house uses up your second network. You get only one in the game."),
    )
    reasons = {
        "jump_needs_house": gettext_noop("You need a house before you can start a second network."),
        "jump_not_built": gettext_noop(
            "The second network must start in one of the cities that you build in."
        ),
        "jumped_already": gettext_noop("You have already started your second network."),
        "not_a_starting_city": gettext_noop("%(city)s is not one of the starting cities."),
        "two_houses_at_most": gettext_noop("In round 1 you may build two houses at most."),
    }

    def notes(self) -> list[str]:
        return [
            gettext_noop("Your first house stands in Fukuoka, Kobe, Osaka, Sapporo, Tokyo or Yokohama."),
            gettext_noop("Once in the game you may start a second network in one of these, paying no route."),
            gettext_noop(
                "In round 1 you build only there, and at most twice: a second house is that network."
            ),
            gettext_noop(
                "Starting cities are square. Unusual slots show their cost, struck out until they open."
            ),
        ]

    def opening_fuel(self) -> Fuel:
        return Fuel(coal=21, oil=15, garbage=9, uranium=3)  # J1

    def price_house(self, network: Network, city: str, *, jump: bool = False) -> House:
        if jump or (network.round == 1 and network.cities):  # J4
            return self.price_special_house(network, city)
        house = super().price_house(network, city)
        if not network.cities:
            self._check_start(city)
        return house

    def offers_special_house(self, network: Network) -> bool:
        started = self.has_special_house(network.facts, network.seat)
        return bool(network.cities) and not started and network.round > 1

    def price_special_house(self, network: Network, city: str) -> House:
        slot = network.free_slot(city)
        started = self.has_special_house(network.facts, network.seat)
        if started and network.round == 1:
            raise IllegalMove("two_houses_at_most")
        self._check_start(city)
        if not network.cities:
            raise IllegalMove("jump_needs_house")
        if started:
            raise IllegalMove("jumped_already")
        return House(city, slot, special=True)

    def check_special_city(self, city: str, cities: Sequence[str]) -> None:
        if city not in cities:
            raise IllegalMove("jump_not_built")

    def has_special_house(self, facts: Facts, seat: int) -> bool:
        return seat in JapanFacts.of(facts).second_networks

    def facts_after(self, facts: Facts, seat: int, house: House) -> Facts:
        if not house.special:
            return facts
        return JapanFacts(tuple(sorted((*JapanFacts.of(facts).second_networks, seat))))

    def _check_start(self, city: str) -> None:
        """Each network begins in a starting city (J2, J3)."""
        if not self.map.cities[city].start:
            raise IllegalMove("not_a_starting_city", city=self.map.cities[city].name)
