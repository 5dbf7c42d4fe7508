from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.forms import HolidayForm
from accounts.models import Holiday, User
from accounts.request import UserRequest
from games.actions import holidays
from games.clocks.clock import Terms, waits_for_holidays
from games.models import Game, Player


@login_required
def your_holidays(request: UserRequest) -> HttpResponse:
    user = request.user
    form = HolidayForm(request.POST if "first_day" in request.POST else None, instance=Holiday(user=user))
    coming = user.holidays.filter(last_day__gte=user.today)
    not_waiting = _not_waiting(user)
    if request.method == "POST":
        with transaction.atomic():
            if form.is_valid():
                holidays.book(form.instance)
            for holiday in coming:
                if str(holiday.pk) == request.POST.get("end"):
                    holidays.end(holiday)
        if not form.errors:
            if not_waiting and form.is_bound:
                messages.warning(request, _("Your holiday is saved, but not every game will wait for you."))
            else:
                messages.success(request, _("Your holidays are saved, and your deadlines follow them."))
            return redirect("holidays")
    used = sum(day.year == user.today.year for holiday in user.holidays.all() for day in holiday.days)
    context = {
        "form": form,
        "holidays": coming,
        "left": Holiday.DAYS_A_YEAR - used,
        "allowed": Holiday.DAYS_A_YEAR,
        "not_waiting": not_waiting,
    }
    return render(request, "games/holidays.html", context)


def _not_waiting(user: User) -> list[Terms]:
    """The user's seasons and games whose clocks run through a holiday. A season may start more games."""
    entrants = user.entrants.filter(status="entered").exclude(season__status="closed")
    seasons = [entrant.season for entrant in entrants.select_related("season__league")]
    seats = user.players.filter(game__ended_at=None, absence__in=["", Player.Absence.TIMED_OUT])
    games = Game.objects.filter(pk__in=seats.values("game")).defer("state", "setup").order_by("pk")
    clocked: list[Terms] = [*seasons, *games]
    return [each for each in clocked if each.turn_time and not waits_for_holidays(each)]
