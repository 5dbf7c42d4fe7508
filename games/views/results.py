"""The result page, and the review on it."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.access import NEEDS_ACCOUNT, ask_to_sign_up
from accounts.request import UserRequest
from games.actions import reviewing
from games.history.report import Report
from games.models import Game, Player
from games.reading.reader import Reader
from games.refused import Refused
from games.views.access import reader_for
from powergrid.web.limits import hourly_limit, reading_limit
from powergrid.web.once import repeatable
from powergrid.web.request import Request


@require_safe
@reading_limit("page", by_htmx="step")
def result(request: Request, code: str) -> HttpResponse:
    """It starts no work. A player's page asks for their review by itself, with a POST."""
    reader = reader_for(request, code)
    if reader.game.status != Game.Status.FINISHED:
        return redirect(reader.game)
    return _show(request, reader, _chosen(reader, request.GET) or reader.player)


@repeatable  # a seat has one review
@login_required
@require_POST
@hourly_limit("review")
def review(request: UserRequest, code: str) -> HttpResponse:
    reader = reader_for(request, code)
    if request.user.is_guest and not reader.player:  # anyone can make guests, and a review is much work
        return ask_to_sign_up(request, NEEDS_ACCOUNT)
    try:
        if not (subject := _chosen(reader, request.POST)):
            raise Refused(_("Choose a seat to review."))
        reviewing.request(subject)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("result", code)
    if request.htmx:
        return _show(request, reader, subject)
    return redirect(reverse("result", args=[code], query={"seat": subject.seat}, fragment="review"))


def _chosen(reader: Reader, data: QueryDict) -> Player | None:
    return next((each for each in reader.game.players.all() if str(each.seat) == data.get("seat")), None)


def _show(request: Request, reader: Reader, subject: Player | None) -> HttpResponse:
    report = Report(reader, subject, may_ask=request.user.is_authenticated)
    context = {"game": reader.game, "reader": reader, "report": report}
    if request.htmx and not report.why_no_review:
        return render(request, "history/review.html", context)
    return render(request, "history/result.html", context | report.result())
