"""Keep a game's `Plant` rows in step with its events."""

from collections.abc import Iterable, Sequence

from games.engines.protocol import Event
from games.models import Move, Player

KINDS = ("won", "scrapped")  # of the events that count


def note(move: Move, events: Iterable[Event], players: Sequence[Player]) -> None:
    for event in events:
        if event.seat is None or event.kind not in KINDS:
            continue
        player, card = players[event.seat], str(event.values["plant"])
        if event.kind == "scrapped":
            player.plants.filter(card=card, scrapped_round=None).update(scrapped_round=event.round)
            continue
        timed_out = move.by == Move.By.TIMEOUT and move.player is player
        player.plants.create(
            game=move.game,
            card=card,
            price=event.values["price"],
            round=event.round,
            by_bot=player.is_program or timed_out or move.by == Move.By.RECORD,
        )


def undo(moves: Sequence[Move], players: Sequence[Player]) -> None:
    for event in reversed([event for move in moves for event in move.load_events()]):
        if event.seat is None or event.kind not in KINDS:
            continue
        plants = players[event.seat].plants.filter(card=str(event.values["plant"]))
        if event.kind == "scrapped":
            plants.filter(scrapped_round=event.round).update(scrapped_round=None)
        else:
            plants.filter(round=event.round).delete()
