"""Make a stored game from a record, or from a position of a finished game.

A record may have 20,000 moves, and SQLite has one writer. So the moves are played outside any transaction,
and stored a few at a time in a cancelled table that nobody can see. A last, short transaction makes that
the game. If it never comes, the clean-up removes the table.
"""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from random import SystemRandom
from typing import Any, NamedTuple

import msgspec
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games import catalog
from games.actions import admission, purchases, starting, upload_quotas
from games.actions.sitting import Sitting, locked
from games.engines.protocol import EngineError, Event, IllegalMove, Json
from games.engines.record import Record, read_record
from games.history.positions import Positions
from games.history.records import record_until
from games.models import Colour, Game, Incident, Move, Player
from games.refused import Refused
from games.ui.errors import explain

MOVES_A_WRITE = 200
PAUSE_SECONDS = 0.01  # between writes: SQLite has no queue, and a waiting move gets in only if it finds a gap


class Turn(NamedTuple):
    seat: int
    round: int
    partials: list[Any]
    move: Any
    events: list[Event]


class Played(NamedTuple):
    record: Record
    turns: list[Turn]
    state: Any
    partials: list[list[Any]]  # each seat's, of a turn that the record leaves unfinished


def import_record(content: bytes, uploader: User | None = None) -> Game:
    """A replay that belongs to no account. Raises `Refused`, naming the place at fault.

    Without an uploader it is the host's own: no quota holds, and it is kept for good.
    """
    try:
        record = read_record(content, catalog.ENGINES)
    except EngineError as error:
        raise Refused(explain(error)) from None
    played = _play(record)
    if uploader:
        upload_quotas.spend_on_upload(uploader, len(played.turns))
    holders = [
        {"alias": name or _("Player %(number)d") % {"number": at}}
        for at, name in enumerate(record.players, 1)
    ]
    with _stored(played, holders, name=_("Imported game"), imported=True, is_kept=not uploader) as sitting:
        if not record.engine.progress(sitting.state).over:
            sitting.close(Incident.Kind.RECORD_ENDS)
    return sitting.game


def play_on(game: Game, user: User, after: int, seat: int, level: str = "") -> Game:
    """A private game against bots from a position, with the cards that were unseen there dealt anew."""
    if game.status != Game.Status.FINISHED or not (0 <= after < game.move_count and 0 <= seat < game.seats):
        raise Refused(_("Choose a seat, and a position before the end of a finished game."))
    if level and level not in game.entry.levels:
        raise Refused(_("There is no such bot."))
    admission.check_room(user)
    upload_quotas.spend_on_copy(user, after)
    record = record_until(game, after)
    setup = record.engine.redeal(record.setup, Positions(game)[after], SystemRandom())
    holders: list[dict[str, Any]] = [
        {"bot": level or game.entry.stand_in, "alias": name} for name in starting.BOT_NAMES[: game.seats]
    ]
    holders[seat] = {"user": user}
    for holder, player in zip(holders, game.players.all(), strict=True):
        holder |= {"colour": player.colour, "last_move": after}
    played = _play(replace(record, setup=setup))
    with _stored(played, holders, name=_("Played on"), host=user, played_on=True) as sitting:
        for player in sitting.players:
            player.tenures.create(user=player.user, bot=player.bot, after_move=after)
    return sitting.game


def _play(record: Record) -> Played:
    engine, turns = record.engine, []
    state = engine.start(record.settings, record.setup)
    partials: list[list[Any]] = [[] for _name in record.players]
    for index, move in enumerate(record.moves):
        in_round = engine.progress(state).round
        try:
            if not 0 <= move.seat < len(partials):
                raise IllegalMove("not_your_turn")
            state, events = engine.apply(state, move)
        except IllegalMove as error:
            values = {"move": index, "message": catalog.GAMES[engine.key].ui.explain(error)}
            raise Refused(_("Move %(move)d (counting from 0) is refused: %(message)s") % values) from None
        if engine.is_partial(move):
            partials[move.seat] = engine.add_partial(partials[move.seat], move)
        else:
            turns.append(Turn(move.seat, in_round, partials[move.seat], move, events))
            partials[move.seat] = []
    return Played(record, turns, state, partials)


@contextmanager
def _stored(played: Played, holders: Sequence[Json], **fields: Any) -> Iterator[Sitting]:
    """The game, in its last transaction."""
    table, players = _hidden_table(played.record, holders)
    engine, sales = played.record.engine, _store_moves(table, players, played.turns)
    Positions(table)[len(played.turns)]  # stores the waypoints, so that no reader has to
    with transaction.atomic():
        for player, holder, partials in zip(players, holders, played.partials, strict=True):
            Player.objects.filter(pk=player.pk).update(**holder, partials=[*map(engine.dump, partials)])
        Game.objects.filter(pk=table.pk).update(
            status=Game.Status.RUNNING,
            started_at=timezone.now(),
            ended_at=None,
            state=engine.dump(played.state),
            move_count=len(played.turns),
            **fields,
        )
        with locked(table.pk) as game:
            sitting = Sitting(game)
            for move in sales:
                purchases.note(move, move.load_events(), sitting.players)
            yield sitting
            sitting.save()


@transaction.atomic
def _hidden_table(record: Record, holders: Sequence[Json]) -> tuple[Game, list[Player]]:
    game = Game(kind=record.engine.key, status=Game.Status.CANCELLED, public=False, ended_at=timezone.now())
    game.settings = record.settings
    game.options = {name: value for name, value in game.options.items() if name in record.engine.options}
    game.set_up(record.setup)
    game.save()
    return game, Player.objects.bulk_create(
        Player(game=game, seat=seat, colour=holder.get("colour", Colour.values[seat]))
        for seat, holder in enumerate(holders)
    )


def _store_moves(game: Game, players: Sequence[Player], turns: Sequence[Turn]) -> list[Move]:
    """Returns those in which a plant was bought or scrapped."""
    dump, now, sales = game.entry.engine.dump, timezone.now(), []
    for start in range(0, len(turns), MOVES_A_WRITE):
        if start:
            time.sleep(PAUSE_SECONDS)
        some = turns[start : start + MOVES_A_WRITE]
        moves = Move.objects.bulk_create(
            Move(
                game=game,
                number=number,
                round=turn.round,
                player=players[turn.seat],
                by=Move.By.RECORD,
                data=dump(turn.move),
                partials=[*map(dump, turn.partials)],
                events=msgspec.to_builtins(turn.events),
                made_at=now,
            )
            for number, turn in enumerate(some, start + 1)
        )
        sales += [move for move in moves if any(event["kind"] in purchases.KINDS for event in move.events)]
    return sales
