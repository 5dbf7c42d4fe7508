"""The time bank. A deadline includes it, and a turn that runs long is paid for as it ends."""

from datetime import datetime, timedelta

from games.models import Game, Heartbeat, Player

HICCUP = timedelta(seconds=15)  # a gap between sweeps that is too long for a live clock to bear
SECOND = timedelta(seconds=1)


def balance(game: Game, player: Player) -> timedelta:
    """What the player had when their turn began; nothing, in a game with no bank."""
    return game.time_bank - player.bank_spent * SECOND if game.time_bank else timedelta()


def time_left(game: Game, player: Player, now: datetime) -> timedelta:
    """Of the turn and the bank together. A live clock knows no nights, so this needs no query."""
    assert player.deadline and player.waiting_since
    return max(timedelta(), player.deadline - max(game.paused_at or now, player.waiting_since))


def draw(game: Game, player: Player, now: datetime) -> None:
    """Pay for the turn that ends now. Time that the sweep has still to give back is not charged."""
    if not (game.time_bank and player.deadline and player.waiting_since):
        return
    if time_left(game, player, now) < balance(game, player):
        down_since = Heartbeat.objects.filter(at__lt=now - HICCUP).values_list("at", flat=True).first()
        spent = game.time_bank - time_left(game, player, down_since or now)
        player.bank_spent = max(player.bank_spent, spent // SECOND)
