from datetime import timedelta
from math import ceil

from django import template

from games.reading import table_clock
from games.reading.reader import Reader

register = template.Library()
register.simple_tag(table_clock.faces, name="clock_faces")


@register.simple_tag
def pause_at(reader: Reader) -> table_clock.Pause:
    return table_clock.Pause(reader)


@register.filter
def seconds(length: timedelta) -> str:
    """For a script or a form, so in no language's style."""
    return f"{length.total_seconds():.1f}".removesuffix(".0")


@register.filter
def on_a_clock(length: timedelta) -> str:
    """As static/js/clock.js writes it."""
    minutes, rest = divmod(ceil(length.total_seconds()), 60)
    return f"{minutes}:{rest:02}"


@register.filter
def movers(reader: Reader) -> str:
    """The colours of those who have moved lately, the latest last."""
    latest_first = (line.seat.colour for line in reversed(reader.recent_lines) if line.seat and line.event)
    return " ".join(reversed(dict.fromkeys(latest_first)))
