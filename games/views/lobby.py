from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from accounts.access import account_required, ask_to_sign_up
from accounts.request import UserRequest
from games import catalog
from games.actions import admission, lobby, own_tables, talking
from games.engines.protocol import BadSettings
from games.history.careers import boards_played
from games.history.repute import with_reputes
from games.models import Game
from games.reading.reader import Reader
from games.refused import Refused
from games.views.access import reader_for
from games.views.forms.lobby import InviteForm, NewGameForm
from games.views.forms.talk import MessageForm
from games.views.talk import read_chat
from powergrid.web.limits import hourly_limit
from powergrid.web.links import absolute
from powergrid.web.once import acted
from powergrid.web.request import Request


@account_required(gettext_lazy("Opening a table needs an account."))
@hourly_limit("new_game", button="create")
def new_game(request: UserRequest, kind: str = catalog.DEFAULT) -> HttpResponse:
    """A post without `create` only shows the choices again, with what follows from them."""
    if kind not in catalog.GAMES:
        raise Http404
    entry = catalog.GAMES[kind]
    form, board = NewGameForm(entry, request.POST or None), request.GET.get("board", "").strip().lower()
    if board and board not in entry.engine.boards:
        messages.error(request, _("There is no such board. Choose one of these."))
    initial = {"board": board} if board in entry.engine.boards else {}
    choices = entry.ui.settings_form(request.POST or None, initial=initial)
    choices.played = boards_played(request.user)
    choices.players = (
        form.cleaned_data.get("seats", 0) if form.errors or form.is_bound else form["seats"].initial
    )
    if "create" in request.POST and form.is_valid() and choices.is_valid():
        fields = dict(form.cleaned_data)
        try:
            settings = choices.settings(fields.pop("seats"))
            return redirect(own_tables.open_table(request.user, settings, kind=kind, **fields))
        except BadSettings as error:
            choices.add_error(None, entry.ui.explain(error))
        except ValidationError as error:
            choices.add_error(None, error)
        except Refused as refusal:
            form.add_error(None, str(refusal))
    template = "games/new.html#form" if request.htmx else "games/new.html"
    return render(
        request,
        template,
        {"form": form, "choices": choices, "kind": kind, "ui": entry.ui, "games": catalog.GAMES},
    )


@login_required
@require_POST
@hourly_limit("new_game")
def practice(request: UserRequest) -> HttpResponse:
    kind = request.POST.get("kind") or catalog.DEFAULT
    if kind not in catalog.GAMES:
        raise Http404
    try:
        return redirect(lobby.create_against_bots(request.user, kind))
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("home")


def show_lobby(
    request: Request, reader: Reader, invite_form: InviteForm | None = None, problem: str = ""
) -> HttpResponse:
    game, players = reader.game, list(reader.game.players.all())
    seated = len(players)
    context = {
        "game": game,
        "reader": reader,
        "players": players,
        "problem": problem,
        "is_host": request.user == game.host,
        "empty_seats": range(game.seats - seated),
        "colours": [(colour.value, colour.label) for colour in lobby.free_colours(players)],
        "invited": game.invitations.filter(barred=False)
        .exclude(user__players__game=game)
        .select_related("user"),
        "invite_form": invite_form or InviteForm(),
        "link": absolute(reverse("invitation", args=[game.invitation_token])),
        "may_start": seated >= game.entry.engine.seats[0],
        "keeps_regions": lobby.keeps_regions(game, seated),
        "about_regions": reader.ui.about_regions(game.settings),
        "special_rules": reader.ui.special_rules(game.settings),
    }
    if game.is_open:
        context["seated"] = with_reputes([game])[game]
    if game.is_open and reader.player:
        context |= {
            "form": MessageForm(initial=request.POST.dict() if problem else None),
            **read_chat(reader.player),
        }
    return render(request, "games/lobby.html#live" if request.htmx else "games/lobby.html", context)


def _action(act: Callable[[UserRequest, Game], HttpResponse | None]) -> Callable[..., HttpResponse]:
    """A view that does something at an open table, and then shows the table."""

    @login_required
    @require_POST
    @wraps(act)
    def view(request: UserRequest, code: str) -> HttpResponse:
        game, problem = reader_for(request, code).game, ""
        try:
            if response := act(request, game):
                return response
        except Refused as refusal:
            problem = str(refusal)
        reader = reader_for(request, code)
        if reader.game.is_open and problem:
            return show_lobby(request, reader, InviteForm(initial=request.POST.dict()), problem)
        if reader.game.is_open and request.htmx:
            return acted(show_lobby(request, reader))
        if problem:
            messages.error(request, problem)
        return redirect(game)

    return view


@_action
def join(request: UserRequest, game: Game) -> HttpResponse | None:
    if (
        game.is_open
        and not game.player_for(request.user)
        and (why := admission.why_no_guest(game, request.user))
    ):
        return ask_to_sign_up(request, why)
    lobby.join(game, request.user, request.POST.get("colour", ""))
    return None


@_action
def leave(request: UserRequest, game: Game) -> HttpResponse:
    lobby.leave(game, request.user)
    return redirect("home")


@_action
def remove(request: UserRequest, game: Game) -> None:
    player = next(
        (player for player in game.players.all() if str(player.pk) == request.POST.get("player")), None
    )
    if player:
        lobby.remove(game, request.user, player.pk)


@_action
def add_bot(request: UserRequest, game: Game) -> None:
    lobby.add_bot(game, request.user, request.POST.get("level", ""))


@hourly_limit("invitation")
@_action
def invite(request: UserRequest, game: Game) -> None:
    form = InviteForm(request.POST)
    if not form.is_valid():
        raise Refused(_("Type the name of a player on this site."))
    lobby.invite(game, request.user, form.cleaned_data["name"])


@_action
def say(request: UserRequest, game: Game) -> None:
    if not (player := game.player_for(request.user)):
        raise Refused(_("Join the table before you write in its chat."))
    if "report" in request.POST:
        talking.report(player, request.POST["report"])
    elif (form := MessageForm(request.POST)).is_valid():
        talking.say(player, form.cleaned_data["text"])
    else:
        raise Refused(form.errors["text"][0])


@_action
def start(request: UserRequest, game: Game) -> None:
    lobby.start(game, request.user)


@_action
def cancel(request: UserRequest, game: Game) -> HttpResponse:
    lobby.cancel(game, request.user)
    messages.success(request, _("The table is cancelled."))
    return redirect("home")
