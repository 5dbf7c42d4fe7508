"""A game as one person may see it. Pages and mail are made from this."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any

from django.template.loader import render_to_string
from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engines.protocol import Event, Standing
from games.models import Game, Move, Player
from games.ui.protocol import Seat, Sentence, Sheet, Task

RECENT_MOVES = 40


@dataclass(frozen=True)
class Line:
    sentence: Sentence
    event: Event
    seat: Seat | None
    move: Move
    is_new: bool  # since the reader's last move


class Reader:
    """Someone looking at a game: a player, or with no player a spectator."""

    def __init__(self, game: Game, player: Player | None) -> None:
        self.game = game
        self.player = player
        self.seat = player.seat if player else None
        self.ui = game.entry.ui

    @cached_property
    def view(self) -> Any:
        return self.game.view(self.seat)

    @cached_property
    def seats(self) -> list[Seat]:
        return [
            Seat(
                number=player.seat,
                name=player.name,
                colour=player.colour,
                bot=player.bot,
                is_you=player.seat == self.seat,
                is_awaited=player.waiting_since is not None,
                score=player.score,
                place=player.place,
            )
            for player in self.game.players.all()
        ]

    @property
    def awaited(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.is_awaited]

    @property
    def is_awaited(self) -> bool:
        return bool(self.player and self.player.waiting_since and not self.player.bot)

    @property
    def urgency(self) -> datetime:
        assert self.player and self.player.waiting_since
        return self.player.waiting_since

    @property
    def sheets(self) -> dict[str, Sheet]:
        sheets = self.ui.sheets.items() if self.game.state else ()
        return {name: sheet for name, sheet in sheets if self.player or not sheet.players_only}

    @property
    def first_sheet(self) -> str:
        return next(iter(self.sheets))

    @property
    def outcome(self) -> str:
        winners = [seat.name for seat in self.seats if seat.place == 1]
        if not winners:
            return _("The game was ended early")
        wording = ngettext("%(names)s wins", "%(names)s share the win", len(winners))
        return wording % {"names": get_text_list(list(winners), _("and"))}

    @property
    def thumbnail(self) -> str:
        context = self.ui.thumbnail(self.game.settings, self.view if self.game.state else None)
        return render_to_string(f"{self.ui.templates}/thumbnail.html", context)

    @property
    def score(self) -> str:
        return self.ui.score(Standing(self.player.score, self.player.place)) if self.player else ""

    @property
    def latest(self) -> Line | None:
        """The last thing that a player did, where a list of games has fetched it as `last_moves`."""
        lines = self.lines(getattr(self.game, "last_moves", ()))
        return next((line for line in reversed(lines) if line.seat), None)

    @property
    def where(self) -> str:
        return self.ui.where(self.view)

    @property
    def task(self) -> Task:
        return self.ui.task(self.view)

    @property
    def activity(self) -> Sentence | None:
        return self.ui.activity(self.view, self.awaited) if self.awaited else None

    def _is_new(self, move: Move, event: Event) -> bool:
        since = self.player.last_move if self.player else 0
        return move.number > since or (move.number == since and event.seat != self.seat)

    def lines(self, moves: Iterable[Move]) -> list[Line]:
        over = self.game.status == Game.Status.FINISHED
        return [
            Line(
                sentence,
                event,
                None if event.seat is None else self.seats[event.seat],
                move,
                self._is_new(move, event),
            )
            for move in moves
            for event in move.load_events()
            if over or event.visible_to(self.seat, self.game.round)
            if (sentence := self.ui.sentence(event, self.view, self.seats))
        ]

    @cached_property
    def headlines(self) -> list[Line]:
        """The latest lines that matter, newest first. One query, however long the game."""
        count = self.game.move_count
        lines = self.lines(self.game.moves.filter(number__gt=count - RECENT_MOVES, number__lte=count))
        return [line for line in reversed(lines) if not line.sentence.minor]

    @cached_property
    def news(self) -> Sequence[Line]:
        return [line for line in self.headlines if line.is_new]
