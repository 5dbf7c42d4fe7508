"""A line of the log. A table shows fourteen, which in a template would be a sixth of its cost."""

from datetime import datetime, tzinfo
from functools import lru_cache
from html import escape

from django import template
from django.utils import formats, timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.reading.log import Line
from games.templatetags.pages import age, icon

register = template.Library()


@register.simple_tag
def log_lines(lines: list[Line]) -> SafeString:
    language, zone = get_language(), timezone.get_current_timezone()
    return mark_safe("\n".join(_item(line, _moment(line.made_at, language, zone)) for line in lines))


def _item(line: Line, moment: str) -> str:
    look = "minor" if line.sentence.minor else "" if line.is_new else "seen"
    owner = f' data-owner="{line.seat.colour}"' if line.seat else ""
    shape = icon(line.seat.colour) if line.seat else '<span class="icon dot"></span>'
    aside = format_html(" <small>{}</small>", _("(played for you)")) if line.was_automatic else ""
    return (
        f'<li class="{look}" data-piece="{line.number}"{owner}>{shape} '
        f"<span>{line.sentence.html}{aside}</span> <time {moment}>{escape(age(line.made_at))}</time></li>"
    )


@lru_cache(maxsize=4096)
def _moment(moment: datetime, language: str, zone: tzinfo) -> str:
    local = moment.astimezone(zone)
    return format_html(
        'datetime="{}" title="{}"', local.isoformat(), formats.date_format(local, "DATETIME_FORMAT")
    )
