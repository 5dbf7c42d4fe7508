"""What one seat may know: all but the pile's order, and the others' visits (D7)."""

from dataclasses import dataclass

from games.engines.dunkelflaute import review
from games.engines.dunkelflaute.moves import Bid
from games.engines.dunkelflaute.state import TILES_ON_OFFER, Claim, Phase, Player, State, Task, Visit


@dataclass(frozen=True)
class View:
    seat: int | None
    task: Task | None  # what is asked of that seat
    carbon: bool
    round: int
    phase: Phase
    first: int
    to_move: tuple[int, ...]
    players: tuple[Player, ...]
    offer: tuple[str, ...]
    claims: tuple[Claim | None, ...]
    unseen: tuple[str, ...]  # the pile, sorted
    visits: tuple[Visit | None, ...]  # by seat, where this view may see one
    ending: str
    drawn: int | None
    places: tuple[int, ...]

    @property
    def me(self) -> Player:
        assert self.seat is not None
        return self.players[self.seat]

    @property
    def visit(self) -> Visit:
        visit = None if self.seat is None else self.visits[self.seat]
        assert visit
        return visit

    @property
    def rounds_left(self) -> int:
        """At most, after this one."""
        return len(self.unseen) // TILES_ON_OFFER

    @property
    def bids(self) -> list[Bid]:
        assert self.seat is not None
        return [
            Bid(self.seat, tile, disc)
            for tile, claim in enumerate(self.claims)
            for disc in self.me.discs
            if not claim or claim.disc < disc
        ]


def view_of(state: State, seat: int | None, *, open_visits: bool = False) -> View:
    visits = state.visits or (None,) * len(state.players)
    all_seen = open_visits or state.phase == "over"
    return View(
        seat=seat,
        task=None if seat is None else state.task(seat),
        carbon=state.carbon,
        round=state.round,
        phase=state.phase,
        first=state.first,
        to_move=state.to_move,
        players=state.players,
        offer=state.offer,
        claims=state.claims,
        unseen=tuple(sorted(state.pile)),
        visits=tuple(visit if all_seen or at == seat else None for at, visit in enumerate(visits)),
        ending=review.ending(state) if state.phase in ("overtime", "over") else "",
        drawn=state.drawn,
        places=state.places,
    )
