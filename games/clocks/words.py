from datetime import timedelta

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models.game import TIME_BANKS


def span(length: timedelta) -> str:
    """A length of time, short enough for a corner."""
    minutes = max(1, length // timedelta(minutes=1))
    if minutes < 60:
        return _("%(count)d min") % {"count": minutes}
    if minutes < 48 * 60:
        return _("%(count)d h") % {"count": minutes // 60}
    days = minutes // (24 * 60)
    return ngettext("%(count)d day", "%(count)d days", days) % {"count": days}


def pace(turn_time: timedelta) -> str:
    if bank := TIME_BANKS.get(turn_time):
        return _("%(time)s + %(bank)s bank") % {"time": span(turn_time), "bank": span(bank)}
    return span(turn_time)
