from collections.abc import Hashable
from datetime import date, datetime, timedelta
from functools import lru_cache

from django import template
from django.conf import settings
from django.template.loader import render_to_string
from django.utils import dateformat, timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language, pgettext_lazy
from django.utils.translation import gettext as _

from accounts import doors
from accounts.addresses import site_sends_mail
from games.clocks.words import pace, span
from powergrid.web import links

NEAR = timedelta(hours=4)

DATES = {
    # Translators: these are in Django's date format, whose letters stand for day, month and so on.
    "day": pgettext_lazy("date format: 5 Jan", "j M"),
    "date": pgettext_lazy("date format: 5 Jan 2027", "j M Y"),
    "month": pgettext_lazy("date format, as in: since January 2027", "F Y"),
    "day and time": pgettext_lazy("date format: 5 Jan 14:30", "j M H:i"),
    "weekday and time": pgettext_lazy("date format: Tue 14:30", "D H:i"),
    "in full": pgettext_lazy("date format: Tuesday 5 January, 14:30 CET", "l j F, H:i T"),
}
PLACES = [
    pgettext_lazy("place in a game", "1st"),
    pgettext_lazy("place in a game", "2nd"),
    pgettext_lazy("place in a game", "3rd"),
    pgettext_lazy("place in a game", "4th"),
    pgettext_lazy("place in a game", "5th"),
    pgettext_lazy("place in a game", "6th"),
]

register = template.Library()
register.filter(links.absolute)
register.filter(pace)
register.filter(span)
register.simple_tag(site_sends_mail)
register.simple_tag(doors.are_open, name="anyone_may_sign_up")


@register.simple_tag
def site_name() -> str:
    """A tag, since mail and error pages are rendered with no request, and so with no context processor."""
    return settings.SITE_NAME


@register.simple_tag
def site_contact() -> str:
    return settings.SITE_CONTACT


@register.simple_tag
@lru_cache(maxsize=100)
def icon(name: str) -> SafeString:
    """A symbol of templates/icons.html. Its meaning must also stand in words."""
    return format_html('<svg class="icon {0}" aria-hidden="true"><use href="#i-{0}"/></svg>', name)


@register.simple_tag
def piece(template_name: str, /, **values: Hashable) -> SafeString:
    """Like `include … only`, but remembered. It sees nothing but its key, so it cannot go stale.

    The values must never change, and the piece must show no time: the zone is not in the key.
    """
    return _piece(template_name, get_language(), **values)


@lru_cache(maxsize=2048, typed=True)
def _piece(template_name: str, language: str, /, **values: Hashable) -> SafeString:
    return render_to_string(template_name, values)


@register.filter(expects_localtime=True)
def when(moment: date, form: str) -> str:
    """A date in one of `DATES`, in the order that the reader's language writes it."""
    return dateformat.format(moment, str(DATES[form]))


@register.filter
def nth(place: int) -> str:
    return str(PLACES[place - 1])


@register.filter
def signed(amount: int) -> str:
    """With a true minus sign, if it is below zero."""
    return str(amount).replace("-", "\N{MINUS SIGN}")


@register.filter
def spent(price: int) -> str:
    return signed(-price) if price else ""


@register.filter
def age(moment: datetime) -> str:
    passed = timezone.now() - moment
    return _("now") if passed < timedelta(minutes=1) else span(passed)


@register.inclusion_tag("games/deadline.html")
def deadline(moment: datetime | None) -> dict[str, object]:
    if moment is None:
        return {}
    left = moment - timezone.now()
    return {
        "moment": moment,
        "iso": timezone.localtime(moment).isoformat(),
        "left": left,
        "seconds": int(left.total_seconds()),
        "is_near": left < NEAR,
        "is_far": left > timedelta(days=6),  # a weekday alone would be unclear
    }


@register.filter
def bot_level(level: str) -> str:
    names = {
        "easy": _("easy bot"),
        "normal": _("normal bot"),
        "hard": _("hard bot"),
        "expert": _("expert bot"),
    }
    return names.get(level, _("bot"))
