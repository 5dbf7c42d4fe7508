"""A pause that all agree to. These note wishes; `clock_stops.follow_wishes` acts on them."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.actions import clock_stops, play
from games.actions.sitting import Sitting, locked
from games.clocks import breaks
from games.clocks.clock import LIVE_UP_TO
from games.live import presence
from games.models import Incident, Player
from games.refused import Refused

REQUESTS_A_MOVE = 3  # by one player, so that no table can be pestered or stand still for ever
REQUESTS_A_DAY = 30  # or a move that is taken back and played again would allow three more each time
LEAST_TIME_TO_ANSWER = timedelta(minutes=3)
WAIT_FOR_A_STRANGER = timedelta(minutes=15)
WAIT_FOR_A_FRIEND = timedelta(days=1)


def ask(player: Player, length: timedelta) -> None:
    with _in_person(player) as (sitting, player):
        game = sitting.game
        if game.paused_at:
            raise Refused(_("The clock is paused already."))
        if game.pause_length == length:  # two have asked at once
            _agree(sitting, player)
            return
        if game.pause_length:
            raise Refused(_("Someone has asked for another pause. Answer that first."))
        if not game.turn_time or length not in breaks.lengths_for(game):
            raise Refused(_("This game cannot pause for that long."))
        asked = game.incidents.filter(kind=Incident.Kind.ASKED_PAUSE, player=player)
        if asked.filter(after_move__gte=game.move_count).count() >= REQUESTS_A_MOVE:
            raise Refused(_("You have asked three times. You can ask again after the next move."))
        if sitting.noted_in_a_day(Incident.Kind.ASKED_PAUSE, player) >= REQUESTS_A_DAY:
            raise Refused(_("You have asked for too many pauses in one day. Try again tomorrow."))
        game.pause_length = length
        game.pause_due_at = sitting.now + max(game.turn_time, LEAST_TIME_TO_ANSWER)
        player.wants_pause = True
        sitting.note(Incident.Kind.ASKED_PAUSE, player)
        sitting.save()


def agree(player: Player, length: timedelta) -> None:
    """To the length that the player's page showed, and no other."""
    with _in_person(player) as (sitting, player):
        if sitting.game.pause_length != length:
            raise Refused(_("That request for a pause is no longer open."))
        if not sitting.game.paused_at:
            _agree(sitting, player)


def refuse(player: Player) -> None:
    """Decline the request, or withdraw from it. Either ends it."""
    with _in_person(player) as (sitting, player):
        if sitting.game.paused_at:
            raise Refused(_("The clock is paused already."))
        if sitting.game.pause_length:
            kind = Incident.Kind.WITHDREW_PAUSE if player.wants_pause else Incident.Kind.DECLINED_PAUSE
            clock_stops.forget_wishes(sitting.game)
            sitting.note(kind, player)
            sitting.save()


def be_ready(player: Player) -> None:
    """Nobody can end a pause alone, or they could run down the clock of a rival who has stepped away."""
    with _in_person(player) as (sitting, player):
        if sitting.game.paused_at and player.wants_pause:
            player.wants_pause = False
            sitting.note(Incident.Kind.READY, player)
            sitting.save()


def wait_for_absent(sitting: Sitting, starter: User | None) -> None:
    """A live table can fill long after someone sat down. It then begins in a pause, until they are ready."""
    game = sitting.game
    is_new = game.created_at > sitting.now - presence.LEASE  # so all at it were here a moment ago
    if is_new or not game.turn_time or game.turn_time > LIVE_UP_TO:
        return
    people = [player for player in sitting.players if not player.is_program]  # a program opens no page
    others = {player.user.pk: player for player in people if player.user and player.user != starter}
    online = presence.online(others)
    if absent := [player for user_id, player in others.items() if user_id not in online]:
        game.pause_length = WAIT_FOR_A_STRANGER if game.public else WAIT_FOR_A_FRIEND
        game.pause_due_at = sitting.now + game.pause_length
        clock_stops.stop(game, sitting.now)
        for player in absent:
            player.wants_pause = True
            sitting.note(Incident.Kind.AWAY, player)


def run_out(game_id: int) -> None:
    """End a pause or a request, if its time is still up."""
    with locked(game_id) as game:
        if game.pause_due_at and game.pause_due_at <= timezone.now():
            Sitting(game).save()


def _agree(sitting: Sitting, player: Player) -> None:
    if not player.wants_pause:
        player.wants_pause = True
        sitting.note(Incident.Kind.AGREED_PAUSE, player)
        sitting.save()


@contextmanager
def _in_person(player: Player) -> Iterator[tuple[Sitting, Player]]:
    with play.seated(player) as (sitting, player):
        if not player.is_person:
            raise Refused(_("A bot keeps your seat, so you have no say in a pause."))
        yield sitting, player
