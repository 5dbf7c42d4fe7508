"""Tables that follow a host's last choices: the same again, and challenges."""

from typing import Any, NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _
from msgspec.structs import replace

from accounts.models import User
from games import catalog
from games.actions import lobby
from games.clocks.pauses import DAY
from games.engines.protocol import Settings
from games.models import Game
from games.refused import Refused

CLOCK_AND_MOVES = ("turn_time", "rests_at_weekends", "quick_auctions", "moves_are_final")
WHO_MAY_JOIN = ("public", "min_reliability", "min_rating")


class Terms(NamedTuple):
    """All that it takes to open a table."""

    kind: str
    settings: Settings
    fields: dict[str, Any]

    @property
    def description(self) -> str:
        return catalog.GAMES[self.kind].ui.describe(self.settings)


def open_table(host: User, settings: Settings, *, rated: bool, **fields: Any) -> Game:
    """One that the host has set up, and may want again."""
    as_opened = {"players": settings.players, "regions": settings.regions, "rated": rated}
    return lobby.create(host, settings, rated=rated, as_opened=as_opened, **fields)


def last_terms(host: User) -> Terms | None:
    game = host.hosted.filter(as_opened__isnull=False).defer("state", "setup").order_by("-pk").first()
    if not game or not (opened := game.as_opened):
        return None
    engine = game.entry.engine
    settings = replace(
        game.settings, players=opened["players"], regions=tuple(opened["regions"]), revision=engine.revision
    )
    fields = {name: getattr(game, name) for name in (*CLOCK_AND_MOVES, *WHO_MAY_JOIN)}
    return (
        Terms(game.kind, settings, fields | {"rated": opened["rated"]}) if engine.allows(settings) else None
    )


def open_again(host: User) -> Game:
    if not (last := last_terms(host)):
        raise Refused(_("You have not opened a table yet. Choose a board for your first."))
    return open_table(host, last.settings, kind=last.kind, **last.fields)


def challenge_terms(last: Terms | None) -> Terms:
    """A private table for two, on the host's last board and clock if there were any."""
    if last and catalog.GAMES[last.kind].engine.allows(
        settings := replace(last.settings, players=2, regions=())
    ):
        return Terms(last.kind, settings, {name: last.fields[name] for name in CLOCK_AND_MOVES})
    entry = catalog.GAMES[catalog.DEFAULT]
    settings = replace(entry.engine.usual_settings(players=2), edition=entry.ui.quick_edition)
    return Terms(catalog.DEFAULT, settings, {"turn_time": DAY})


@transaction.atomic
def challenge(host: User, name: str) -> Game:
    """One that is still unanswered stands. If the player cannot be invited, no table is left behind."""
    unanswered = host.hosted.filter(
        status=Game.Status.OPEN,
        seats=2,
        public=False,
        invitations__user__in=User.objects.named(name),
        invitations__sender=host,
        invitations__declined=False,
        invitations__barred=False,
    )
    if game := unanswered.first():
        return game
    if User.objects.named(name).filter(pk=host.pk).exists():
        raise Refused(_("You cannot challenge yourself."))
    game = _for_two(host, rated=not User.objects.named(name).filter(is_bot=True).exists())
    lobby.invite(game, host, name)
    return game


def challenge_anyone(host: User) -> Game:
    """Unrated, so that whoever gets the link needs no account."""
    return _for_two(host, rated=False)


def _for_two(host: User, *, rated: bool) -> Game:
    terms = challenge_terms(last_terms(host))
    return lobby.create(host, terms.settings, kind=terms.kind, public=False, rated=rated, **terms.fields)
