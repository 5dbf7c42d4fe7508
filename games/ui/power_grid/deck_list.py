"""Where the plants are that are not in the market, as far as everyone can tell."""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.engines.power_grid import View
from games.engines.power_grid.plants import FLUX_GENERATOR, Number
from games.ui.power_grid.cards import Card


class Group(NamedTuple):
    key: str
    title: str
    cards: list[Card]


def groups(view: View) -> list[Group]:
    def group(key: str, title: str, plants: Iterable[Number]) -> Group:
        return Group(key, title, [Card(view.cards[plant]) for plant in plants])

    rules, before_card = view.rules, view.cards_before_step_3
    known = [plant for plant in view.known_in_deck if plant not in view.next_plants]
    seen = {*view.for_sale, *view.future, *view.discards, *known, *view.next_plants}
    seen.update((sale.plant for sale in view.sales), *(pile.plants for pile in view.piles))
    unseen = [plant for plant in rules.plants_for(len(view.players)) if plant not in seen]
    # The Flux Generator is shuffled in after some plants have been removed.
    sure = [FLUX_GENERATOR] if view.options.flux_generator and FLUX_GENERATOR not in seen else []
    sure += [plant for plant in unseen if plant in rules.spared_plants or not _removes_unseen(view)]
    unseen = [plant for plant in unseen if plant not in sure]
    are_removed = view.deck_size == len(known) + len(sure) + len(view.next_plants) + (before_card is not None)
    # Where a shuffled deck gets the Step 3 card back, more are known than lie under it.
    lie_under = before_card is not None and len(known) < view.deck_size - before_card
    under_title = _("Under the deck, until Step %(step)d") % {"step": rules.step_of_card(view.facts)}
    unseen_title = _("Removed unseen") if are_removed else _("In the deck, or removed unseen")
    found = [
        group("next-plants", _("On top of the deck, in this order"), view.next_plants),
        *(group(f"pile-{at}", _(pile.name), pile.plants) for at, pile in enumerate(view.piles)),
        group("in-deck", _("In the deck"), sorted(sure if lie_under else sure + known)),
        group("under-deck", under_title, known if lie_under else ()),
        group("unseen-plants", unseen_title, unseen),
    ]
    return [each for each in found if each.cards]


def never_dealt(view: View) -> list[Number]:
    return sorted(view.cards.keys() - {*view.rules.plants_for(len(view.players)), FLUX_GENERATOR})


def _removes_unseen(view: View) -> bool:
    rules = view.rules
    counts = (rules.removed_low, rules.removed_high) if rules.edition.low_backs else (rules.removed,)
    return any(any(by_players.values()) for by_players in counts)
