"""The queue for a quick match: entering it, leaving it, and being seated."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta
from random import SystemRandom
from typing import Any

from django.db import transaction
from django.db.models import Count, Q
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts.models import Holiday, User
from games import catalog
from games.actions import admission, matching, starting
from games.actions.matching import Seeker, Timing
from games.clocks.pauses import DAY
from games.history.repute import Reputes
from games.live import updates
from games.models import Game, Pace, Search
from games.models.search import HERE_FOR, KEPT_FOR
from games.notifications import outbox
from games.notifications.models import Notice
from games.refused import Refused

TIMINGS: dict[str, Timing] = {
    Pace.LIVE: Timing(
        timedelta(minutes=5), widens_every=timedelta(seconds=10), bots_after=timedelta(minutes=2)
    ),
    Pace.DAY: Timing(DAY, widens_every=timedelta(hours=1), bots_after=DAY),
    Pace.THREE_DAYS: Timing(3 * DAY, widens_every=timedelta(hours=3), bots_after=3 * DAY),
}
LEFT_AFTER = timedelta(minutes=2)  # whoever opens the page later than this has given up their live search
FORGOTTEN_AFTER = timedelta(minutes=15)  # a page that stayed open keeps its place this long, as in a restart


def enter(user: User, pace: str, **choices: Any) -> Search:
    """The same choices again keep their place. The search has a `game` if it has filled a table."""
    if user.is_bot:
        raise Refused(_("Quick match is for people. A bot account can open a table, or be invited."))
    admission.check_room(user)
    with transaction.atomic():
        own = user.searches.waiting().filter(pace=pace)
        for old in own.select_for_update():
            if any(getattr(old, name) != value for name, value in choices.items()):
                old.delete()
        now = timezone.now()
        search, _created = own.get_or_create(
            user=user, pace=pace, defaults={**choices, "since": now, "seen_at": now}
        )
    stay(search)
    match(pace)
    return Search.objects.filter(pk=search.pk).first() or search


@transaction.atomic
def leave(user: User, search_id: int) -> Game | None:
    """Returns the game, if it is too late."""
    search = user.searches.select_for_update().filter(pk=search_id).first()
    if search and not search.game:
        search.delete()
        updates.announce(None, [user.pk])
    return search.game if search else None


def stay(search: Search) -> None:
    """Its page is open. Time away from a live search is no part of the wait."""
    if search.is_live:
        now = timezone.now()
        search.since += max(timedelta(), now - search.seen_at - HERE_FOR)
        search.seen_at = now
        Search.objects.waiting().filter(pk=search.pk).update(since=search.since, seen_at=now)


def come_back(search: Search) -> bool:
    """Its page has been loaded anew. Returns whether the search goes on."""
    if search.is_live and search.seen_at < timezone.now() - LEFT_AFTER:
        leave(search.user, search.pk)
        return False
    return True


def step_away(user: User) -> None:
    """The page has been closed, so nobody should be seated with this user at a live table."""
    user.searches.ready().filter(pace=Pace.LIVE).update(seen_at=timezone.now() - HERE_FOR)


def sweep() -> None:
    now = timezone.now()
    is_over = Q(pace=Pace.LIVE) | Q(game__isnull=False)
    gone = Q(is_over, seen_at__lt=now - FORGOTTEN_AFTER) | Q(game=None, since__lt=now - KEPT_FOR)
    for search_id in Search.objects.filter(gone | Q(user__is_active=False)).values_list("pk", flat=True):
        Search.objects.filter(
            pk=search_id
        ).delete()  # singly, so that it holds no lock while it waits for one
    for pace in Search.objects.ready().values_list("pace", flat=True).distinct():
        match(pace)


def match(pace: str) -> None:
    """Plans without a lock. If another process has been quicker, it plans again with those who are left."""
    while True:
        searches = {
            each.user_id: each for each in Search.objects.ready().filter(pace=pace).select_related("user")
        }
        tables = matching.tables(_seekers(list(searches.values())), TIMINGS[pace])
        if all(_seat([searches[seeker.user] for seeker in table]) for table in tables):
            return


def on_holiday(user_ids: Sequence[int]) -> set[int]:
    today = timezone.now().date()  # give or take a day, in the users' own zones
    near = Holiday.objects.filter(user__in=user_ids, first_day__lte=today + DAY, last_day__gte=today - DAY)
    return {
        each.user_id
        for each in near.select_related("user")
        if each.first_day <= each.user.today <= each.last_day
    }


def _seekers(searches: Sequence[Search]) -> list[Seeker]:
    user_ids, now = [search.user_id for search in searches], timezone.now()
    reputes, blocked = Reputes(user_ids), defaultdict(set)
    for user_id, other in User.objects.filter(pk__in=user_ids).values_list("pk", "blocked"):
        blocked[user_id].add(other)
    busy = admission.counted_seats(user_ids).values("user").annotate(games=Count("pk"))
    passed_over = {row["user"] for row in busy.filter(games__gte=admission.MAX_GAMES)}
    passed_over |= on_holiday([search.user_id for search in searches if not search.is_live])
    return [
        Seeker(
            search.user_id,
            search.seats,
            variants,
            *reputes.of(search.user_id, search.kind),
            waited=now - search.since,
            takes_bots=search.takes_bots,
            blocked=frozenset(blocked[search.user_id]),
        )
        for search in searches
        if search.user_id not in passed_over and (variants := search.variants)
    ]


@transaction.atomic
def _seat(searches: Sequence[Search]) -> bool:
    """False if one of them is no longer waiting."""
    # Locked in one order. Whoever has waited for a lock finds that the row has a game, and leaves it out.
    rows = Search.objects.filter(pk__in=[search.pk for search in searches])
    if len(rows.ready().select_for_update(of=["self"]).order_by("pk")) < len(searches):
        return False
    first, chance = searches[0], SystemRandom()
    variant = chance.choice(list(frozenset.intersection(*(search.variants for search in searches))))
    holders: list[User | str] = [search.user for search in searches]
    holders += [catalog.GAMES[first.kind].stand_in] * (first.seats - len(searches))
    chance.shuffle(holders)
    with translation.override(first.user.mail_language):
        name = _("Quick match %(number)d") % {"number": first.pk}
    game = starting.start_with(
        holders,
        variant.settings,
        kind=first.kind,
        name=name,
        rated=True,
        turn_time=TIMINGS[first.pace].turn_time,
    )
    rows.update(game=game, seen_at=timezone.now())
    if len(searches) == 1:  # a game alone with bots usually starts before its player's eyes
        outbox.queue(Notice.Kind.START, first.user, game)
    return True
