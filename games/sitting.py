"""A running game, locked and loaded, to which moves are added."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec
from django.db import transaction
from django.db.models import Prefetch
from django.utils import timezone

from games import live
from games.engines.protocol import Event
from games.models import Game, Move, Plant, Player
from games.notifications import outbox
from games.notifications.models import Notice

WITH_PLAYERS = Prefetch("players", Player.objects.select_related("user"))


@contextmanager
def locked(game_id: int) -> Iterator[Game]:
    """Every change to a game happens inside this."""
    with transaction.atomic():
        yield Game.objects.select_for_update().prefetch_related(WITH_PLAYERS).get(pk=game_id)


def publish(game: Game) -> None:
    """Save a change that everyone may see, and tell their browsers."""
    game.version += 1
    game.changed_at = timezone.now()
    game.save()
    live.announce(game.pk, (player.user_id for player in game.players.all()))


class Sitting:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.engine = game.entry.engine
        self.state = game.load_state()
        self.players = list(game.players.all())
        self.now = timezone.now()
        self.moves: list[Move] = []

    def play(self, player: Player, move: Any, by: Move.By) -> None:
        """Raises `IllegalMove`, having changed nothing."""
        game, in_round = self.game, self.engine.progress(self.state).round
        self.state, events = self.engine.apply(self.state, move)
        game.move_count += 1
        player.decision += 1
        player.waiting_since = None
        if by == Move.By.PERSON:
            player.last_move = game.move_count
        self.moves.append(
            Move(
                game=game,
                number=game.move_count,
                round=in_round,
                player=player,
                by=by,
                data=self.engine.dump(move),
                events=msgspec.to_builtins(events),
                made_at=self.now,
            )
        )
        self._note_plants(events)

    def save(self) -> None:
        game, progress = self.game, self.engine.progress(self.state)
        game.state, game.state_format = self.engine.dump(self.state), self.engine.state_format
        game.round, game.phase = progress.round, progress.phase
        if progress.over:
            game.status, game.ended_at = Game.Status.FINISHED, self.now
        for player, standing in zip(self.players, self.engine.standings(self.state), strict=True):
            player.score, player.place = standing.score, standing.place
        self._wait_for(self.engine.to_move(self.state))
        Move.objects.bulk_create(self.moves)
        Player.objects.bulk_update(self.players, ["decision", "last_move", "waiting_since", "score", "place"])
        publish(game)

    def _wait_for(self, seats: tuple[int, ...]) -> None:
        for player in self.players:
            if player.seat not in seats:
                player.waiting_since = None
            elif not player.waiting_since:
                player.waiting_since = self.now
                if player.user and not player.bot:
                    outbox.queue(Notice.Kind.TURN, player.user, self.game)
        bots_to_move = any(player.bot and player.waiting_since for player in self.players)
        self.game.bot_due_at = self.now if bots_to_move else None
        if bots_to_move:
            live.nudge("games.tasks.move_bot", self.game.pk)

    def _note_plants(self, events: list[Event]) -> None:
        for event in events:
            if event.seat is None or event.kind not in ("won", "scrapped"):
                continue
            player, card = self.players[event.seat], str(event.values["plant"])
            if event.kind == "won":
                price, by_bot = event.values["price"], bool(player.bot)
                Plant.objects.create(
                    game=self.game, player=player, card=card, price=price, round=event.round, by_bot=by_bot
                )
            else:
                player.plants.filter(card=card, scrapped_round=None).update(scrapped_round=event.round)
