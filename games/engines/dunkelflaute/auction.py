"""The auction of discs (D8 to D11)."""

from collections.abc import Sequence

from msgspec.structs import replace

from games.engines.dunkelflaute.moves import Bid
from games.engines.dunkelflaute.state import TILES_ON_OFFER, Claim, State, Visit, put
from games.engines.protocol import Event, IllegalMove


def begin(state: State) -> State:
    return replace(
        state,
        round=state.round + 1,
        phase="auction",
        offer=state.pile[:TILES_ON_OFFER],
        pile=state.pile[TILES_ON_OFFER:],
        claims=(None,) * TILES_ON_OFFER,
        bidder=state.first,
        visits=(),
    )


def check(move: Bid, discs: Sequence[int], claims: Sequence[Claim | None]) -> None:
    if move.tile not in range(TILES_ON_OFFER):
        raise IllegalMove("not_offered", tile=move.tile)
    if move.disc not in discs:
        raise IllegalMove("disc_not_held", disc=move.disc, discs=list(discs))
    if (standing := claims[move.tile]) and standing.disc >= move.disc:
        raise IllegalMove("disc_too_low", disc=standing.disc)


def bid(state: State, move: Bid) -> tuple[State, list[Event]]:
    check(move, state.players[move.seat].discs, state.claims)
    outbid = state.claims[move.tile]
    values = {"tile": state.offer[move.tile], "disc": move.disc, "outbid": outbid and outbid.seat}
    events = [Event("bid", state.round, move.seat, values)]
    state = replace(state, claims=put(state.claims, move.tile, Claim(move.seat, move.disc)))
    served, count = {claim.seat for claim in state.claims if claim}, len(state.players)
    for offset in range(1, count):
        if (seat := (move.seat + offset) % count) not in served:
            return replace(state, bidder=seat), events
    return _close(state, events)


def _close(state: State, events: list[Event]) -> tuple[State, list[Event]]:
    players = list(state.players)
    for tile, claim in zip(state.offer, state.claims, strict=True):
        if claim:
            player = players[claim.seat]
            discs = tuple(disc for disc in player.discs if disc != claim.disc)
            players[claim.seat] = replace(player, park=(*player.park, tile), discs=discs)
            events.append(Event("took", state.round, claim.seat, {"tile": tile, "disc": claim.disc}))
    visits = tuple(Visit(player.park, player.houses) for player in players)
    return replace(state, phase="production", players=tuple(players), visits=visits), events
