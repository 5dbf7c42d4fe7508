from datetime import datetime
from functools import lru_cache

from django import template
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from powergrid import links

register = template.Library()
register.filter(links.absolute)


@register.simple_tag
@lru_cache(maxsize=100)
def icon(name: str) -> SafeString:
    """A symbol of templates/icons.html. Its meaning must also stand in words."""
    return format_html('<svg class="icon {0}" aria-hidden="true"><use href="#i-{0}"/></svg>', name)


@register.filter
def span(seconds: float) -> str:
    """A length of time, short enough for a corner."""
    minutes = int(seconds // 60)
    if minutes < 60:
        return _("%(count)d min") % {"count": minutes}
    if minutes < 48 * 60:
        return _("%(count)d h") % {"count": minutes // 60}
    days = minutes // (24 * 60)
    return ngettext("%(count)d day", "%(count)d days", days) % {"count": days}


@register.filter
def age(moment: datetime) -> str:
    seconds = (timezone.now() - moment).total_seconds()
    return _("now") if seconds < 60 else span(seconds)


@register.filter
def bot_level(level: str) -> str:
    return {"easy": _("easy bot"), "normal": _("normal bot"), "hard": _("hard bot")}.get(level, _("bot"))
