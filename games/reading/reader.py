"""A game as one person may see it. Pages and mail are made from this."""

from dataclasses import replace
from datetime import UTC, datetime
from functools import cached_property
from typing import Any

from django.http import QueryDict
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Holiday
from games.clocks.clock import waits_for_holidays
from games.clocks.pauses import DAY
from games.engines.protocol import Event, IllegalMove, Standing
from games.models import Game, Incident, Player
from games.reading import recent
from games.reading.log import Line, Log, headlines_of
from games.reading.signs import Signs
from games.ui.lists import listed
from games.ui.protocol import Seat, Sentence, Sheet, Task
from games.ui.teaching import Lesson
from games.ui.turn import Circumstances, Turn

RECENT_MOVES = 80
USUAL_MOVES = 32
HEADLINES = 14  # as many as a table shows
NEVER = datetime.max.replace(tzinfo=UTC)


class Reader:
    """Someone looking at a game: a player, or with no player a spectator."""

    def __init__(self, game: Game, player: Player | None) -> None:
        self.game = game
        self.player = player
        self.seat = player.seat if player else None
        self.is_seated = player is not None
        self.ui = game.entry.ui

    @cached_property
    def view(self) -> Any:
        return self.game.view(self.seat)

    @cached_property
    def signs(self) -> Signs:
        return Signs.of(self.game, self.player)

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
                place=player.rank,
                has_left=bool(player.absence),
            )
            for player in self.game.seated
        ]

    @property
    def awaited(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.is_awaited]

    @property
    def is_playing(self) -> bool:
        return bool(self.player and self.player.is_person and self.game.is_running)

    @property
    def may_come_back(self) -> bool:
        return bool(self.player and self.player.may_come_back and self.game.is_running)

    @property
    def is_awaited(self) -> bool:
        return bool(self.player and self.player.waiting_since and not self.player.bot)

    @property
    def deadline(self) -> datetime | None:
        """The reader's own, or else the next at the table."""
        players = [self.player] if self.player and self.is_awaited else self.game.seated
        deadlines = [player.deadline for player in players if player.deadline and not self.game.paused_at]
        return min(deadlines, default=None)

    @property
    def is_pressed(self) -> bool:
        """More than half of the reader's time has gone."""
        return bool(self.player and self.is_awaited and self.deadline and self.player.stage)

    @cached_property
    def holidays(self) -> list[Holiday]:
        """The table's running and coming holidays, where they stop its clock. Only its players are told."""
        if not (
            self.player and self.game.is_running and waits_for_holidays(self.game) and self.signs.has_holidays
        ):
            return []
        people = [player.user_id for player in self.game.seated if player.is_person]
        holidays = Holiday.objects.filter(user__in=people, last_day__gte=timezone.now() - DAY).select_related(
            "user"
        )
        return [holiday for holiday in holidays if holiday.last_day >= holiday.user.today]

    @property
    def away(self) -> list[Holiday]:
        return [holiday for holiday in self.holidays if holiday.first_day <= holiday.user.today]

    @property
    def is_asked_to_end(self) -> bool:
        votes = [player.votes_to_end for player in self.game.seated]
        may_vote = self.is_playing or self.may_come_back
        return may_vote and any(votes) and not (self.player and self.player.votes_to_end)

    @property
    def may_give_orders(self) -> bool:
        return self.is_playing and self.game.entry.takes_orders

    @cached_property
    def desk(self) -> Any:
        if not (self.player and self.may_give_orders):
            return None
        orders = self.player.orders
        if self.player.problem:  # an earlier release left the order that had failed in place
            orders = self.game.entry.orders.called_off(self.view, orders)
        return self.ui.desk(self.view, orders)

    def planner(self) -> Any:
        if not (self.player and self.may_give_orders):
            return None
        return self.ui.planner(self.view, self.player.orders, is_awaited=self.is_awaited)

    @property
    def plan_key(self) -> str:
        """Asks for the planner. It changes with each turn, so that the planner never hides a new one."""
        return f"turn-{self.player.decision}" if self.player and self.is_awaited else "waiting"

    def turn(self, entered: QueryDict | None) -> Turn | None:
        if not (self.player and self.is_awaited):
            return None
        circumstances = Circumstances(self.game.quick_auctions, self.player.orders, self.player.lessons_read)
        return self.ui.turn(self.view, entered, circumstances)

    @property
    def problem(self) -> str:
        """Why the reader's plan was not played."""
        problem = self.player and self.player.problem
        return self.ui.explain(IllegalMove(problem["code"], **problem["values"])) if problem else ""

    @property
    def may_get_hints(self) -> bool:
        rivals = (player for player in self.game.seated if player is not self.player)
        only_bots = not self.game.rated and all(player.bot and not player.user_id for player in rivals)
        # A hint is one move, which is not what a quick auction asks for.
        is_asked = self.is_awaited and not (self.game.quick_auctions and self.ui.lot(self.view))
        return is_asked and only_bots and self.game.entry.hint is not None

    @cached_property
    def lessons(self) -> list[Lesson]:
        """Those due in a guided game. There are none while bots move, which is too quick for reading."""
        read, teacher = self.player.lessons_read if self.player else None, self.ui.teacher
        if read is None or not teacher or not (self.is_awaited or self.game.status == Game.Status.FINISHED):
            return []
        return [lesson for lesson in teacher.lessons(self.view) if lesson.key not in read]

    @cached_property
    def manual_url(self) -> str:
        return reverse("rules_of", args=[self.game.kind]) if self.ui.teacher else ""

    @property
    def phase_url(self) -> str:
        """The manual's section on what is happening now."""
        if not self.ui.teacher:
            return ""
        if name := self.ui.teacher.own_page(self.view):
            return reverse("rules_appendix", args=[self.game.kind, name])
        return f"{self.manual_url}#{self.ui.teacher.section(self.view)}"

    @property
    def sheets(self) -> dict[str, Sheet]:
        return dict(self.ui.sheets) if self.game.state else {}

    @property
    def first_sheet(self) -> str:
        return next(iter(self.sheets))

    @property
    def outcome(self) -> str:
        winners = [seat.name for seat in self.seats if seat.place == 1]
        if not winners:
            ruled = self.game.incidents.filter(kind=Incident.Kind.RULED).exists()
            return str(Incident.Kind.RULED.label) if ruled else _("The game ended without a result")
        wording = ngettext("%(names)s wins", "%(names)s share the win", len(winners))
        return wording % {"names": listed(winners)}

    @property
    def own_outcome(self) -> str:
        """The outcome, as the table says it to its reader."""
        if not (self.player and self.player.rank == 1):
            return self.outcome
        others = [seat.name for seat in self.seats if seat.place == 1 and not seat.is_you]
        return _("You share the win with %(names)s") % {"names": listed(others)} if others else _("You win")

    @property
    def shares_place(self) -> bool:
        return any(self.player and seat.place == self.player.rank and not seat.is_you for seat in self.seats)

    @property
    def thumbnail(self) -> str:
        context = self.ui.thumbnail(self.game.settings, self.view if self.game.state else None)
        return render_to_string(f"{self.ui.templates}/thumbnail.html", context)

    @property
    def score(self) -> str:
        return self.ui.score(Standing(self.player.score, self.player.place)) if self.player else ""

    @property
    def where(self) -> str:
        return self.ui.where(self.view)

    @property
    def task(self) -> Task:
        return self.ui.task(self.view)

    @property
    def activity(self) -> Sentence | None:
        return self.ui.activity(self.view, self.awaited) if self.awaited else None

    @property
    def log(self) -> Log:
        return Log(self.game, self.player, self.view, self.seats)

    @property
    def latest(self) -> Line | None:
        """The last thing that a player did, where a list of games has fetched it as `last_moves`."""
        lines = self.log.lines(getattr(self.game, "last_moves", ()))
        return next((line for line in reversed(lines) if line.seat), None)

    @cached_property
    def recent_lines(self) -> list[Line]:
        """Oldest first: all since the reader's turn, and enough for the table's headlines."""
        last, first = self.game.move_count, self.game.move_count - RECENT_MOVES
        incidents = []
        if self.signs.has_incidents:
            noted = self.game.incidents.filter(after_move__range=(first - RECENT_MOVES, last))
            incidents = list(noted.reverse()[:RECENT_MOVES])
        # These are the dearest part of a table, so the older moves are read only if they are needed.
        own = self.player.last_move if self.player else last
        start = max(first, min(own - 1, last - USUAL_MOVES))
        lines = self._lines_after(start, incidents)
        if any(line.covers for line in lines):  # many of these moves came to few lines
            first -= RECENT_MOVES
        if (len(headlines_of(lines)) <= HEADLINES or own < start) and start > max(first, 0):
            lines = self._lines_after(first, incidents)
        return lines

    def _lines_after(self, start: int, incidents: list[Incident]) -> list[Line]:
        moves, worded = recent.after(self.game, start, tuple(seat.name for seat in self.seats))
        log = replace(self.log, worded=worded)
        return log.lines(moves, [each for each in reversed(incidents) if each.after_move >= start])

    @cached_property
    def headlines(self) -> list[Line]:
        """Newest first. What is new among the minor lines is summed up in one, just below the first."""
        lines = headlines_of(self.recent_lines)
        minor = [line for line in self.recent_lines if line.is_new and line.sentence.minor]
        if self.player and (summary := self.ui.summary([line.event for line in minor if line.event])):
            at = int(bool(lines) and lines[0].is_new)
            lines.insert(at, minor[-1]._replace(sentence=summary, event=None))
        return lines

    @property
    def new_events(self) -> list[Event]:
        """Oldest first, and the minor ones too."""
        lines = (each for line in self.recent_lines for each in (*line.covers, line))
        return [line.event for line in lines if line.is_new and line.event]

    @property
    def news(self) -> list[Line]:
        return [line for line in self.headlines if line.is_new]
