"""What plants usually sell for, from people's purchases in games finished on this site."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Count, F, Q, QuerySet, Sum

from games.history.models import PlantPrice
from games.models import Game, Plant

LEAST_SALES = 5  # sales, for a price to be shown in an auction


@dataclass(frozen=True)
class Usual:
    sales: int
    price: int
    win_percent: int
    round: int | None = None

    @classmethod
    def of(cls, rows: Sequence[PlantPrice], in_round: int | None = None) -> "Usual":
        sales = sum(row.sales for row in rows)
        paid, wins = sum(row.paid for row in rows), sum(row.wins for row in rows)
        return cls(sales, round(paid / sales), round(100 * wins / sales), in_round)


def count(plants: QuerySet[Plant]) -> None:
    """Add purchases to the sums: a game's own once, as it finishes."""
    counted = plants.filter(by_bot=False, game__status=Game.Status.FINISHED)
    keys = "game__kind", "game__edition", "card", "round"
    sums = counted.values_list(*keys).annotate(
        Count("pk"), Sum("price"), wins=Count("pk", filter=Q(player__rank=1))
    )
    for kind, edition, card, in_round, sales, paid, wins in sums.order_by(*keys):
        row, _ = PlantPrice.objects.get_or_create(kind=kind, edition=edition, card=card, round=in_round)
        added = {"sales": F("sales") + sales, "paid": F("paid") + paid, "wins": F("wins") + wins}
        PlantPrice.objects.filter(pk=row.pk).update(**added)


@transaction.atomic
def rebuild() -> None:
    PlantPrice.objects.all().delete()
    count(Plant.objects.all())


def usual(game: Game, card: str) -> Usual | None:
    """For this round where there is enough data, or else for all rounds."""
    rows = list(PlantPrice.objects.filter(kind=game.kind, edition=game.edition, card=card))
    if now := [row for row in rows if row.round == game.round and row.sales >= LEAST_SALES]:
        return Usual.of(now, game.round)
    return Usual.of(rows) if sum(row.sales for row in rows) >= LEAST_SALES else None


def table(kind: str, edition: str) -> dict[str, tuple[Usual, list[Usual]]]:
    """For each plant, all its sales and those of each round."""
    by_card = defaultdict(list)
    for row in PlantPrice.objects.filter(kind=kind, edition=edition).order_by("round"):
        by_card[row.card].append(row)
    return {
        card: (Usual.of(rows), [Usual.of([row], row.round) for row in rows]) for card, rows in by_card.items()
    }
