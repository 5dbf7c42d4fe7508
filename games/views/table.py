import hashlib

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.request import UserRequest
from games.actions import guide as guiding
from games.actions import hints, play, take_backs
from games.actions.sitting import Sitting
from games.engines.protocol import IllegalMove
from games.history import prices
from games.models import Incident, Player
from games.reading.context import next_in_turn, waiting_codes
from games.reading.last_move import LastMove
from games.reading.reader import Reader
from games.refused import Refused
from games.talk import chat
from games.ui.protocol import Focus
from games.ui.turn import Turn
from games.views.access import reader_for
from games.views.lobby import show_lobby
from powergrid.web.limits import hourly_limit
from powergrid.web.once import repeatable
from powergrid.web.request import Request

RESEND_AFTER_SECONDS = 600  # even unchanged, for the ages and deadlines that a table shows


class TakeBackForm(forms.Form):
    take_back = forms.IntegerField(min_value=0, max_value=2**31 - 1)  # the decision to go back to


@require_safe
def game(request: Request, code: str) -> HttpResponse:
    """The page, or for HTMX the live part of it, with the draft in the query priced afresh."""
    reader = reader_for(request, code, only_table=True)
    if reader.game.state is None:
        return show_lobby(request, reader)
    if request.htmx and "stamp" not in request.GET and "decision" not in request.GET:
        return redirect(reader.game)  # the lobby is asking, and the game has started
    return _show_table(request, reader, _draft(reader, request.GET))


@repeatable  # its decision is played once
@login_required
@require_POST
@hourly_limit("hint", button="hint")
def move(request: UserRequest, code: str) -> HttpResponse:
    """With a `play` button this plays the draft; with any other it only prices it."""
    is_press = "play" in request.POST and "hint" not in request.POST
    try:
        return _play_draft(request, code) if is_press else _price_draft(request, code)
    except play.Stale:
        if is_press or not request.htmx:  # a late pricing is no news
            messages.info(request, _why_stale(reader_for(request, code)))
        return show_table_now(request, code) if request.htmx else redirect("game", code)


def _price_draft(request: UserRequest, code: str) -> HttpResponse:
    reader = reader_for(request, code)
    player, turn = _posted_draft(reader, request.POST)
    if "hint" in request.POST and reader.may_get_hints:
        return _show_hint(request, reader, turn)
    if _keep_sketch(player, turn):  # with the new plan's stamp, the news of it need not fetch the table again
        reader = reader_for(request, code)
        return _show_table(request, reader, _draft(reader, request.POST))
    return _show_table(request, reader, turn)


def _play_draft(request: UserRequest, code: str) -> HttpResponse:
    try:
        with transaction.atomic():  # so the game is loaded once, to price the draft and to play it
            reader = reader_for(request, code, lock=True)
            player, turn = _posted_draft(reader, request.POST)
            lessons = reader.lessons
            if (chosen := turn.confirmed(request.POST["play"])) is not None:
                play.submit_in(Sitting(reader.game), player, chosen)
    except IllegalMove as error:
        reader = reader_for(request, code)
        turn = _posted_draft(reader, request.POST)[1]
        if not turn.problem:
            turn.add_error(None, reader.ui.explain(error))
        return _show_table(request, reader, turn)
    if chosen is None:
        _keep_sketch(player, turn)
        return _show_table(request, reader, turn)
    if request.htmx and reader.game.is_running and not lessons:  # then nothing else has changed it
        reader = Reader(reader.game, player)
        return _show_table(request, reader, _draft(reader, QueryDict()))
    _finish_lesson(reader, request.POST)
    return show_table_now(request, code) if request.htmx else redirect(reader.game)


def _posted_draft(reader: Reader, data: QueryDict) -> tuple[Player, Turn]:
    if not reader.player or reader.game.state is None:
        raise PermissionDenied
    if not (reader.game.is_running and _is_current(reader, data)) or (turn := reader.turn(data)) is None:
        raise play.Stale
    return reader.player, turn


def _keep_sketch(player: Player, turn: Turn) -> bool:
    """Whether it has changed the player's plan."""
    if not turn.sketch or all(player.orders.get(kind) == line for kind, line in turn.sketch.items()):
        return False
    play.instruct(player, turn.sketch)
    return True


def _why_stale(reader: Reader) -> str:
    latest = reader.game.incidents.filter(kind=Incident.Kind.TOOK_BACK).last()
    if latest and not reader.game.moves.filter(player=reader.player, made_at__gt=latest.made_at).exists():
        return _("A move was taken back meanwhile, so yours was not played. This is the table now.")
    return _("That turn had been played already, so nothing changed. This is the table now.")


@repeatable
@login_required
@require_POST
def take_back(request: UserRequest, code: str) -> HttpResponse:
    """The move becomes the draft again, so that a slip in a long one is quickly mended."""
    reader, form = reader_for(request, code), TakeBackForm(request.POST)
    if not reader.player or reader.game.state is None:
        raise PermissionDenied
    undone = None
    try:
        if not form.is_valid():
            raise play.Stale
        undone = take_backs.take_back(reader.player, form.cleaned_data["take_back"])
    except play.Stale:
        messages.info(request, _("That move can no longer be taken back. This is the table now."))
    except Refused as refusal:
        messages.error(request, str(refusal))
    reader = reader_for(request, code)
    draft = QueryDict(mutable=True)
    if (
        undone is not None
        and reader.player
        and (entries := reader.ui.entries_taken_back(reader.view, undone))
    ):
        draft = entries.copy()
        draft["decision"] = str(reader.player.decision)
    if request.htmx:
        return _show_table(request, reader, _draft(reader, draft))
    return redirect(reverse("game", args=[code], query=draft))


