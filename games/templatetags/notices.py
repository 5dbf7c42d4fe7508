from django import template

from games.notifications import outbox

register = template.Library()
register.filter(outbox.is_unreachable)
