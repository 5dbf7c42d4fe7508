from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from accounts.request import UserRequest
from games.actions import importing
from games.engines.record import MAX_BYTES, write_record
from games.history import records
from games.history.replay import Replay
from games.refused import Refused
from games.ui.protocol import Focus
from games.views.access import reader_for
from games.views.forms.history import UploadForm
from powergrid.web.limits import hourly_limit, reading_limit
from powergrid.web.request import Request, typed_number


@require_safe
@reading_limit("page", by_htmx="step")
def replay(request: Request, code: str) -> HttpResponse:
    reader = reader_for(request, code)
    if reader.game.state is None:
        raise Http404
    then = Replay(reader, typed_number(request.GET, "at", 0))
    last_move = [line.event for line in then.headlines if line.event and line.number == then.at]
    context = {
        "game": then.game,
        "reader": then,
        "replay": then,
        "view": then.view,
        "frame": "games/table/fragment.html" if request.htmx else "games/table/page.html",
        **then.ui.table(then.view, then.seats, Focus(news=last_move)),
    }
    return render(request, f"{then.ui.templates}/table.html", context)


@login_required
@require_POST
@hourly_limit("new_game")
def play_on(request: UserRequest, code: str) -> HttpResponse:
    game, at = reader_for(request, code).game, typed_number(request.POST, "at", -1)
    seat, level = typed_number(request.POST, "seat", -1), request.POST.get("level", "")
    try:
        return redirect(importing.play_on(game, request.user, at, seat, level))
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(f"{reverse('replay', args=[code])}?at={max(at, 0)}")


@require_safe
@reading_limit("record")
def download(request: Request, code: str) -> HttpResponse:
    game = reader_for(request, code).game
    if not game.has_record:
        raise PermissionDenied
    headers = {"Content-Disposition": f'attachment; filename="{game.kind}-{game.code}.json"'}
    return HttpResponse(
        write_record(records.record_of(game)), content_type="application/json", headers=headers
    )


@login_required
@hourly_limit("upload")
def upload(request: UserRequest) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        try:
            content = form.cleaned_data["record"].read(MAX_BYTES + 1)
            return redirect("replay", importing.import_record(content, request.user).code)
        except Refused as refusal:
            form.add_error("record", str(refusal))
    return render(request, "history/upload.html", {"form": form})
