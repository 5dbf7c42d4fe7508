"""Whether a season's invitations reach anyone."""

from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.addresses import site_sends_mail
from games.leagues import news
from games.leagues.models import Entrant, Season
from games.notifications.models import Bounce, Notice


def still_open(season: Season) -> QuerySet[Entrant]:
    return season.entrants.filter(status=Entrant.Status.INVITED)


def undelivered(season: Season) -> dict[str, str]:
    """The invited addresses that mail has not reached, each with the reason."""
    invited = still_open(season).values_list("email", flat=True)
    if not site_sends_mail():
        return dict.fromkeys(invited, _("This site has no mail server."))
    refused = Bounce.objects.filter(address__in=invited).values_list("address", flat=True)
    reasons = dict.fromkeys(refused, _("The mail server refuses this address."))
    addresses = set(invited)
    for letter in Notice.objects.filter(kind=Notice.Kind.LETTER, attempts__gt=0) if addresses else ():
        if (address := letter.content["to"][0]) in addresses:
            reasons.setdefault(address, letter.explanation)
    return reasons


def outcome(entered: int, invited: int) -> str:
    wording = _("Players entered: %(entered)d. Invited: %(invited)d.")
    sentences = [wording % {"entered": entered, "invited": invited}]
    if invited and not site_sends_mail():
        sentences.append(_("No invitation was mailed, since this site has no mail server. Copy the links."))
    return " ".join(sentences)


def tell_of_bounce(address: str, **signal: Any) -> None:
    """One mail for a whole roster: of the first address that is refused."""
    for season in Season.objects.filter(entrants__status=Entrant.Status.INVITED, entrants__email=address):
        if not Bounce.objects.filter(address__in=still_open(season).exclude(email=address).values("email")):
            news.bounced(season, address)
