"""The moment at which a game begins."""

from collections.abc import Sequence
from random import SystemRandom
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.actions import pausing
from games.actions.sitting import Sitting, locked
from games.engines.protocol import Settings
from games.live import updates
from games.models import Colour, Game, Player, Tenure
from games.notifications import outbox
from games.notifications.models import Notice

# With a space, so that no user can have one of them.
BOT_NAMES = ("Bot Ampère", "Bot Volta", "Bot Ohm", "Bot Tesla", "Bot Watt", "Bot Joule")


@transaction.atomic
def start_with(holders: Sequence[User | str], settings: Settings, *, kind: str, **fields: Any) -> Game:
    """A game with no host that starts at once, in this turn order. A string is a bot's level."""
    game = Game(kind=kind, **fields)
    game.settings, engine = settings, game.entry.engine
    game.setup = engine.dump(engine.deal(settings, SystemRandom(), order=range(len(holders))))
    game.save()
    aliases = iter(BOT_NAMES)
    held = (
        {"bot": each, "alias": next(aliases)} if isinstance(each, str) else {"user": each} for each in holders
    )
    Player.objects.bulk_create(
        Player(game=game, seat=seat, colour=Colour.values[seat], **holder) for seat, holder in enumerate(held)
    )
    with locked(game.pk) as game:
        begin(game)
    return game


def begin(game: Game, starter: User | None = None) -> None:
    engine = game.entry.engine
    game.set_up(engine.load_setup(game.setup) if game.setup else engine.deal(game.settings, SystemRandom()))
    game.rated = game.rated and not any(
        player.is_program or (player.user and player.user.is_guest) for player in game.players.all()
    )
    game.status, game.started_at = Game.Status.RUNNING, timezone.now()
    shut_lobby(game)
    sitting = Sitting(game)
    Tenure.objects.bulk_create(
        Tenure(player=player, user=player.user, bot=player.bot, after_move=0) for player in sitting.players
    )
    for player in sitting.players:
        if player.user and sitting.has_company(player):
            outbox.queue(Notice.Kind.START, player.user, game)
    pausing.wait_for_absent(sitting, starter)
    sitting.save()


def shut_lobby(game: Game) -> None:
    """Nobody can join from now on, and those who took no seat keep their invitation only to be told so."""
    game.expires_at = None
    updates.announce(None, game.invitations.values_list("user", flat=True))
    game.invitations.filter(user__players__game=game).delete()
