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

MESSAGES_SHOWN = 200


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
    messages = list(chat.visible(player).reverse()[:MESSAGES_SHOWN])
    for message in messages:
        if str(message.pk) == request.POST.get("report"):
            Report.objects.get_or_create(message=message, reporter=request.user)
    if request.method == "POST" and not request.htmx and not form.errors:
        return redirect(request.path)
    if messages and messages[0].pk > player.chat_seen:
        Player.objects.filter(pk=player.pk).update(chat_seen=messages[0].pk)
    reported = Report.objects.filter(reporter=request.user, message__game=reader.game).values_list(
        "message", flat=True
    )
    context = {
        "form": form,
        "chat": [(message, chat.mentions(message.text, request.user)) for message in messages],
        "reported": set(reported),
    }
    response = show_sheet(request, reader, "chat", context)
    return acted(response) if request.method == "POST" and not form.errors else response


@repeatable
@login_required
def notes(request: UserRequest, code: str) -> HttpResponse:
    reader, player = _seated(request, code)
    form = NoteForm(request.POST or None, initial={"note": player.note})
    if form.is_valid():
        Player.objects.filter(pk=player.pk).update(note=form.cleaned_data["note"])
    return show_sheet(request, reader, "notes", {"form": form})
