from django import template

from accounts.models import User
from games.notifications import outbox
from games.notifications.models import Hook

register = template.Library()
register.filter(outbox.is_unreachable)


@register.filter
def dead_hooks(user: User) -> list[Hook]:
    """Those that are still missed, so none of a game that has ended."""
    return list(user.hooks.filter(is_on=False, game__ended_at=None)) if user.has_hooks else []
