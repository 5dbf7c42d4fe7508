"""What sets a game apart from the plain one, in a sentence each."""

from django.utils.translation import gettext as _

from games.engines.power_grid.rules import Rules
from games.engines.power_grid.state import Options


def special_rules(rules: Rules, options: Options) -> list[str]:
    edition = rules.edition
    general = [
        (
            rules.has_discount,
            _("Each round, bids on the lowest plant start at 1. If nobody buys it, it is replaced."),
        ),
        (
            edition.low_backs,
            _("Plants 3 to 15 have their own back, so you see whether the next card is low."),
        ),
        (not edition.obsolete_plants, _("A large network does not push low plants out of the market.")),
        (not rules.offers_flux_generator, _("This board is played without the Flux Generator.")),
        (options.flux_generator, _("The Flux Generator, plant 33½, burns any 3 fuel and powers 6 cities.")),
        (options.bidding == "turn_order", _("Bidding goes round in turn order, not clockwise.")),
        (options.open_money, _("Everyone’s money is open.")),
        (options.pooled_fuel, _("Fuel is pooled: a plant may burn any of your fuel that suits it.")),
    ]
    return [_(note) for note in rules.notes()] + [sentence for applies, sentence in general if applies]
