"""A running game, locked and loaded, to which moves are added."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from random import Random, SystemRandom
from typing import Any

import msgspec
from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone

from accounts.models import User
from games.actions import clock_stops, purchases
from games.actions.checkpoints import Checkpoints
from games.clocks import bank
from games.clocks.clock import Clock
from games.engines.protocol import IllegalMove, Json
from games.history import results
from games.live import updates
from games.models import WITH_PLAYERS, Game, Incident, Move, Player, Tenure
from games.notifications import outbox
from games.notifications.models import Notice

ended = Signal()  # with `game`, in the transaction that ends it; for the leagues and webhooks


@contextmanager
def locked(game_id: int) -> Iterator[Game]:
    """Every change to a game happens under this lock."""
    with transaction.atomic():
        yield Game.objects.select_for_update().prefetch_related(WITH_PLAYERS).get(pk=game_id)


def publish(game: Game) -> None:
    """Save a change that everyone may see, and tell their browsers."""
    game.version += 1
    game.save()
    updates.announce(game.pk, (player.user_id for player in game.players.all()), game.version)


class Sitting:
    def __init__(self, game: Game, chance: Random | None = None) -> None:
        self.game, self.chance = game, chance or SystemRandom()
        self.engine, self.orders = game.entry.engine, game.entry.orders
        self.state = game.load_state()
        self.players = list(game.players.all())
        self.now = timezone.now()
        self.moves: list[Move] = []
        self.checkpoints = Checkpoints(game)
        self._loaded = [self._row(player) for player in self.players]

    def view(self, player: Player) -> Any:
        return self.engine.view(self.state, player.seat)

    def play(self, player: Player, move: Any, by: Move.By) -> None:
        """Only a record brings its own rolls. Raises `IllegalMove`, having changed nothing."""
        game, in_round = self.game, self.engine.progress(self.state).round
        if by != Move.By.RECORD:
            move = self.engine.settle(self.state, move, self.chance)
        before = self.state
        self.state, events = self.engine.apply(before, move)
        reveals = self.engine.reveals(before, move, self.state)
        if self.engine.is_partial(move):
            self._keep_partial(player, move)
            self.checkpoints.carry_partial(player, move)
            if reveals:
                self.checkpoints.lapse_of(player)
            return
        if reveals:
            self.checkpoints.lapse()
        elif by in (Move.By.PERSON, Move.By.ORDER):
            self.checkpoints.lapse(but_for=player)
        game.move_count += 1
        if by == Move.By.PERSON:
            player.last_move = game.move_count
        bank.draw(game, player, self.now)
        self.end_decision(player)
        data, told = self.engine.dump(move), msgspec.to_builtins(events)
        self.moves.append(
            Move(
                game=game,
                number=game.move_count,
                round=in_round,
                player=player,
                by=by,
                data=data,
                partials=player.partials,
                events=told,
                made_at=self.now,
            )
        )
        player.partials = []
        purchases.note(self.moves[-1], events, self.players)
        for each in self.players:
            each.orders = each.orders and self.orders.live(self.view(each), each.orders)
        if game.quick_auctions and not self._bidders(before):
            self._show_answers()

    def instruct(self, player: Player, changes: Json) -> bool:
        """Give orders, or with None withdraw them. False if any has lapsed already."""
        asked = player.seat in self.asked_at_once()
        given = {kind: order for kind, order in changes.items() if order is not None}
        live = self.orders.live(self.view(player), given)
        kept = {kind: order for kind, order in player.orders.items() if changes.get(kind, order) is not None}
        player.orders = kept | live
        if asked and player.seat not in self.asked_at_once():
            self.checkpoints.lapse(but_for=player)
            bank.draw(self.game, player, self.now)
            self.end_decision(player)
        return len(live) == len(given)

    def asked_at_once(self) -> tuple[int, ...]:
        """The people whose maximum a quick auction still lacks. Until it has them all, nobody bids."""
        if not self.game.quick_auctions:
            return ()
        return tuple(
            player.seat
            for player in self._bidders(self.state)
            if not self.orders.has_answered(self.view(player), player.orders, reveal_cash=player.reveals_cash)
        )

    def awaited(self) -> tuple[int, ...]:
        return (self.asked_at_once() or self.engine.to_move(self.state)) if self.game.is_running else ()

    def follow_orders(self) -> None:
        """Play standing orders and forced moves until someone has to decide."""
        while self.game.is_running:
            if asked := self.asked_at_once():
                self._tell_why_asked(asked)
                return
            if not any(self._play_for(self.players[seat]) for seat in self.engine.to_move(self.state)):
                return

    def end_decision(self, player: Player) -> None:
        player.decision += 1
        player.waiting_since = player.problem = None

    def has_company(self, player: Player) -> bool:
        return any(other.is_person for other in self.players if other is not player)

    def note(self, kind: Incident.Kind, player: Player | None = None, **values: Any) -> None:
        Incident.objects.create(
            game=self.game,
            kind=kind,
            player=player,
            values=values,
            after_move=self.game.move_count,
            round=self.engine.progress(self.state).round,
            made_at=self.now,
        )

    def noted_in_a_day(self, kind: Incident.Kind, player: Player) -> int:
        since = self.now - timedelta(days=1)
        return self.game.incidents.filter(kind=kind, player=player, made_at__gt=since).count()

    def hand_over(self, player: Player, user: User | None, bot: str = "") -> None:
        player.votes_to_end = player.votes_to_end and user == player.user
        player.user, player.bot = user, bot
        player.orders, player.absence, player.strikes, player.wants_pause = {}, "", 0, False
        self.end_decision(player)
        self.checkpoints.clear()
        Tenure.objects.create(player=player, user=user, bot=bot, after_move=self.game.move_count)

    def hand_to_bot(self, player: Player, absence: Player.Absence) -> None:
        self.hand_over(player, player.user, self.game.entry.stand_in)
        player.absence = absence
        player.votes_to_end = player.votes_to_end and player.may_come_back
        self.note(Incident.Kind(absence), player)

    def close(self, kind: Incident.Kind) -> None:
        self.game.status, self.game.ended_at, self.game.paused_at = Game.Status.CANCELLED, self.now, None
        self.note(kind)

    def save(self) -> None:
        """Play whatever follows by itself, store it all, and tell everyone."""
        game = self.game
        self.follow_orders()
        progress = self.engine.progress(self.state)
        game.state, game.state_format = self.engine.dump(self.state), self.engine.state_format
        game.round, game.phase, game.changed_at = progress.round, progress.phase, self.now
        self._check_end(over=progress.over)
        if not game.is_running:
            self.checkpoints.clear()
        for player, standing in zip(self.players, self.engine.standings(self.state), strict=True):
            player.score, player.place = standing.score, standing.place
        self._wait_for(self.awaited())
        if pause_news := clock_stops.follow_wishes(game, self.now):
            self.note(pause_news)
        Move.objects.bulk_create(self.moves)
        self.save_players()
        publish(game)
        if progress.over:
            results.record(game, self.players)
        if not game.is_running:
            ended.send(Game, game=game)

    def save_partials(self, player: Player) -> None:
        """Store what only this player may know: no version is counted, and only their own tabs are told."""
        self.game.state, self.game.state_format = self.engine.dump(self.state), self.engine.state_format
        self.game.save(update_fields=["state", "state_format"])
        self.save_players()
        if player.is_person:
            updates.announce(None, [player.user_id])

    def save_players(self) -> None:
        for player, loaded in zip(self.players, self._loaded, strict=True):
            if changed := [field for field, value in self._row(player).items() if value != loaded[field]]:
                player.save(update_fields=changed)

    @staticmethod
    def _row(player: Player) -> dict[str, Any]:
        return {field.attname: getattr(player, field.attname) for field in Player._meta.fields}

    def _bidders(self, state: Any) -> list[Player]:
        """The people in the running auction."""
        seats = self.orders.bidders(self.engine.view(state, None))
        return [self.players[seat] for seat in seats if not self.players[seat].bot]

    def _show_answers(self) -> None:
        """When a quick auction begins, all can see who is not asked, and so has left an order."""
        asked = self.asked_at_once()
        for player in self._bidders(self.state):
            is_out_anyway = self.orders.has_answered(self.view(player), {}, reveal_cash=False)
            if player.seat not in asked and not is_out_anyway:
                self.checkpoints.lapse(but_for=player)

    def _keep_partial(self, player: Player, partial: Any) -> None:
        """The turn and its clock go on. A partial move gets no number, since others could count those."""
        partials = self.engine.add_partial([*map(self.engine.load_move, player.partials)], partial)
        player.partials = [*map(self.engine.dump, partials)]
        player.decision += 1

    def _play_for(self, player: Player) -> bool:
        if player.bot:
            return False
        view, reason = self.view(player), None
        try:
            if not player.problem and (move := self.orders.answer(view, player.orders)) is not None:
                self.play(player, move, Move.By.ORDER)
                return True
        except IllegalMove as error:
            reason = error
        # Nobody is woken for a turn with no choice. Their order stays on until the next that has one.
        if (move := self.orders.only_move(view, reveal_cash=player.reveals_cash)) is not None:
            self.play(player, move, Move.By.FORCED)
            if self.orders.only_move(view, reveal_cash=False) is None:  # it has shown a lack of cash
                self.checkpoints.lapse(but_for=player)
        elif reason:
            self._wake(player, reason)
        return move is not None

    def _tell_why_asked(self, seats: tuple[int, ...]) -> None:
        for player in (self.players[seat] for seat in seats):
            try:
                self.orders.answer(self.view(player), player.orders)
            except IllegalMove as error:
                self._wake(player, error)

    def _wake(self, player: Player, reason: IllegalMove) -> None:
        """An order cannot be played, so the turn is its owner's."""
        self.checkpoints.lapse(but_for=player)
        player.problem = {"code": reason.code, "values": reason.values}
        player.orders = self.orders.called_off(self.view(player), player.orders)

    def _check_end(self, *, over: bool) -> None:
        voters = self.game.voters
        if over:
            self.game.status, self.game.ended_at, self.game.paused_at = Game.Status.FINISHED, self.now, None
        elif self.game.is_running and all(player.votes_to_end for player in voters):
            self.close(Incident.Kind.VOTED_END if voters else Incident.Kind.DESERTED)
        if not self.game.is_running:
            for player in self.players:
                if player.user and player.absence != Player.Absence.RESIGNED and not self._ended_it(player):
                    outbox.queue(Notice.Kind.RESULT, player.user, self.game)

    def _ended_it(self, player: Player) -> bool:
        """Whoever has just made the last move is looking at the result."""
        return any(move.player is player and move.by == Move.By.PERSON for move in self.moves)

    def _wait_for(self, seats: tuple[int, ...]) -> None:
        for player in self.players:
            if player.seat not in seats or player.bot:
                player.deadline = player.alarm_at = None
            if player.seat not in seats:
                player.waiting_since = None
            elif not player.waiting_since:
                player.waiting_since = self.now
                self._call(player)
        bots_awaited = any(player.bot and player.waiting_since for player in self.players)
        bots_to_move = bots_awaited and not self.game.is_unattended
        self.game.bot_due_at = self.now if bots_to_move else None
        if bots_to_move:
            updates.nudge("games.tasks.move_bot", self.game.pk)

    def _call(self, player: Player) -> None:
        if player.user and not player.bot:
            outbox.queue(Notice.Kind.TURN, player.user, self.game)
        if self.game.turn_time and not player.bot:
            Clock(self.game, player).start(self.now)
