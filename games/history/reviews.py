"""Which games get a review, whose moves it judges, and its findings in words."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.engines.study import Chances, TurningPoint
from games.models import Game, Incident, Move, Player
from games.ui.protocol import Decision, Seat

MOST_MOVES, MOST_ROUNDS = 5000, 40  # far beyond any game that people would finish


def why_none(game: Game) -> str:
    """A record that stops early may be of a game that is still being played."""
    if not game.entry.study:
        return _("This game has no review.")
    if game.status != Game.Status.FINISHED:
        return _("Only a game that was played to its end gets a review.")
    if game.move_count > MOST_MOVES or game.round > MOST_ROUNDS:
        limits = {"moves": MOST_MOVES, "rounds": MOST_ROUNDS}
        return _("A game of over %(moves)d moves or %(rounds)d rounds gets no review.") % limits
    return ""


def own_moves(player: Player) -> set[int]:
    """The numbers of the moves that were decided by whoever the seat is named after."""
    moves = player.moves.all()
    if player.game.imported:
        return set(moves.values_list("number", flat=True))
    if player.bot and not player.absence:
        return set(moves.filter(by=Move.By.BOT).values_list("number", flat=True))
    since = player.tenures.filter(user=player.user_id).values_list("after_move", flat=True).first() or 0
    moves = moves.filter(number__gt=since, by__in=[Move.By.PERSON, Move.By.ORDER])
    made = list(moves.values_list("number", "round", "by"))
    own = {number for number, _round, _by in made}
    # A timeout can leave an order, such as to pass in a quick auction. It lasts for that round at most.
    for timeout in player.game.incidents.filter(player=player, kind=Incident.Kind.TIMEOUT):
        for number, in_round, by in made:
            if number > timeout.after_move:
                if by == Move.By.PERSON or in_round > timeout.round:
                    break
                own.discard(number)
    return own


def as_counted(game: Game, chances: list[Chances]) -> list[Chances]:
    """A study knows only the board. Whoever has left for good cannot win, however well the bot plays on."""
    players = game.players.all()
    left = {
        each.seat: tenure.after_move for each in players if each.absence and (tenure := each.tenures.last())
    }
    if not left:
        return chances

    def shared_out(moment: Chances, weights: list[float]) -> Chances:
        total = sum(weights)
        return replace(moment, shares=tuple(weight / total for weight in weights)) if total else moment

    def of_those_still_there(moment: Chances) -> list[float]:
        return [share * (moment.at <= left.get(seat, moment.at)) for seat, share in enumerate(moment.shares)]

    *earlier, last = chances
    return [
        *(shared_out(moment, of_those_still_there(moment)) for moment in earlier),
        shared_out(last, [float(each.rank == 1) for each in players]),
    ]


class Told(NamedTuple):
    """A turning point, ready to show."""

    point: TurningPoint
    seat: Seat
    text: str

    @property
    def chances(self) -> str:
        """Two moves at one position. This is not how the chance went on, which had luck in it."""
        values = {"chance": round(100 * self.point.chance), "other": round(100 * self.point.other_chance)}
        if self.point.gain > 0:
            return _("%(chance)d%% to win, against %(other)d%% with the plain move") % values
        return _("%(chance)d%% to win, against %(other)d%% with the expert’s move") % values


def tell(game: Game, point: TurningPoint, state: Any, seats: Sequence[Seat]) -> Told:
    """`state` is the position before the move."""
    engine, rest = game.entry.engine, game.moves.filter(number__gt=point.at, round=point.round)
    decision = Decision(
        view=engine.view(state, point.seat),
        played=engine.load_move(point.played),
        other=engine.load_move(point.other),
        was_better=point.gain > 0,
        sequel=[event for move in rest for event in move.load_events()],
    )
    return Told(point, seats[point.seat], game.entry.ui.turning_point(decision, seats))
