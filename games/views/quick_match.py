"""The quick match card of the Play page."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from accounts.request import UserRequest
from games.actions import quick_match
from games.actions.matching import DEPENDABLE
from games.history.repute import Repute, Reputes
from games.models import Game, Pace, Search
from games.views.forms.quick_match import QuickMatchForm, summary
from powergrid.web.once import repeatable
from powergrid.web.request import Request

LAST_CHOICES = "quick_match"  # in the session
WORDS = {
    Pace.LIVE: (
        gettext_lazy("5 minutes a turn, in one sitting"),
        gettext_lazy("Fill with bots after 2 minutes"),
    ),
    Pace.DAY: (gettext_lazy("Done in a few weeks"), gettext_lazy("Fill with bots after a day")),
    Pace.THREE_DAYS: (gettext_lazy("Done in a few months"), gettext_lazy("Fill with bots after three days")),
}


@dataclass(frozen=True)
class Wait:
    """The reader's own search."""

    search: Search
    repute: Repute
    is_on_holiday: bool

    @property
    def choices(self) -> str:
        return summary(self.search)

    @property
    def ratings(self) -> tuple[int, int] | None:
        reach = quick_match.TIMINGS[self.search.pace].reach(timezone.now() - self.search.since)
        return (self.repute.rating - reach, self.repute.rating + reach) if reach else None

    @property
    def bots_in(self) -> timedelta:
        left = self.search.since + quick_match.TIMINGS[self.search.pace].bots_after - timezone.now()
        return left + timedelta(seconds=30)  # pages round down

    @property
    def kept_below(self) -> int | None:
        return DEPENDABLE if self.repute.reliability < DEPENDABLE else None


def form_for(request: Request, sent: QueryDict | None = None) -> QuickMatchForm:
    return QuickMatchForm(sent, request.session.get(LAST_CHOICES, {}))


def found_game(request: Request) -> Game | None:
    """Where a search that the asking page shows has been seated."""
    shown = request.GET.getlist("search")
    if not (shown and request.user.is_authenticated):
        return None
    seated = request.user.searches.exclude(game=None).select_related("game")
    return next((search.game for search in seated if str(search.pk) in shown), None)


def card(request: Request, form: QuickMatchForm) -> dict[str, Any]:
    """Asking for it also says that the reader is there."""
    waits = {wait.search.pace: wait for wait in _waits(request)}
    chosen = form.search if form.is_valid() else None
    queue = list(Search.objects.ready())
    paces = []
    for pace in Pace:
        wanted = waits[pace].search if pace in waits else chosen
        variants = wanted.variants if wanted else frozenset()
        count = sum(each.pace == pace and not variants.isdisjoint(each.variants) for each in queue)
        seats = wanted.seats if wanted else 0
        paces.append(
            {
                "pace": pace,
                "about": WORDS[pace][0],
                "bots": WORDS[pace][1],
                "count": count,
                "dots": [at < min(count, seats - 1) for at in range(seats)],
                "is_own": pace in waits and chosen and chosen.variants == variants,
            }
        )
    return {
        "quick": form,
        "choices": summary(chosen) if chosen else "",
        "paces": paces,
        "waits": [waits[pace] for pace in Pace if pace in waits],
        "live_url": f"{reverse('find')}?search={waits[Pace.LIVE].search.pk}" if Pace.LIVE in waits else "",
    }


def _waits(request: Request) -> list[Wait]:
    user = request.user
    searches = list(user.searches.waiting()) if user.is_authenticated else []
    if not request.htmx and not all(map(quick_match.come_back, searches)):
        messages.info(request, _("Your search for a live game ended when you left this page."))
        searches = [search for search in searches if not search.is_live]
    if not (searches and user.pk):
        return []
    for search in searches:
        quick_match.stay(search)
    reputes, is_away = Reputes([user.pk]), bool(quick_match.on_holiday([user.pk]))
    return [Wait(each, reputes.of(user.pk, each.kind), is_away and not each.is_live) for each in searches]


@repeatable
@login_required
@require_POST
def leave(request: UserRequest) -> HttpResponse:
    """With `away`, the browser says that the page is being closed."""
    if "away" in request.POST:
        quick_match.step_away(request.user)
        return HttpResponse(status=204)
    for search_id in request.user.searches.values_list("pk", flat=True):
        if str(search_id) == request.POST.get("leave") and (
            game := quick_match.leave(request.user, search_id)
        ):
            messages.info(request, _("Your game had just started."))
            return redirect(game)
    return redirect("find")
