"""What players and staff can do to a running game, besides playing it."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.utils.translation import gettext as _

from accounts.models import User
from games.actions import clock_stops, play, timeouts
from games.actions.sitting import Sitting, locked
from games.models import Game, Incident, Player
from games.refused import Refused

VOTES_A_DAY = 20  # by one player: each is a line that the log keeps


def resign(player: Player) -> None:
    with play.seated(player) as (sitting, player):
        if player.absence == Player.Absence.RESIGNED:
            return
        if player.is_person and sitting.has_company(player):
            player.timeouts += timeouts.STRIKES  # as unreliable as vanishing, and no worse
        sitting.hand_to_bot(player, Player.Absence.RESIGNED)
        sitting.save()


def come_back(player: Player) -> None:
    with play.seated(player) as (sitting, player):
        if player.may_come_back:
            sitting.hand_over(player, player.user)
            sitting.note(Incident.Kind.RETURNED, player)
            sitting.save()


def vote_to_end(player: Player, *, vote: bool) -> None:
    """The game ends, with no result, once all of `Game.voters` have voted."""
    with play.seated(player) as (sitting, player):
        if (player.is_person or player.may_come_back) and player.votes_to_end != vote:
            if vote and sitting.noted_in_a_day(Incident.Kind.VOTED, player) >= VOTES_A_DAY:
                raise Refused(_("You have changed your vote too often in one day. Try again tomorrow."))
            player.votes_to_end = vote
            sitting.note(Incident.Kind.VOTED if vote else Incident.Kind.UNVOTED, player)
            sitting.save()


def pause(game: Game) -> None:
    """Stops the clocks. Whoever wants to can still move. It takes the place of the players' own pause."""
    with _by_staff(game) as sitting:
        game = sitting.game
        if (game.paused_at and not game.pause_length) or not game.turn_time:
            raise Refused(_("It has no running clock."))
        clock_stops.forget_wishes(game)
        clock_stops.stop(game, sitting.now)
        sitting.note(Incident.Kind.PAUSED)


def resume(game: Game) -> None:
    with _by_staff(game) as sitting:
        if not sitting.game.paused_at:
            raise Refused(_("It is not paused."))
        clock_stops.restart(sitting.game)
        sitting.note(Incident.Kind.RESUMED)


def extend(game: Game, hours: int) -> None:
    with _by_staff(game) as sitting:
        if sitting.game.paused_at or not sitting.game.turn_time:
            raise Refused(_("It has no running clock."))
        clock_stops.give_back(sitting.game, sitting.now, extra=timedelta(hours=hours))
        sitting.checkpoints.lapse_ended_turns()  # or the longer turn could be made to begin anew
        sitting.note(Incident.Kind.EXTENDED, hours=hours)


def cancel(game: Game, why: Incident.Kind = Incident.Kind.CANCELLED) -> None:
    with _by_staff(game) as sitting:
        sitting.close(why)


def replace(player: Player, user: User | None) -> None:
    """Give a seat to another user, or with None to a bot."""
    with _by_staff(player.game) as sitting:
        player = sitting.players[player.seat]
        if user and any(other.user == user for other in sitting.players if other is not player):
            raise Refused(_("%(name)s is at the table already.") % {"name": user})
        if user and user.is_bot and sitting.game.rated:
            raise Refused(_("A bot account cannot take a seat in a rated game."))
        if user is None:
            sitting.hand_to_bot(player, Player.Absence.REPLACED)
            return
        if user != player.user:
            # What the seat's last holder wrote, and how they played, is not the newcomer's.
            player.note, player.turns, player.timeouts, player.time_taken = "", 0, 0, timedelta()
            player.reveals_cash, player.bank_spent = False, 0
        sitting.hand_over(player, user)
        sitting.note(Incident.Kind.SEATED, player)


@contextmanager
def _by_staff(game: Game) -> Iterator[Sitting]:
    with locked(game.pk) as game:
        if not game.is_running:
            raise Refused(_("It is not running."))
        sitting = Sitting(game)
        yield sitting
        sitting.save()
