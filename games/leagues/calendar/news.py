"""What a calendar mails."""

from datetime import timedelta

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from games.leagues import drawing, finals, waiting
from games.leagues.calendar.dates import Date, Step
from games.leagues.models import Calendar, Entrant, Fixture, Season
from games.leagues.news import about, players_of, to_organisers
from games.notifications import outbox
from games.notifications.outbox import News
from games.templatetags.pages import when


def coming(calendar: Calendar, season: Season, next_up: Date) -> None:
    def word(user: User) -> News:
        lines = [
            *outlook(calendar, season, next_up.step),
            _("You need do nothing, but you can hold this step."),
        ]
        return about(season, f"%(league)s · {_dated(next_up)}", *lines, path=season.desk_url)

    to_organisers(season, word)
    if next_up.step == Step.START:
        _ask_to_confirm(season, is_reminder=True)
    elif next_up.step == Step.DECIDE:
        _warn_the_slow(calendar, season)


def outlook(calendar: Calendar, season: Season, step: Step) -> list[str]:
    """What a step would come to, as things stand."""
    if step == Step.CLOSE:
        void = _("It is void, and can be played again.")
        lines = [f"{fixture}: {void}" for fixture in finals.to_replay(season)]
        return [_("After that, no ruling can be made or undone."), *lines]
    if step == Step.DECIDE:
        count = season.fixtures.filter(status__in=Fixture.OPEN).count()
        return [_("Games without a result: %(count)d.") % {"count": count}, rule(calendar)]
    count, lines = len(drawing.players(season)), []
    if step == Step.START:
        lines.append(entry(calendar, count))
    if returning := season.entrants.filter(status=Entrant.Status.RETURNING).count():
        lines.append(_("Yet to confirm, or be left out: %(count)d.") % {"count": returning})
    if asking := season.entrants.filter(status=Entrant.Status.ASKING).count():
        lines.append(_("Awaiting your approval: %(count)d.") % {"count": asking})
    return lines


def rule(calendar: Calendar) -> str:
    if calendar.unfinished == Calendar.Unfinished.VOID:
        return _("Games that are unfinished after the closing date are void.")
    return _("Games that are unfinished after the closing date are ranked by their scores.")


def opened(season: Season) -> None:
    _ask_to_confirm(season, is_reminder=False)
    last = season.league.seasons.filter(status=Season.Status.CLOSED).first()
    if last and season.takes_signups:
        waited = User.objects.filter(pk__in=waiting.latecomers(last).values("user"))
        outbox.queue_news(
            waited.exclude(entrants__season=season),
            lambda user: about(season, _("Sign-up is open in %(league)s"), _last_day(season)),
        )


def extended(calendar: Calendar, season: Season, count: int) -> None:
    def word(path: str) -> News:
        lines = entry(calendar, count), _last_day(season)
        return about(season, _("Sign-up goes on in %(league)s"), *lines, path=path)

    to_organisers(season, lambda user: word(season.desk_url))
    outbox.queue_news(players_of(season).exclude(organises=season.league), lambda user: word(""))


def stopped(season: Season, step: Step, reason: str) -> None:
    def word(user: User) -> News:
        line = _("The calendar is held until you let it go on. Its next step: %(step)s.") % {
            "step": step.label
        }
        return about(season, _("%(league)s needs your decision"), reason, line, path=season.desk_url)

    to_organisers(season, word)


def was_down(season: Season, lost: timedelta, next_up: Date) -> None:
    def word(user: User) -> News:
        line = _("The site was down. Days given back: %(count)d.") % {"count": lost.days}
        return about(
            season, _("The dates of %(league)s have moved"), line, _dated(next_up), path=season.desk_url
        )

    to_organisers(season, word)


def _ask_to_confirm(season: Season, *, is_reminder: bool) -> None:
    returning = {each.user_id: each for each in season.entrants.filter(status=Entrant.Status.RETURNING)}

    def word(user: User) -> News:
        title = _("Last call for %(league)s") if is_reminder else _("Will you play again in %(league)s?")
        lines = _("Confirm your place, or the season starts without you."), _last_day(season)
        return about(season, title, *lines)._replace(
            path=reverse("league_place", args=[returning[user.pk].token]), action=_("Confirm")
        )

    outbox.queue_news(User.objects.filter(pk__in=list(returning)), word)


def _warn_the_slow(calendar: Calendar, season: Season) -> None:
    def word(user: User) -> News:
        line = _("Closing date: %(date)s") % {"date": when(season.closes_on, "date")}
        return about(season, _("Time is running out in %(league)s"), line, rule(calendar))

    unfinished = season.entrants.filter(seats__fixture__status__in=Fixture.LIVE)
    outbox.queue_news(players_of(season).filter(pk__in=unfinished.values("user")), word)


def entry(calendar: Calendar, count: int) -> str:
    wording = _("Entered so far: %(count)d. The season needs %(needed)d players.")
    return wording % {"count": count, "needed": calendar.fewest_players}


def _last_day(season: Season) -> str:
    assert season.signup_until
    return _("The last day is %(date)s.") % {"date": when(season.signup_until, "date")}


def _dated(each: Date) -> str:
    return f"{when(each.day, 'date')}: {each.step.label}"
