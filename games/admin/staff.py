"""What staff can do to running games. Each deed goes into the admin's history and the game's log."""

from collections.abc import Callable
from typing import Any, TypeVar

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ActionForm
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.actions import seats
from games.models import Game, Player
from games.refused import Refused

Row = TypeVar("Row", Game, Player, User)
MAX_HOURS = 14 * 24


class HoursForm(ActionForm):
    hours = forms.CharField(label=_("Hours to add:"), initial="24", required=False, widget=forms.NumberInput)


class NameForm(ActionForm):
    name = forms.CharField(label=_("New player’s name:"), required=False, max_length=100)


def for_each(
    pages: admin.ModelAdmin[Any],
    request: HttpRequest,
    rows: QuerySet[Row],
    act: Callable[[Row], None],
    deed: str,
) -> None:
    for row in rows:
        try:
            act(row)
        except Refused as refusal:
            pages.message_user(request, f"{row}: {refusal}", messages.ERROR)
        else:
            pages.log_change(request, row, deed)
            pages.message_user(request, f"{row}: {deed}", messages.SUCCESS)


@admin.action(description=_("Pause the clock"), permissions=["manage"])
def pause(pages: admin.ModelAdmin[Game], request: HttpRequest, games: QuerySet[Game]) -> None:
    for_each(pages, request, games, seats.pause, gettext("Paused the clock."))


@admin.action(description=_("Start the clock again"), permissions=["manage"])
def resume(pages: admin.ModelAdmin[Game], request: HttpRequest, games: QuerySet[Game]) -> None:
    for_each(pages, request, games, seats.resume, gettext("Started the clock again."))


@admin.action(description=_("Add hours to the running turn"), permissions=["manage"])
def extend(pages: admin.ModelAdmin[Game], request: HttpRequest, games: QuerySet[Game]) -> None:
    try:
        hours = forms.IntegerField(min_value=1, max_value=MAX_HOURS).clean(request.POST.get("hours"))
    except forms.ValidationError:
        pages.message_user(
            request, gettext("Enter from 1 to %(most)d hours.") % {"most": MAX_HOURS}, messages.ERROR
        )
        return
    deed = gettext("Added %(hours)d h.") % {"hours": hours}
    for_each(pages, request, games, lambda game: seats.extend(game, hours), deed)


@admin.action(description=_("Cancel, with no result"), permissions=["manage"])
def cancel(pages: admin.ModelAdmin[Game], request: HttpRequest, games: QuerySet[Game]) -> None:
    for_each(pages, request, games, seats.cancel, gettext("Cancelled the game."))


@admin.action(description=_("Give the seat to a bot"), permissions=["manage"])
def seat_bot(pages: admin.ModelAdmin[Player], request: HttpRequest, players: QuerySet[Player]) -> None:
    for_each(
        pages,
        request,
        players,
        lambda player: seats.replace(player, None),
        gettext("Gave the seat to a bot."),
    )


@admin.action(description=_("Give the seat to the named player"), permissions=["manage"])
def seat_user(pages: admin.ModelAdmin[Player], request: HttpRequest, players: QuerySet[Player]) -> None:
    name = request.POST.get("name", "")
    if not (user := User.objects.member(name)):
        pages.message_user(request, gettext("Nobody is called “%(name)s”.") % {"name": name}, messages.ERROR)
        return
    deed = gettext("Gave the seat to %(name)s.") % {"name": user}
    for_each(pages, request, players, lambda player: _give_seat(player, user), deed)


def _give_seat(player: Player, user: User) -> None:
    if player.game.is_in_league and user != player.user:  # the season would count the seat for nobody
        raise Refused(gettext("This is a league game. Use “Substitute” in its season’s list of players."))
    seats.replace(player, user)
