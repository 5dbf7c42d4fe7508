"""Make a stored game from a record, or from a position of a finished game."""

from collections.abc import Sequence
from dataclasses import replace
from random import SystemRandom
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games import catalog
from games.actions import admission, starting
from games.actions.sitting import Sitting
from games.engines.protocol import EngineError, IllegalMove
from games.engines.record import Record, read_record
from games.history.records import record_until
from games.models import Colour, Game, Incident, Move, Player
from games.refused import Refused
from games.ui.errors import explain


@transaction.atomic
def import_record(content: bytes) -> Game:
    """A replay that belongs to no account. Raises `Refused`, naming the place at fault."""
    try:
        record = read_record(content, catalog.ENGINES)
    except EngineError as error:
        raise Refused(explain(error)) from None
    holders = [
        {"alias": name or _("Player %(number)d") % {"number": at}}
        for at, name in enumerate(record.players, 1)
    ]
    sitting = _store(record, holders, name=_("Imported game"), imported=True)
    if not record.engine.progress(sitting.state).over:
        sitting.close(Incident.Kind.RECORD_ENDS)
    sitting.save()
    return sitting.game


@transaction.atomic
def play_on(game: Game, user: User, after: int, seat: int, level: str = "") -> Game:
    """A private game against bots from a position, with the cards that were unseen there dealt anew."""
    if game.status != Game.Status.FINISHED or not (0 <= after < game.move_count and 0 <= seat < game.seats):
        raise Refused(_("Choose a seat, and a position before the end of a finished game."))
    if level and level not in game.entry.levels:
        raise Refused(_("There is no such bot."))
    admission.check_room(user)
    record = record_until(game, after)
    *_earlier, state = record.states()
    setup = record.engine.redeal(record.setup, state, SystemRandom())
    holders: list[dict[str, Any]] = [
        {"bot": level or game.entry.stand_in, "alias": name} for name in starting.BOT_NAMES[: game.seats]
    ]
    holders[seat] = {"user": user}
    for holder, player in zip(holders, game.players.all(), strict=True):
        holder["colour"] = player.colour
    sitting = _store(replace(record, setup=setup), holders, name=_("Played on"), host=user, played_on=True)
    for player in sitting.players:
        player.last_move = after
        player.tenures.create(user=player.user, bot=player.bot, after_move=after)
    sitting.save()
    return sitting.game


def _store(record: Record, holders: Sequence[dict[str, Any]], **fields: Any) -> Sitting:
    engine = record.engine
    game = Game(
        kind=engine.key, status=Game.Status.RUNNING, public=False, started_at=timezone.now(), **fields
    )
    game.settings = record.settings
    game.options = {name: value for name, value in game.options.items() if name in engine.options}
    game.set_up(record.setup)
    game.save()
    Player.objects.bulk_create(
        Player(game=game, seat=seat, **{"colour": Colour.values[seat], **holder})
        for seat, holder in enumerate(holders)
    )
    sitting = Sitting(game)
    for index, move in enumerate(record.moves):
        try:
            if not 0 <= move.seat < game.seats:
                raise IllegalMove("not_your_turn")
            sitting.play(sitting.players[move.seat], move, Move.By.RECORD)
        except IllegalMove as error:
            values = {"move": index, "message": game.entry.ui.explain(error)}
            raise Refused(_("Move %(move)d (counting from 0) is refused: %(message)s") % values) from None
    return sitting