@repeatable
@login_required
@require_POST
def guide(request: UserRequest, code: str) -> HttpResponse:
    """Puts a lesson away, or the whole guide. HTMX sends the draft along, so that it stays."""
    reader = reader_for(request, code)
    if not reader.player or reader.game.state is None:
        raise PermissionDenied
    if "off" in request.POST:
        guiding.turn_off(reader.player)
    else:
        _finish_lesson(reader, request.POST)
    return back_to_draft(request, code)


def back_to_draft(request: Request, code: str) -> HttpResponse:
    """The answer to a form beside the turn, with which HTMX has sent the draft."""
    if not request.htmx:
        return redirect("game", code)
    reader = reader_for(request, code)
    return _show_table(request, reader, _draft(reader, request.POST))


def _finish_lesson(reader: Reader, data: QueryDict) -> None:
    """Forms name the lesson that stood beside them, so a stale or doubled one skips no other."""
    for lesson in reader.lessons:
        if reader.player and lesson.key == data.get("lesson"):
            guiding.mark_read(reader.player, lesson)


def _is_current(reader: Reader, data: QueryDict) -> bool:
    return bool(reader.player and data.get("decision") == str(reader.player.decision))


def _draft(reader: Reader, data: QueryDict) -> Turn | None:
    return reader.turn(data if _is_current(reader, data) else None)


def _show_hint(request: Request, reader: Reader, draft: Turn) -> HttpResponse:
    """The hinted move becomes the draft, so that the button does what the hint says."""
    try:
        hint, ui = hints.hint_for(reader), reader.ui
    except Refused as refusal:
        messages.info(request, str(refusal))
        return _show_table(request, reader, draft)
    entries = ui.entries(hint.move)
    hinted = reader.turn(entries)
    assert hinted
    hinted.ask()  # the hint has given the reason, so a doubt needs no second press
    return _show_table(request, reader, hinted, hint=ui.hint(reader.view, hint), hints_pass=entries is None)


def show_table_now(request: Request, code: str, **shown: object) -> HttpResponse:
    reader = reader_for(request, code)
    return _show_table(request, reader, _draft(reader, QueryDict()), **shown)


def _show_table(request: Request, reader: Reader, turn: Turn | None, **shown: object) -> HttpResponse:
    game, player = reader.game, reader.player
    waiting = reader.signs.waiting_codes if player else waiting_codes(request)
    unread = chat.unread(player).count() if player and reader.signs.has_new_chat else 0
    last_move = LastMove.of(reader)
    own = player and (
        last_move and last_move.checkpoint and last_move.checkpoint.decision,
        player.decision,
        player.orders,
        player.problem,
        player.reveals_cash,
        player.lessons_read,
        player.user and player.user.turn_sound,
    )
    depends_on = waiting, unread, own, int(timezone.now().timestamp()) // RESEND_AFTER_SECONDS
    stamp = f"{game.version}.{hashlib.sha256(repr(depends_on).encode()).hexdigest()[:8]}"
    if request.htmx and request.GET.get("stamp") == stamp:
        return HttpResponse(status=204)
    selected = (request.POST or request.GET).get("rival")
    rival = next((seat.number for seat in reader.seats if str(seat.number) == selected), None)
    is_done = bool(not turn and last_move and last_move.is_latest)
    planner = reader.planner() if _is_planning(request, reader, is_done=is_done) else None
    is_done = is_done and (not planner or planner.is_brief)
    context = {
        "game": game,
        "reader": reader,
        "view": reader.view,
        "turn": turn,
        "last_move": last_move,
        "is_done": is_done,
        "planner": planner,
        "opened_planner": planner and _asks_for_planner(request, reader),
        "replay": None,  # templates ask often, and a missing name is slow to miss
        **shown,
        "stamp": stamp,
        "unread": unread,
        "waiting_games": waiting,
        "other_games": next_in_turn(waiting, game.code),
        "frame": "games/table/fragment.html" if request.htmx else "games/table/page.html",
        **reader.ui.table(reader.view, reader.seats, Focus(turn, reader.new_events, rival, planner)),
    }
    if is_done and (others := context["other_games"]):
        context["next_game"] = _if_awaited(reader_for(request, others[0]))
    if card := reader.ui.lot(reader.view):
        context["usual"] = prices.usual(game, reader.ui.stand_ins(reader.view).get(card, card))
    return render(request, f"{reader.ui.templates}/table.html", context)


def _asks_for_planner(request: Request, reader: Reader) -> bool:
    return (request.POST or request.GET).get("plan") == reader.plan_key


def _is_planning(request: Request, reader: Reader, *, is_done: bool) -> bool:
    """Unasked, the planner stands open while other people are waited for, but not over a move just made."""
    if not reader.may_give_orders:
        return False
    if _asks_for_planner(request, reader):
        return True
    return not (reader.is_awaited or reader.game.is_solo) and (not is_done or reader.desk.plans_cities_next)


def _if_awaited(reader: Reader) -> Reader | None:
    """A game may have moved on since the waiting ones were listed."""
    return reader if reader.is_awaited else None
