"""Check a stored game against its own moves."""

from games.engines.protocol import IllegalMove
from games.history.records import record_of
from games.models import Game


def fault_of(game: Game) -> str | None:
    """What is wrong, if anything. It names no values, since a running game's are secret."""
    try:
        return _in_moves(game) or _in_waiting(game)
    except Exception as error:  # damage can take any form, and the other games must still be checked
        return f"it cannot be loaded ({type(error).__name__})"


def _in_moves(game: Game) -> str | None:
    numbers = list(game.moves.values_list("number", flat=True))
    if numbers != list(range(1, game.move_count + 1)):
        return f"it counts {game.move_count} moves, but the {len(numbers)} stored are not those"
    engine, played = game.entry.engine, 0
    try:
        for state in record_of(game).states():  # noqa: B007 - the last one is wanted
            played += 1
    except IllegalMove as error:
        return f"move {played} is refused ({error.code})"
    replayed, stored = engine.dump(state), engine.dump(game.load_state())
    differing = sorted(name for name in replayed | stored if replayed.get(name) != stored.get(name))
    return f"its state differs from the replay's in: {', '.join(differing)}" if differing else None


def _in_waiting(game: Game) -> str | None:
    if not game.is_running:
        return None
    awaited = [player for player in game.players.all() if player.waiting_since]
    if not awaited:
        return "it is stuck: nobody is waited for"
    if any(player.bot for player in awaited) and not (game.bot_due_at or game.is_unattended):
        return "it is stuck: a bot is to move, but is not due"
    clocked = game.turn_time and not game.paused_at
    if clocked and any(player.is_person and not player.alarm_at for player in awaited):
        return "it is stuck: a clock has no alarm"
    return None
