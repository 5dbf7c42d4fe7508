from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Annotated, Any

from django.utils.translation import gettext as _
from ninja import Router
from pydantic import Field, SkipValidation

from games.actions import pausing, play, seats
from games.api import errors, limits, shapes, waiting
from games.api.dunkelflaute.moves import DunkelflauteMove
from games.api.kinds import WIRES, own_move
from games.api.power_grid.moves import Build, Buy, PowerGridMove
from games.api.power_grid.shapes import PowerGridChoice
from games.api.request import ApiRequest, TokenRequest
from games.api.routes.access import WAIT, Entered, Whole, own_seat, playing, public, read, reading, show
from games.engines.protocol import IllegalMove
from games.engines.record import BadRecord
from games.models import Game, Player
from games.reading.reader import Reader

router = Router(tags=["Playing"])


class NewMove(Entered):
    decision: Whole = Field(description="The game's `decision`, as you got it.")
    # Which of the two it must be depends on the game, whose engine reads it.
    move: Annotated[PowerGridMove | DunkelflauteMove, SkipValidation] = Field(
        description="As in a record. Its `seat` can be left out."
    )


class MoveToPrice(Entered):
    move: Annotated[Buy | Build, SkipValidation]
    reorder: bool = Field(False, description="Put a build's cities, up to 25, into their cheapest order.")


@router.get("games/{slug:code}", **public(shapes.Game))
def get_game(request: ApiRequest, code: str, wait: int = WAIT) -> dict[str, Any]:
    """A game as you may see it. With `wait`, a player's answer comes once it is their turn, or the end."""
    reader = read(request, code)
    if reader.player and not (reader.is_awaited or reader.game.ended_at or reader.may_come_back):
        waiting.hold(request, wait)
    return show(request, reader)


@router.post("games/{slug:code}/moves", **playing())
def play_move(request: TokenRequest, code: str, answer: NewMove) -> dict[str, Any]:
    """Plays your move, and gives the game as it then is. 409 if `decision` is stale, 422 if it is illegal."""
    reader = read(request, code)
    player = own_seat(reader)
    if not reader.game.is_running or player.decision != answer.decision:
        raise errors.stale()
    if player.bot:
        raise errors.Problem(409, "absent", _("A bot keeps your seat."))
    with _reading(reader, answer.move) as move:
        game = _submit(reader, player, move)
    return show(
        request, Reader(game, game.player_for(request.user)) if game.is_running else read(request, code)
    )


@router.post("games/{slug:code}/price", **reading(PowerGridChoice, 403, 409, 411, 413))
def price_move(request: TokenRequest, code: str, asked: MoveToPrice) -> Mapping[str, Any]:
    """What a purchase or a build would cost you now, in turn or not and whatever your cash."""
    if asked.reorder:
        limits.count_as(request, 5)
    reader = _running(request, code)
    with _reading(reader, asked.move) as move:
        choice = WIRES[reader.game.kind].priced(reader.view, move, reorder=asked.reorder)
    if choice is None:
        raise errors.Problem(422, "no_price", _("Only a purchase of fuel or a build can be priced."))
    return choice


@contextmanager
def _reading(reader: Reader, sent: object) -> Iterator[Any]:
    """Gives the move, and words what is wrong with it, now or within the block."""
    try:
        yield own_move(sent, reader.game.entry.engine, reader.game.board, own_seat(reader).seat)
    except BadRecord as error:
        raise errors.Problem(422, "invalid", reader.ui.explain(error)) from None
    except IllegalMove as error:
        raise errors.Problem(422, error.code, reader.ui.explain(error)) from None


def _submit(reader: Reader, player: Player, move: Any) -> Game:
    game = reader.game
    if not reader.is_awaited:
        raise IllegalMove("not_your_turn")
    if game.quick_auctions and player.seat in game.entry.orders.bidders(reader.view):
        return play.submit(player, player.decision, None, orders=WIRES[game.kind].maximum(reader.view, move))
    return play.submit(player, player.decision, move)


@router.post("games/{slug:code}/resign", **playing())
def resign(request: TokenRequest, code: str) -> dict[str, Any]:
    """Gives your seat in a running game to a bot, for good."""
    seats.resign(own_seat(_running(request, code)))
    return show(request, read(request, code))


@router.post("games/{slug:code}/return", **playing())
def come_back(request: TokenRequest, code: str) -> dict[str, Any]:
    """Takes your seat back from the bot that has kept it since you missed three turns."""
    seats.come_back(own_seat(_running(request, code)))
    return show(request, read(request, code))


@router.post("games/{slug:code}/ready", **playing())
def be_ready(request: TokenRequest, code: str) -> dict[str, Any]:
    """Says that a pause can end. It does once all have said so."""
    pausing.be_ready(own_seat(_running(request, code)))
    return show(request, read(request, code))


def _running(request: TokenRequest, code: str) -> Reader:
    """For one of its players."""
    reader = read(request, code)
    own_seat(reader)
    if not reader.game.is_running:
        raise errors.Problem(409, "not_running", _("It is not running."))
    return reader
