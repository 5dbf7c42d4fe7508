from django import template

from accounts.models import User
from games.notifications import hook_keeping, outbox
from games.notifications.models import Hook

register = template.Library()
register.filter(outbox.is_unreachable)


@register.filter
def dead_hooks(user: User) -> list[Hook]:
    """Those that are still missed, so none of a game that has ended."""
    dead = user.hooks.filter(is_on=False, game__ended_at=None) if user.has_hooks else ()
    return [hook for hook in dead if hook_keeping.may_have(user, hook)]
