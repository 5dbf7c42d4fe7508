from games.engines.power_grid.fuel import Fuel
from games.engines.power_grid.network import House, Network
from games.engines.power_grid.rules import Rules
from games.engines.protocol import IllegalMove, gettext_noop


class Japan(Rules):
    key = "japan"
    name = gettext_noop("Japan")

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

    def may_jump(self, network: Network) -> bool:
        return bool(network.cities) and not network.jumped and network.round > 1

    def price_house(self, network: Network, city: str, *, jump: bool = False) -> House:
        slot = network.free_slot(city)
        if network.round == 1 and network.cities:  # J4
            if network.jumped:
                raise IllegalMove("two_houses_at_most")
            jump = True
        if (jump or not network.cities) and not self.map.cities[city].start:  # J2, J3
            raise IllegalMove("not_a_starting_city", city=self.map.cities[city].name)
        if not jump:
            return super().price_house(network, city)
        if not network.cities:
            raise IllegalMove("jump_needs_house")
        if network.jumped:
            raise IllegalMove("jumped_already")
        return House(city, slot, jump=True)
