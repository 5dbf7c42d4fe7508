"""Which moves can still be taken back. `take_backs` does the taking back."""

from copy import deepcopy
from datetime import datetime
from typing import Any

from games.clocks.clock import Clock
from games.engines.protocol import IllegalMove, Json
from games.models import Checkpoint, Game, Player


class Checkpoints:
    """Those of a locked game. In a solo game each lasts to the end; otherwise a player has one at most."""

    def __init__(self, game: Game) -> None:
        self.game, self.engine = game, game.entry.engine
        self._can_lapse = not game.moves_are_final and not game.is_solo
        self._new: Checkpoint | None = None
        self._is_certain = False  # that the move will be made
        self._none_stored = False  # known, since they have just been deleted

    def begin(self, player: Player, now: datetime, *, is_certain: bool = False) -> None:
        """Call it before a person may move, and `keep` once they have, and all that follows is saved."""
        game, self._is_certain = self.game, is_certain
        if game.moves_are_final:
            return
        assert game.state_format, "the game has not started"
        self._new = Checkpoint(
            game=game,
            player=player,
            decision=player.decision,
            after_move=game.move_count,
            state=game.state,
            state_format=game.state_format,
            seats=[_values(each, Checkpoint.SEAT_FIELDS) for each in game.players.all()],
            counters=_values(player, Checkpoint.COUNTERS),
            time_left=Clock(game, player).left(game.paused_at or now) if player.deadline else None,
        )

    def keep(self) -> None:
        if self._new:
            if self._can_lapse and not self._none_stored:
                self._new.player.checkpoints.all().delete()
            self._new.save()
            self._none_stored = False

    def lapse(self, but_for: Player | None = None) -> None:
        """A person has acted, or something hidden has come out: earlier moves are final."""
        if self._can_lapse:
            self.clear(but_for)

    def lapse_ended_turns(self) -> None:
        """Only partial moves can still be taken back."""
        if self._can_lapse:
            self.game.checkpoints.filter(after_move__lt=self.game.move_count).delete()

    def lapse_of(self, player: Player) -> None:
        """The player alone has seen something hidden."""
        if self._can_lapse:
            self._new = None
            player.checkpoints.all().delete()

    def clear(self, but_for: Player | None = None) -> None:
        if self._new and self._new.player != but_for:
            self._new = None
        if self.game.moves_are_final or self._none_stored:
            return
        if but_for and not (self._new and self._is_certain and self._can_lapse):
            self.game.checkpoints.exclude(player=but_for).delete()
        else:  # a new one takes the place of its player's last
            self.game.checkpoints.all().delete()
            self._none_stored = True

    def carry_partial(self, player: Player, partial: Any) -> None:
        """A partial move outlasts a rival's take-back. If it builds on their move, that is final."""
        if not self._can_lapse:
            return
        for checkpoint in self.game.checkpoints.filter(overtaken=False).exclude(player=player):
            before = self.engine.load_state(checkpoint.state, checkpoint.state_format)
            try:
                after, _events = self.engine.apply(before, partial)
            except IllegalMove:
                self._overtake(checkpoint, player)
                continue
            checkpoint.state, checkpoint.state_format = self.engine.dump(after), self.engine.state_format
            checkpoint.seats[player.seat]["partials"] = player.partials
            checkpoint.save()

    def carry_orders(self, player: Player, changes: Json) -> None:
        """Orders given or withdrawn while waiting outlast a take-back."""
        checkpoints = list(self.game.checkpoints.only("game", "seats"))
        for checkpoint in checkpoints:
            seat = checkpoint.seats[player.seat]
            orders = seat["orders"] | changes
            seat["orders"] = {kind: order for kind, order in orders.items() if order is not None}
        Checkpoint.objects.bulk_update(checkpoints, ["seats"])

    @staticmethod
    def _overtake(checkpoint: Checkpoint, rival: Player) -> None:
        if rival.bot:
            checkpoint.delete()
        else:
            checkpoint.overtaken = True
            checkpoint.save(update_fields=["overtaken"])


def _values(player: Player, fields: tuple[str, ...]) -> Json:
    return {field: deepcopy(getattr(player, field)) for field in fields}
