"""The controls beside a table's clock: the pause, and the sound."""

from datetime import timedelta

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.request import UserRequest
from games.actions import pausing, play
from games.clocks.breaks import FOR_LONG_CLOCKS
from games.models import Player
from games.refused import Refused
from games.views.access import reader_for
from games.views.table import back_to_draft
from powergrid.web.once import repeatable

WITH_A_LENGTH = {"ask": pausing.ask, "agree": pausing.agree}  # the button's value is in seconds
PLAIN = {"refuse": pausing.refuse, "ready": pausing.be_ready}
SECONDS = forms.IntegerField(min_value=1, max_value=int(max(FOR_LONG_CLOCKS).total_seconds()))


@repeatable  # a wish that is noted already changes nothing
@login_required
@require_POST
def pause(request: UserRequest, code: str) -> HttpResponse:
    player = _seat(request, code)
    try:
        if name := next(filter(request.POST.__contains__, WITH_A_LENGTH), None):
            WITH_A_LENGTH[name](player, timedelta(seconds=SECONDS.clean(request.POST[name])))
        elif name := next(filter(request.POST.__contains__, PLAIN), None):
            PLAIN[name](player)
    except forms.ValidationError:
        messages.error(request, _("This game cannot pause for that long."))
    except Refused as refusal:
        messages.error(request, str(refusal))
    except play.Stale:
        pass  # the game has ended meanwhile, as its page will show
    return back_to_draft(request, code)


@repeatable
@login_required
@require_POST
def sound(request: UserRequest, code: str) -> HttpResponse:
    """The same switch as under Preferences."""
    _seat(request, code)
    request.user.turn_sound = request.POST.get("sound") == "on"
    request.user.save(update_fields=["turn_sound"])
    return back_to_draft(request, code)


def _seat(request: UserRequest, code: str) -> Player:
    reader = reader_for(request, code)
    if not reader.player or reader.game.state is None:
        raise PermissionDenied
    return reader.player
