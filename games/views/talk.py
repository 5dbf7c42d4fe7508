from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import redirect

from accounts.request import UserRequest
from games.actions import talking
from games.models import Player
from games.reading.reader import Reader
from games.refused import Refused
from games.talk import chat
from games.talk.models import Report
from games.views.access import reader_for
from games.views.forms.talk import MessageForm, NoteForm
from games.views.sheets import show_sheet
from powergrid.web.once import acted, repeatable


def read_chat(player: Player) -> dict[str, Any]:
    """For talk/chat.html. What it shows counts as read."""
    user, messages = player.user, chat.shown(player)
    assert user
    if messages and messages[0].pk > player.chat_seen:
        Player.objects.filter(pk=player.pk).update(chat_seen=messages[0].pk)
    reported = Report.objects.filter(reporter=user, message__game=player.game_id)
    return {
        "chat": [(message, chat.mentions(message.text, user)) for message in messages],
        "reported": set(reported.values_list("message", flat=True)),
    }


def _seated(request: UserRequest, code: str) -> tuple[Reader, Player]:
    reader = reader_for(request, code)
    if not reader.player or reader.game.state is None:
        raise Http404
    return reader, reader.player


@login_required
def table_chat(request: UserRequest, code: str) -> HttpResponse:
    reader, player = _seated(request, code)
    form = MessageForm(request.POST if "text" in request.POST else None)
    if form.is_valid():
        try:
            talking.say(player, form.cleaned_data["text"])
            form = MessageForm()
        except Refused as refusal:
            form.add_error("text", str(refusal))
    if "report" in request.POST:
        talking.report(player, request.POST["report"])
    if request.method == "POST" and not request.htmx and not form.errors:
        return redirect(request.path)
    response = show_sheet(request, reader, "chat", {"form": form, **read_chat(player)})
    return acted(response) if request.method == "POST" and not form.errors else response


@repeatable
@login_required
def notes(request: UserRequest, code: str) -> HttpResponse:
    reader, player = _seated(request, code)
    form = NoteForm(request.POST or None, initial={"note": player.note})
    if form.is_valid():
        Player.objects.filter(pk=player.pk).update(note=form.cleaned_data["note"])
    return show_sheet(request, reader, "notes", {"form": form})
