"""What a chat app shows for a link. It asks signed out, and it reads only the head of the page."""

from functools import cache
from typing import Any

from django import template
from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from games import catalog
from games.clocks.words import span
from games.models import Game
from games.ui.lists import listed
from powergrid.web.links import absolute

LONGEST = 200  # characters of a description
SITE_PICTURE = catalog.ENGINES[catalog.DEFAULT].boards[0]

register = template.Library()


@register.inclusion_tag("link_preview.html")
def link_preview(title: object = "", about: object = "", picture: str = SITE_PICTURE) -> dict[str, Any]:
    about = " ".join(str(about).split()) or _("Play Power Grid with friends, one turn at a time.")
    return {
        "title": title or _("Play Power Grid online"),
        "about": Truncator(about).chars(LONGEST),
        "picture": absolute(static(_file_of(picture))),
    }


@register.inclusion_tag("link_preview.html", takes_context=True)
def page_preview(context: template.Context) -> dict[str, Any]:
    """Of the page's `game`, if anyone with the address may see it: a phone that shares a page sends this."""
    game, route = context.get("game"), getattr(context.get("request"), "resolver_match", None)
    if isinstance(game, Game) and route:
        picture = game.entry.ui.picture(game.settings)
        if route.url_name == "invitation":
            return link_preview(_("You are invited to %(game)s") % {"game": game}, _about(game), picture)
        if game.public or game.imported:
            return link_preview(game.name, _about(game), picture)
    return link_preview()


def _about(game: Game) -> str:
    players = game.seated
    if game.is_open:
        state = _("%(taken)s of %(seats)s seats taken") % {"taken": len(players), "seats": game.seats}
        clock = _("%(time)s a turn") % {"time": span(game.turn_time)} if game.turn_time else _("No clock")
        state = f"{clock} · {state}"
    elif winners := [player.name for player in players if player.rank == 1]:
        state = _("Won by %(names)s") % {"names": listed(winners)}
    elif game.is_running:
        state = _("In round %(round)d") % {"round": max(1, game.round)}
    else:
        state = game.get_status_display()
    return f"{game.description} · {state} · {listed(player.name for player in players)}"


@cache
def _file_of(picture: str) -> str:
    """A new board works before its picture has been drawn."""
    path = f"pictures/{picture}.jpg"
    return path if finders.find(path) else f"pictures/{SITE_PICTURE}.jpg"
