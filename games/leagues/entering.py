"""The ways into a season before it starts: sign-up, approval, a roster, an invitation, last season."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from allauth.account.models import EmailAddress
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from games.leagues import news, waiting
from games.leagues.models import Entrant, Season, SpentLink
from games.leagues.models.season import MAX_ENTRANTS
from games.leagues.roster import Person
from games.leagues.seasons import check_people, locked
from games.refused import Refused

Status = Entrant.Status
DRAFT = Season.Status.DRAFT


def sign_up(season: Season, user: User) -> Entrant:
    check_people([user])
    with locked(season.pk, DRAFT) as season:
        verified = EmailAddress.objects.filter(user=user, verified=True).values("email")
        if invitation := season.entrants.filter(status=Status.INVITED, email__in=verified).first():
            return accept(invitation, user)
        season.entrants.filter(user=user, status=Status.RETURNING).update(status=Status.ENTERED)
        if entrant := season.entrants.filter(user=user).first():
            return entrant
        if not season.takes_signups:
            raise Refused(_("Sign-up is not open."))
        _check_room(season, 1)
        if season.signup == Season.Signup.FREE:
            return season.entrants.create(user=user)
        if not season.entrants.filter(status=Status.ASKING).exists():  # one mail for a whole queue
            news.asked(season)
        return season.entrants.create(user=user, status=Status.ASKING)


def leave(season: Season, user: User) -> None:
    with locked(season.pk, DRAFT) as season:
        _remove(season.entrants.filter(user=user).exclude(status=Status.REFUSED))
        waiting.leave(season, user)


def leave_out_the_rest(season: Season) -> None:
    """At the start. Requests go on the waiting list; invitations and unconfirmed places lapse."""
    asking = season.entrants.filter(status=Status.ASKING, user__is_active=True).select_related("user")
    waiting.add(season, [each.user for each in asking if each.user])
    news.left_out(season)
    _remove(season.entrants.filter(seats=None))


def await_confirmation(season: Season) -> None:
    """For a league that goes on a calendar: last season's players keep their place only if they confirm."""
    with locked(season.pk) as season:
        last = season.league.seasons.filter(status=Season.Status.CLOSED).first()
        if last and season.is_draft:
            played = last.entrants.filter(status=Status.ENTERED, user__is_active=True).values("user")
            season.entrants.filter(status=Status.ENTERED, user__in=played).update(status=Status.RETURNING)


def enter_returning(season: Season) -> None:
    """For a league that leaves its calendar, since nothing would ask them any more."""
    with locked(season.pk) as season:
        returning = season.entrants.filter(status=Status.RETURNING)
        users = list(returning.values_list("user", flat=True))
        returning.update(status=Status.ENTERED)
        news.entered(season, users)


def forget(user: User, **signal: Any) -> None:
    """Take a deleted account's name and address off every roster."""
    user.entrants.update(roster_name="")
    user.waits_for.all().delete()
    _remove(user.entrants.filter(status=Status.RETURNING))
    _remove(Entrant.objects.filter(status=Status.INVITED, email=user.email.lower()))


def accept(invitation: Entrant, user: User) -> Entrant:
    """Whoever has the link may take the place, under any address."""
    check_people([user])
    with locked(invitation.season_id, DRAFT) as season:
        if not _remove(season.entrants.filter(pk=invitation.pk, status=Status.INVITED)):
            raise Refused(_("This invitation has been used or withdrawn."))
        taken = {"status": Status.ENTERED, "roster_name": invitation.roster_name}
        return season.entrants.update_or_create(user=user, defaults=taken)[0]


def approve(entrant: Entrant) -> None:
    with locked(entrant.season_id, DRAFT) as season:
        known = [Status.ASKING, Status.REFUSED, Status.RETURNING]
        if not season.entrants.filter(pk=entrant.pk, status__in=known).update(status=Status.ENTERED):
            raise Refused(_("They have not asked to join."))
        news.entered(season, [entrant.user_id])


def turn_down(entrant: Entrant) -> None:
    """The row stays, so that they cannot simply sign up again. An invitation is withdrawn."""
    with locked(entrant.season_id, DRAFT) as season:
        _remove(season.entrants.filter(pk=entrant.pk, status=Status.INVITED))
        season.entrants.filter(pk=entrant.pk).update(status=Status.REFUSED, division=None)


@dataclass(frozen=True)
class Match:
    """What a roster's row comes to."""

    person: Person
    user: User | None
    is_known: bool  # entered or invited already


def match(season: Season, people: Sequence[Person]) -> list[Match]:
    addresses = EmailAddress.objects.filter(
        email__in=[person.email for person in people], verified=True, user__is_active=True, user__is_bot=False
    )
    users = {address.email: address.user for address in addresses.select_related("user")}
    entered = set(season.entrants.filter(status=Status.ENTERED).values_list("user", flat=True))
    invited = set(season.entrants.filter(status=Status.INVITED).values_list("email", flat=True))
    matches = []
    for person in people:
        user = users.get(person.email)
        matches.append(Match(person, user, user.pk in entered if user else person.email in invited))
        entered |= {user.pk} if user else set()
    return matches


def enter_roster(season: Season, people: Sequence[Person]) -> tuple[int, int]:
    """Returns how many were entered and how many invited. A second time, it does nothing."""
    with locked(season.pk, DRAFT) as season:
        new = [each for each in match(season, people) if not each.is_known]
        found = {each.user: each.person for each in new if each.user}
        _remove(season.entrants.filter(email__in=[person.email for person in found.values()]))
        entered = _enter(season, {user: person.name for user, person in found.items()})
        _check_room(season, len(new) - entered)
        invited = Entrant.objects.bulk_create(
            Entrant(
                season=season, status=Status.INVITED, roster_name=each.person.name, email=each.person.email
            )
            for each in new
            if not each.user
        )
        news.invite(season, invited)
        return entered, len(invited)


def enter(season: Season, users: Iterable[User]) -> int:
    with locked(season.pk, DRAFT) as season:
        entered = set(season.entrants.filter(status=Status.ENTERED).values_list("user", flat=True))
        return _enter(season, {user: "" for user in users if user.pk not in entered})


def _enter(season: Season, names: dict[User, str]) -> int:
    check_people(names)
    _remove(season.entrants.filter(user__in=list(names)))  # who had asked, say, or were turned down
    _check_room(season, len(names))
    Entrant.objects.bulk_create(
        Entrant(season=season, user=user, roster_name=name) for user, name in names.items()
    )
    news.entered(season, [user.pk for user in names])
    return len(names)


def _remove(entrants: QuerySet[Entrant]) -> bool:
    """Their links go on leading to the season. Returns whether there were any."""
    spent = [
        SpentLink(token=token, season_id=season) for token, season in entrants.values_list("token", "season")
    ]
    SpentLink.objects.bulk_create(spent, ignore_conflicts=True)
    entrants.delete()
    return bool(spent)


def _check_room(season: Season, more: int) -> None:
    if season.entrants.count() + more > MAX_ENTRANTS:
        raise Refused(_("A season has room for %(limit)d players.") % {"limit": MAX_ENTRANTS})
