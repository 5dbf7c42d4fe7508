"""How many moves can be stored without being played: by uploading a record, or by playing on."""

from django.conf import settings
from django.core.cache import cache
from django.db.models import Sum
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.models import Game
from games.refused import Refused

MOVES_A_DAY = 100_000  # for one player: 400 usual games, or five of the longest
DAY_SECONDS = 24 * 60 * 60


def spend_on_upload(user: User, moves: int) -> None:
    stored = Game.objects.filter(imported=True, is_kept=False).aggregate(moves=Sum("move_count"))["moves"]
    if (stored or 0) + moves > settings.UPLOADED_MOVES:
        raise Refused(_("The site has no room for more uploaded records. Its host can make more."))
    spend_on_copy(user, moves)


def spend_on_copy(user: User, moves: int) -> None:
    """Only a sum is kept, so that nothing ties an upload to its account."""
    key = f"copied-moves:{user.pk}:{timezone.now().date()}"
    if (spent := cache.get(key, 0) + moves) > MOVES_A_DAY:
        reason = _("You can upload, or play on from, %(limit)d moves in a day. Try again tomorrow.")
        raise Refused(reason % {"limit": MOVES_A_DAY})
    cache.set(key, spent, DAY_SECONDS)
