"""A finished game, played through once for its result page."""

from functools import cached_property
from typing import Any

from games.engines.study import TurningPoint, chief
from games.history import records, reviews
from games.history.models import RatingChange, Review
from games.models import Player
from games.reading.reader import Reader
from games.ui.chance_chart import ChanceChart
from games.ui.protocol import Context, Seat


class Report:
    """`subject` is the seat whose review is wanted. Nothing here makes a bot think."""

    def __init__(self, reader: Reader, subject: Player | None, *, may_ask: bool) -> None:
        self.reader, self.game, self.subject = reader, reader.game, subject
        self.engine, self.may_ask = self.game.entry.engine, may_ask

    @cached_property
    def states(self) -> list[Any]:
        return list(records.positions(self.game))

    def result(self) -> Context:
        engine, moves = self.engine, list(self.game.moves.all())
        ends: dict[int, object] = {}  # of each round: the first position of the next, or the last of all
        for state in self.states:
            progress = engine.progress(state)
            if progress.over or progress.round > 1:
                ends.setdefault(progress.round - (not progress.over), state)
        last_turns = {
            seat: engine.view(self.states[move.number - 1], seat)
            for seat, move in {move.data["seat"]: move for move in moves}.items()
        }
        events = [event for move in moves for event in move.load_events()]
        views = [engine.open_view(state) for state in ends.values()]
        changes = RatingChange.objects.filter(player__game=self.game, user__isnull=False)
        return {
            **self.reader.ui.report(views, self.reader.seats, events, last_turns),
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
        weightiest = {self._matter(point): point for point in sorted(found, key=lambda each: abs(each.gain))}
        return [
            reviews.tell(self.game, point, self.states[point.at], self.reader.seats)
            for point in chief(weightiest.values())
        ]

    def _matter(self, point: TurningPoint) -> object:
        """An offer and a bid in its auction are one matter, unless only one of them was good."""
        views = (self.engine.view(state, None) for state in self.states[point.at : point.at + 2])
        lot = next(filter(None, map(self.reader.ui.lot, views)), None)
        return (point.round, lot, point.gain > 0) if lot else point.at

    @cached_property
    def chart(self) -> ChanceChart | None:
        """The chances are the same in every seat's review."""
        if not (studied := next((each for each in self.stored if each.chances), None)):
            return None
        marked = [told.point.at for told in self.turning_points]
        subject = self.subject.seat if self.subject else None
        return ChanceChart(studied.load_chances(), self.reader.seats, subject, marked)
