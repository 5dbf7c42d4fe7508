"""What a league mails to its players and organisers."""

from collections.abc import Callable, Iterable

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from games.leagues import hook_news
from games.leagues.models import Announcement, Entrant, Season
from games.notifications import outbox
from games.notifications.outbox import News
from games.templatetags.pages import when


def players_of(season: Season) -> QuerySet[User]:
    return User.objects.filter(entrants__season=season, entrants__status=Entrant.Status.ENTERED)


def about(season: Season, title: str, *lines: str, path: str = "") -> News:
    """With a path, it is for the organisers."""
    title %= {"league": season.league}
    action = _("Organise") if path else _("Open the league")
    return News(title, str(season), path or season.get_absolute_url(), action, list(lines))


def to_organisers(season: Season, word: Callable[[User], News]) -> None:
    outbox.queue_news(season.league.organisers.all(), word)


def invite(season: Season, entrants: Iterable[Entrant]) -> None:
    """In the organiser's language, since the reader's is not known."""
    subject = _("You are invited to %(league)s") % {"league": season.league}
    wording = _(
        "An organiser has put you on the roster of %(season)s. To take part, open this link, "
        "and sign up or sign in:"
    ) % {"season": f"{season} ({season.game_name})"}
    ending = _("If you do not want to, you need do nothing.")
    outbox.queue_letter(
        *(
            {
                "to": [each.email],
                "subject": subject,
                "body": f"{wording}\n\n{each.invitation_link}\n\n{ending}\n",
            }
            for each in entrants
        )
    )


def bounced(season: Season, address: str) -> None:
    def word(user: User) -> News:
        wording = _("Mail to %(address)s was refused. Copy the link, and pass it on yourself.")
        line = wording % {"address": address}
        path = reverse("admin:leagues_season_invitations", args=[season.pk])
        return about(season, _("An invitation to %(league)s did not arrive"), line, path=path)

    to_organisers(season, word)


def entered(season: Season, user_ids: Iterable[int | None]) -> None:
    def word(user: User) -> News:
        leaving = [_("Until the season starts, you can leave on its page.")] if season.is_draft else []
        return about(season, _("You have a place in %(league)s"), *leaving)

    outbox.queue_news(User.objects.filter(pk__in=list(user_ids)), word)


def asked(season: Season) -> None:
    to_organisers(
        season,
        lambda user: about(season, _("Someone asks to join %(league)s"), path=season.desk_url),
    )


def left_out(season: Season) -> None:
    rest = season.entrants.filter(status__in=[Entrant.Status.RETURNING, Entrant.Status.ASKING])
    statuses = dict(rest.values_list("user", "status"))

    def word(user: User) -> News:
        if statuses[user.pk] == Entrant.Status.RETURNING:
            line = _("You did not confirm your place. You can join the waiting list.")
        else:
            line = _("Your request was not answered, so you are on the waiting list.")
        return about(season, _("%(league)s has started without you"), line)

    outbox.queue_news(User.objects.filter(pk__in=rest.values("user")), word)


def started(season: Season) -> None:
    divisions = {each.user_id: each.division for each in season.entrants.select_related("division")}

    def word(user: User) -> News:
        values = {"division": divisions[user.pk], "date": when(season.closes_on, "date")}
        line = _("Your division: %(division)s. The closing date is %(date)s.") % values
        if season.is_cup:
            line = _("Closing date: %(date)s") % values
        return about(season, _("A season of %(league)s has started"), line)

    outbox.queue_news(players_of(season), word)
    hook_news.season_started(season)


def needs_deciding(season: Season, count: int) -> None:
    if season.league.on_calendar and season.is_overdue:
        return  # the calendar decides them, and has said so

    def word(user: User) -> News:
        wording = ngettext("%(count)d game has no result.", "%(count)d games have no result.", count)
        line = wording % {"count": count}
        return about(season, _("%(league)s needs your decision"), line, path=season.desk_url)

    to_organisers(season, word)


def complete(season: Season) -> None:
    if season.league.on_calendar:
        return  # the calendar gives notice of closing it
    to_organisers(
        season,
        lambda user: about(season, _("A season of %(league)s is ready to be closed"), path=season.desk_url),
    )


def closed(season: Season) -> None:
    entrants = {each.user_id: each for each in season.entrants.select_related("division", "user")}
    champions = [each.name for each in entrants.values() if each.is_champion]
    hook_news.season_closed(season, champions)

    def word(user: User) -> News:
        own = entrants[user.pk]
        assert own.division and own.next_level
        lines = [_("Champion: %(names)s") % {"names": ", ".join(champions)}] if champions else []
        if own.place and season.is_cup:
            lines.append(_("Your place: %(place)d.") % {"place": own.place})
        elif own.place:
            lines.append(
                _("Your place in %(division)s: %(place)d.") % {"division": own.division, "place": own.place}
            )
        if own.next_level != own.division.level:
            lines.append(_("You go up.") if own.next_level < own.division.level else _("You go down."))
        if season.league.on_calendar:
            lines.append(_("When sign-up opens, you are asked whether you play again."))
        else:
            lines.append(_("You keep a place in the next season, unless you leave on the league’s page."))
        return about(season, _("A season of %(league)s has ended"), *lines)

    outbox.queue_news(
        players_of(season).filter(pk__in=[pk for pk in entrants if pk and entrants[pk].next_level]), word
    )


def announce(announcement: Announcement) -> None:
    """To the players of the seasons that are not closed, or else of the last."""
    league = announcement.league
    seasons = league.seasons.exclude(status=Season.Status.CLOSED) or league.seasons.all()[:1]
    players = Entrant.objects.filter(season__in=list(seasons), status=Entrant.Status.ENTERED)
    title, path = f"{league}: {announcement.title}", league.get_absolute_url()
    outbox.queue_news(
        User.objects.filter(pk__in=players.values("user")),
        lambda user: News(title, _("Announcement"), path, _("Open the league"), [announcement.text]),
    )
    hook_news.announced(announcement)
