"""A finished game's result page, in its reader's words."""

from functools import cached_property
from typing import Any

from games.engines.study import TurningPoint, chief
from games.history import reviews
from games.history.models import RatingChange, Review
from games.history.positions import Positions
from games.history.summaries import summary_of
from games.models import Player
from games.reading.reader import Reader
from games.ui.chance_chart import ChanceChart
from games.ui.protocol import Context, Seat


class Report:
    """`subject` is the seat whose review is wanted. Nothing here makes a bot think."""

    def __init__(self, reader: Reader, subject: Player | None, *, may_ask: bool) -> None:
        self.reader, self.game, self.subject = reader, reader.game, subject
        self.engine, self.may_ask = self.game.entry.engine, may_ask
        self.positions = Positions(self.game)

    def result(self) -> Context:
        engine, summary = self.engine, summary_of(self.game)
        states = self.positions.kept([at for _seat, at in summary.last_turns])
        last_turns = {seat: engine.view(states[at], seat) for seat, at in summary.last_turns}
        end = engine.open_view(self.game.load_state())
        changes = RatingChange.objects.filter(player__game=self.game, user__isnull=False)
        return {
            **self.reader.ui.report(end, self.reader.seats, summary.figures, last_turns),
            "rating_changes": changes.select_related("player", "user").order_by("player__rank"),
        }

    @property
    def is_own(self) -> bool:
        return self.subject is not None and self.subject == self.reader.player

    @property
    def why_no_review(self) -> str:
        return reviews.why_none(self.game)

    @cached_property
    def stored(self) -> list[Review]:
        return list(Review.objects.filter(player__game=self.game).order_by("pk"))

    @cached_property
    def review(self) -> Review | None:
        return next(
            (each for each in self.stored if self.subject and each.player_id == self.subject.pk), None
        )

    @cached_property
    def others(self) -> list[tuple[Seat, bool]]:
        """The seats to choose from, each with whether a plain link leads to its review."""
        reviewed = {review.player_id for review in self.stored}
        shown = self.subject if self.review or self.is_own else None
        return [
            (seat, player.pk in reviewed or player == self.reader.player)
            for seat, player in zip(self.reader.seats, self.game.players.all(), strict=True)
            if player != shown and (self.may_ask or player.pk in reviewed)
        ]

    @cached_property
    def turning_points(self) -> list[reviews.Told]:
        found = self.review.load_points() if self.review and self.review.is_done else []
        states = self.positions.kept([at for point in found for at in (point.at, point.at + 1)])
        by_weight = sorted(found, key=lambda each: abs(each.gain))
        weightiest = {self._matter(point, states): point for point in by_weight}
        return [
            reviews.tell(self.game, point, states[point.at], self.reader.seats)
            for point in chief(weightiest.values())
        ]

    def _matter(self, point: TurningPoint, states: dict[int, Any]) -> object:
        """An offer and a bid in its auction are one matter, unless only one of them was good."""
        views = (self.engine.view(states[at], None) for at in (point.at, point.at + 1))
        lot = next(filter(None, map(self.reader.ui.lot, views)), None)
        return (point.round, lot, point.gain > 0) if lot else point.at

    @cached_property
    def chart(self) -> ChanceChart | None:
        """The chances are the same in every seat's review."""
        if not (studied := next((each for each in self.stored if each.chances), None)):
            return None
        marked = [told.point.at for told in self.turning_points]
        subject = self.subject.seat if self.subject else None
        return ChanceChart(
            reviews.as_counted(self.game, studied.load_chances()), self.reader.seats, subject, marked
        )
