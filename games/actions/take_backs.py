"""Put a game back to one of a player's checkpoints."""

from typing import Any

from django.utils.translation import gettext as _

from games.actions import clock_stops, play, purchases
from games.actions.sitting import Sitting
from games.clocks.clock import Clock
from games.engines.protocol import IllegalMove
from games.models import Checkpoint, Incident, Move, Player
from games.notifications import outbox
from games.refused import Refused

TAKE_BACKS_A_DAY = 200  # by one player in company: each is a line that the log keeps


def take_back(player: Player, decision: int) -> Any:
    """Undo the move with which the player answered a decision, and all that followed.

    Returns that move, if it had a number. Raises `Stale` if it is final, and `Refused` past the limit.
    """
    with play.seated(player) as (sitting, player):
        checkpoint = player.checkpoints.filter(decision=decision).first()
        if checkpoint and _is_at_the_limit(sitting, player):  # first, or the answer would tell on a rival
            raise Refused(_("You have taken back too many moves in one day, so this one stands."))
        if checkpoint and not checkpoint.overtaken:
            return _go_back(sitting, checkpoint, player)
        if checkpoint:
            checkpoint.delete()
    raise play.Stale


def _is_at_the_limit(sitting: Sitting, player: Player) -> bool:
    if sitting.game.is_solo:
        return False
    return sitting.noted_in_a_day(Incident.Kind.TOOK_BACK, player) >= TAKE_BACKS_A_DAY


def _go_back(sitting: Sitting, checkpoint: Checkpoint, player: Player) -> Any:
    game, awaited = sitting.game, sitting.awaited()
    undone = list(game.moves.filter(number__gt=checkpoint.after_move))
    own = next((move for move in undone if move.player_id == player.pk), None)
    same_turn_since = None if own else player.waiting_since
    _restore_position(sitting, checkpoint, undone)
    _restore_seats(sitting, checkpoint, undone)
    if same_turn_since:  # only partial moves are undone, and the clock has run all along
        player.waiting_since = same_turn_since
    else:
        _restore_turn(sitting, checkpoint, player)
    player.checkpoints.filter(pk__gte=checkpoint.pk).delete()
    if undone or sitting.awaited() != awaited or game.is_solo:
        game.rewound |= game.is_solo
        sitting.checkpoints.lapse()
        sitting.note(Incident.Kind.TOOK_BACK, player)
        sitting.save()
        idle = [each for each in sitting.players if not each.waiting_since]
        outbox.drop_calls(game, idle if same_turn_since else [player, *idle])
    else:  # a partial move, of which nobody else knew
        game.checkpoints.update(overtaken=True)
        sitting.save_partials(player)
    return sitting.engine.load_move(own.data) if own and not own.partials else None


def _restore_position(sitting: Sitting, checkpoint: Checkpoint, undone: list[Move]) -> None:
    game = sitting.game
    sitting.state = sitting.engine.load_state(checkpoint.state, checkpoint.state_format)
    game.move_count = checkpoint.after_move
    purchases.undo(undone, sitting.players)
    game.moves.filter(number__gt=game.move_count).delete()
    if game.is_solo:  # the lines about undone moves go with them; a timeout's stands before its move
        stale = game.incidents.filter(after_move__gte=game.move_count)
        stale.filter(kind__in=[Incident.Kind.TIMEOUT, Incident.Kind.TOOK_BACK]).delete()
    later = game.incidents.filter(after_move__gt=game.move_count)
    later.update(after_move=game.move_count, round=sitting.engine.progress(sitting.state).round)


def _restore_seats(sitting: Sitting, checkpoint: Checkpoint, undone: list[Move]) -> None:
    """A rival who was to move all along keeps their draft and their clock. Every other turn is void."""
    movers = {checkpoint.player_id, *(move.player_id for move in undone)}
    for player, saved in zip(sitting.players, checkpoint.seats, strict=True):
        view = sitting.view(player)
        player.orders, player.partials = sitting.orders.live(view, saved["orders"]), saved["partials"]
        if player.pk == checkpoint.player_id and not saved["problem"]:
            while _answers(sitting, view, player.orders):
                player.orders = sitting.orders.called_off(view, player.orders)
    awaited = sitting.awaited()
    for player, saved in zip(sitting.players, checkpoint.seats, strict=True):
        if player.bot or player.pk in movers or player.seat not in awaited:
            sitting.end_decision(player)
            player.problem = saved["problem"]


def _restore_turn(sitting: Sitting, checkpoint: Checkpoint, player: Player) -> None:
    """The time that the player had taken stays counted, so the wait begins anew."""
    for field, value in checkpoint.counters.items():
        setattr(player, field, value)
    player.waiting_since = sitting.now
    if checkpoint.time_left is not None:
        clock = Clock(sitting.game, player)
        clock.set(sitting.now, checkpoint.time_left)
        if clock.warning_at(sitting.now) > sitting.now:  # a holiday has been booked since
            clock_stops.warn_again(clock, sitting.now)


def _answers(sitting: Sitting, view: Any, orders: dict[str, Any]) -> bool:
    """Such an order was given since, and would play the turn again before its owner could."""
    try:
        return sitting.orders.answer(view, orders) is not None
    except IllegalMove:
        return True
