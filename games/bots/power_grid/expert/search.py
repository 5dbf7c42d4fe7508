"""Choose among the candidates by playing each out in the same few guessed worlds."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random
from statistics import fmean

from msgspec.structs import replace as changed

from games.bots import Log
from games.bots.power_grid.expert.candidates import Candidate, candidates
from games.bots.power_grid.expert.network import Prospects
from games.bots.power_grid.expert.rollout import Cast, play_out
from games.bots.power_grid.purses import cash_of
from games.bots.power_grid.routes import ladder_of
from games.bots.power_grid.weights import SOUND, TUNED
from games.engines.hint import Hint
from games.engines.power_grid import View
from games.engines.power_grid.guesswork import added_up, possible_state
from games.engines.power_grid.state import State

# Heats: by the end of each so many worlds have been played, and so many candidates go on.
AUCTION_HEATS = ((1, 5), (2, 3), (4, 2), (6, 1))
OTHER_HEATS = ((1, 3), (2, 1))
LAST_ROUND_HEATS = ((2, 3), (4, 1))
HOPELESS_GAP = 0.15  # over the root of the worlds played: a candidate so far behind is dropped
HABIT = 0.004  # what the move of `hard` is given, since the estimates are noisy
CHANCE_PER_CITY = 0.015  # of a lead, so that a game that is as good as won or lost is still played well
RIVALS = (TUNED, SOUND)  # in turn, so that no move relies on one kind of rival


@dataclass
class Search:
    """One decision. All that it knows of the game comes from the view and the log."""

    seen: View
    log: Log | None
    _worlds: dict[int, State] = field(default_factory=dict)

    @cached_property
    def money(self) -> list[int]:
        """Added up from the log; estimated without one, or if it does not lead to the seat's own money."""
        view = self.seen
        sums = added_up(view, self.log()) if self.log else []
        if sums and all(player.money in (None, sums[player.seat]) for player in view.players):
            return sums
        return [round(cash_of(view, player)) for player in view.players]

    @cached_property
    def view(self) -> View:
        """With everyone's money filled in."""
        players = zip(self.seen.players, self.money, strict=True)
        return replace(self.seen, players=tuple(changed(player, money=money) for player, money in players))

    @cached_property
    def may_end(self) -> bool:
        view = self.view
        return any(
            ladder_of(view, player).cost(view.end_cities - len(player.cities)) <= money
            for player, money in zip(view.players, self.money, strict=True)
        )

    def outcome(self, candidate: Candidate, world: int) -> Prospects:
        view = self.seen
        if world not in self._worlds:
            # The same worlds from an offer to the sale, so that the bids keep to one opinion.
            chance = Random(f"{view.round} {view.sales} {world}")
            self._worlds[world] = possible_state(view, self.money, chance)
        cast = Cast(
            view.me.seat,
            RIVALS[world % len(RIVALS)],
            view.round,
            view.phase != "auction" or self.may_end,
            candidate.then,
        )
        return play_out(self._worlds[world], cast, candidate.move, candidate.limit)

    def best(self, runners: Sequence[Candidate]) -> Candidate:
        """The first is chosen unless another is clearly better."""
        heats = (
            AUCTION_HEATS
            if self.seen.phase == "auction"
            else LAST_ROUND_HEATS
            if self.may_end
            else OTHER_HEATS
        )
        worths: dict[int, list[float]] = {at: [] for at in range(len(runners))}
        for worlds, places in heats:
            if len(worths) == 1:
                break
            for at, found in worths.items():
                found += [self._worth(runners[at], world) for world in range(len(found), worlds)]
            means = {at: fmean(found) + HABIT * (at == 0) for at, found in worths.items()}
            ranked = sorted(means, key=lambda at: -means[at])
            least = means[ranked[0]] - HOPELESS_GAP / worlds**0.5
            # Candidates that have come to the very same are one plan.
            distinct = {tuple(worths[at]): at for at in ranked[::-1]}.values()
            kept = [at for at in ranked if at in distinct and means[at] >= least][:places]
            worths = {at: worths[at] for at in kept}
        return runners[next(iter(worths))]

    def _worth(self, candidate: Candidate, world: int) -> float:
        chances, leads = self.outcome(candidate, world)
        seat = self.seen.me.seat
        return float(chances[:, seat].mean() + CHANCE_PER_CITY * leads[:, seat].mean())


def advise(view: View, log: Log | None) -> Hint:
    search = Search(view, log)
    runners = candidates(search.view)
    if len({runner.move for runner in runners}) == 1:
        return runners[0].hint
    hint = search.best(runners).hint
    if hint.code in ("stock_up", "starve_rivals") and hint is not runners[0].hint and search.may_end:
        return changed(hint, code="corner_fuel")
    return hint
