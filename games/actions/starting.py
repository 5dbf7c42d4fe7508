"""The moment at which a game begins."""

from collections.abc import Iterator, Sequence
from random import SystemRandom
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import prefetch_related_objects
from django.utils import timezone

from accounts.models import User
from games.actions import pausing
from games.actions.sitting import Sitting
from games.engines.protocol import Settings
from games.live import updates
from games.models import WITH_PLAYERS, Colour, Game, Player, Tenure
from games.notifications import outbox

# With a space, so that no user can have one of them.
BOT_NAMES = ("Bot Ampère", "Bot Volta", "Bot Ohm", "Bot Tesla", "Bot Watt", "Bot Joule")


class Planned(NamedTuple):
    game: Game  # with its settings, and not yet saved
    holders: Sequence[User | str]  # in turn order; a string is a bot's level


def start_with(holders: Sequence[User | str], settings: Settings, *, kind: str, **fields: Any) -> Game:
    game = Game(kind=kind, **fields)
    game.settings = settings
    return start_all([Planned(game, holders)])[0]


@transaction.atomic
def start_all(planned: Sequence[Planned]) -> list[Game]:
    """Games with no host that start at once. Nobody else sees them before the commit, so none is locked."""
    for game, holders in planned:
        engine = game.entry.engine
        game.setup = engine.dump(engine.deal(game.settings, SystemRandom(), order=range(len(holders))))
    games = Game.objects.bulk_create(game for game, _holders in planned)
    Player.objects.bulk_create(player for each in planned for player in _players(*each))
    prefetch_related_objects(games, WITH_PLAYERS, "players__user__devices")
    _begin(games)
    return games


def _players(game: Game, holders: Sequence[User | str]) -> Iterator[Player]:
    aliases = iter(BOT_NAMES)
    for seat, each in enumerate(holders):
        held = {"bot": each, "alias": next(aliases)} if isinstance(each, str) else {"user": each}
        yield Player(game=game, seat=seat, colour=Colour.values[seat], **held)


def begin(game: Game, starter: User | None = None) -> None:
    shut_lobby(game)
    _begin([game], starter)


def _begin(games: Sequence[Game], starter: User | None = None) -> None:
    sittings = [Sitting(_dealt(game)) for game in games]
    seats = [(sitting, player) for sitting in sittings for player in sitting.players]
    Tenure.objects.bulk_create(
        Tenure(player=player, user=player.user, bot=player.bot, after_move=0) for _sitting, player in seats
    )
    told = [(player.user, sitting.game) for sitting, player in seats if sitting.has_company(player)]
    outbox.queue_starts((user, game) for user, game in told if user)
    for sitting in sittings:
        pausing.wait_for_absent(sitting, starter)
        sitting.save()


def _dealt(game: Game) -> Game:
    engine = game.entry.engine
    game.set_up(engine.load_setup(game.setup) if game.setup else engine.deal(game.settings, SystemRandom()))
    game.rated = game.rated and not any(
        player.is_program or (player.user and player.user.is_guest) for player in game.players.all()
    )
    game.status, game.started_at = Game.Status.RUNNING, timezone.now()
    return game


def shut_lobby(game: Game) -> None:
    """Nobody can join from now on, and those who took no seat keep their invitation only to be told so."""
    game.expires_at = None
    updates.announce(None, game.invitations.values_list("user", flat=True))
    game.invitations.filter(user__players__game=game).delete()
