"""What plants usually sell for, from people's purchases in games finished on this site."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.db import transaction

from games.history.models import PlantPrice
from games.models import Game, Plant

LEAST_SALES = 5  # sales, for a price to be shown in an auction
# Every table with an auction asks, and the ORM takes longer to write it than the database to answer.
OF_CARD = "SELECT * FROM history_plantprice WHERE kind = %s AND edition = %s AND card = %s"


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


def _sales(game: Game) -> Iterator[PlantPrice]:
    """People's purchases in a finished game, each as a sum of one."""
    stand_ins = game.entry.ui.stand_ins(game.view(None))
    bought = game.plants.filter(by_bot=False).values_list("card", "round", "price", "player__rank")
    for card, in_round, price, rank in bought:
        key = {"kind": game.kind, "edition": game.edition, "card": stand_ins.get(card, card)}
        yield PlantPrice(**key, round=in_round, sales=1, paid=price, wins=int(rank == 1))


def _key(row: PlantPrice) -> tuple[str, str, str, int]:
    return row.kind, row.edition, row.card, row.round


def count(game: Game) -> None:
    """Add a game's purchases to the sums, once, as it finishes."""
    _add(game, 1)


def uncount(game: Game) -> None:
    """Take them out again, in the transaction that deletes the game."""
    _add(game, -1)


def _add(game: Game, sign: int) -> None:
    if game.status != Game.Status.FINISHED:
        return
    for sale in sorted(_sales(game), key=_key):  # in one order, so that two games cannot deadlock
        row, _ = PlantPrice.objects.select_for_update().get_or_create(
            kind=sale.kind, edition=sale.edition, card=sale.card, round=sale.round
        )
        row.sales, row.paid, row.wins = (
            row.sales + sign,
            row.paid + sign * sale.paid,
            row.wins + sign * sale.wins,
        )
        if row.sales > 0:
            row.save()
        else:
            row.delete()


@transaction.atomic
def rebuild() -> None:
    PlantPrice.objects.all().delete()
    sums: dict[tuple[str, str, str, int], PlantPrice] = {}
    buyers = Plant.objects.filter(by_bot=False).values("game")
    for game in Game.objects.filter(status=Game.Status.FINISHED, pk__in=buyers).iterator(chunk_size=100):
        for sale in _sales(game):
            if (row := sums.setdefault(_key(sale), sale)) is not sale:
                row.sales, row.paid, row.wins = row.sales + 1, row.paid + sale.paid, row.wins + sale.wins
    PlantPrice.objects.bulk_create(sums.values())


def usual(game: Game, card: str) -> Usual | None:
    """For this round where there is enough data, or else for all rounds."""
    rows = list(PlantPrice.objects.raw(OF_CARD, [game.kind, game.edition, card]))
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
