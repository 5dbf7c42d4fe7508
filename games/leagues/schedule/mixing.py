"""Seat the players, then swap them until pairs meet as evenly as the search can manage.

A swap keeps everyone's number of games and puts nobody into a round twice. Effort is counted in swaps
weighed, not in seconds, so that a seed gives the same result on any machine.
"""

from collections import Counter, defaultdict
from itertools import combinations
from math import comb
from random import Random

from games.leagues.schedule.balance import Schedule, allowed_meetings

SWAPS_COMPARED = 24  # swaps weighed for one seat before the best is taken
FRUITLESS_SWAPS_PER_SEAT = 120  # swaps weighed without a gain, for each seat, before the search settles
MAX_SWAPS = 60_000  # swaps weighed in all, beyond a few for each seat
EXTRA_EFFORT_FACTOR = 30  # how much longer it tries while a pair meets more often than is allowed
WORSE_SWAP_CHANCE = 0.02  # the chance of taking a swap that is a little worse, to get out of a dead end
ABOVE_MEAN_COST, FORBIDDEN_COST = 2, 40  # what such meetings cost on top
SMALL_TABLE_COST = 3  # a player's nth game at a smaller table costs n times this, so that they are shared


class Seating:
    def __init__(self, entrants: int, rounds: list[list[int]], random: Random) -> None:
        self.random = random
        self.tables: list[list[int]] = []
        self.round_of: list[int] = []
        self.playing: list[set[int]] = []
        self._deal(entrants, rounds)
        self.seats = [(at, place) for at, table in enumerate(self.tables) for place in range(len(table))]
        self.seats_in: list[list[tuple[int, int]]] = [[] for _ in rounds]
        for seat in self.seats:
            self.seats_in[self.round_of[seat[0]]].append(seat)

        meetings, pairs = sum(comb(len(table), 2) for table in self.tables), comb(entrants, 2)
        self.allowed = allowed_meetings(meetings, entrants)
        # What a pair's nth meeting costs. It rises, so the total is least when meetings are even.
        self.price = [
            nth + ABOVE_MEAN_COST * (nth >= self.allowed) + FORBIDDEN_COST * max(nth - self.allowed, 0)
            for nth in range(len(rounds) + 2)
        ]
        each, extra = divmod(meetings, pairs)
        self.excess = -pairs * sum(self.price[1 : each + 1]) - extra * self.price[each + 1]
        self.met: list[dict[int, int]] = [defaultdict(int) for _ in range(entrants)]
        self.pairs_meeting = [pairs] + [0] * (len(rounds) + 1)  # by the number of their meetings
        for table in self.tables:
            for one, other in combinations(table, 2):
                self._count(one, other, 1)

        self.largest = max(map(len, self.tables))
        self.small_games = [0] * entrants
        small_seats = [player for table in self.tables if len(table) < self.largest for player in table]
        each, extra = divmod(len(small_seats), entrants)
        self.small_share = each + bool(extra)
        self.excess -= SMALL_TABLE_COST * (entrants * comb(each + 1, 2) + extra * (each + 1))
        for player in small_seats:
            self._count_small(player, 1)

    def rounds(self) -> Schedule:
        rounds: Schedule = [[] for _ in self.playing]
        for number, table in zip(self.round_of, self.tables, strict=True):
            rounds[number].append(tuple(table))
        return rounds

    def is_ideal(self) -> bool:
        """Whether meetings, and games at smaller tables, are as even as whole numbers can be."""
        return self.excess == 0

    def is_allowed(self) -> bool:
        return not any(self.pairs_meeting[self.allowed + 1 :])

    def is_above_mean(self) -> bool:
        """Whether a pair meets more often than the mean, rounded up."""
        return any(self.pairs_meeting[self.allowed :])

    def mix(self) -> None:
        patience, effort = (
            FRUITLESS_SWAPS_PER_SEAT * len(self.seats),
            MAX_SWAPS + SWAPS_COMPARED * len(self.seats),
        )
        best, best_tables = self.standing(), [table[:] for table in self.tables]
        spent = gained_at = 0
        while not self.is_ideal():
            longer = EXTRA_EFFORT_FACTOR if best[0] else 1
            if spent > effort * longer or spent - gained_at > patience * longer:
                break
            spent += self._sweep()
            if self.standing() < best:
                best, best_tables, gained_at = self.standing(), [table[:] for table in self.tables], spent
        if self.standing() > best:
            self._return_to(best_tables)

    def standing(self) -> tuple[bool, bool, int]:
        """Less is better: a forbidden meeting, one above the mean rounded up, and the cost."""
        return not self.is_allowed(), self.is_above_mean(), self.excess

    def _deal(self, entrants: int, rounds: list[list[int]]) -> None:
        """Each round seats those who have played least, so games differ by at most one."""
        games: Counter[int] = Counter()
        for number, sizes in enumerate(rounds):
            queue = sorted(self.random.sample(range(entrants), entrants), key=games.__getitem__)
            players = self.random.sample(queue[: sum(sizes)], sum(sizes))
            games.update(players)
            self.playing.append(set(players))
            for size in sizes:
                self.tables.append([players.pop() for _ in range(size)])
                self.round_of.append(number)

    def _sweep(self) -> int:
        """Try to move everyone who meets a rival too often. Returns the effort spent."""
        most = max(count for count, pairs in enumerate(self.pairs_meeting) if pairs)
        too_often = min(most, self.allowed + 1) if most >= self.allowed else 0
        spent = len(self.seats)
        for at, place in self.seats:
            table = self.tables[at]
            met = self.met[table[place]]
            if (
                max(map(met.__getitem__, table)) >= too_often
                or self.small_games[table[place]] > self.small_share
                or self.random.random() < WORSE_SWAP_CHANCE
            ):
                self._move(at, place)
                spent += SWAPS_COMPARED
                if self.is_ideal():
                    break
        return spent

    def _move(self, at: int, place: int) -> None:
        player = self.tables[at][place]
        best, partner = FORBIDDEN_COST, None
        for seat in self._partners(at, player):
            change = self._change(
                player, self.tables[at], self.tables[seat[0]][seat[1]], self.tables[seat[0]]
            )
            if change < best:
                best, partner = change, seat
        if partner and (best <= 0 or self.random.random() < WORSE_SWAP_CHANCE):
            self._swap(at, place, *partner)

    def _partners(self, at: int, player: int) -> list[tuple[int, int]]:
        """Some seats in the same round, or in one that the player sits out, whose holder can come here."""
        now = self.round_of[at]
        here = self.playing[now]
        seats = self.random.choices(self.seats_in[now], k=min(SWAPS_COMPARED, len(here)))
        found = [seat for seat in seats if seat[0] != at]
        if free := [number for number, players in enumerate(self.playing) if player not in players]:
            for number in self.random.choices(free, k=2):
                seats = self.random.choices(
                    self.seats_in[number], k=min(SWAPS_COMPARED, len(self.playing[number]))
                )
                found += [seat for seat in seats if self.tables[seat[0]][seat[1]] not in here]
        return found

    def _change(self, one: int, table: list[int], other: int, other_table: list[int]) -> int:
        """What it would cost if the two changed tables."""
        price, ones, others = self.price, self.met[one], self.met[other]
        change = 0
        if (len(table) < self.largest) != (len(other_table) < self.largest):
            leaver, comer = (one, other) if len(table) < self.largest else (other, one)
            change = SMALL_TABLE_COST * (self.small_games[comer] + 1 - self.small_games[leaver])
        for rival in table:
            if rival != one and rival not in other_table:
                change += price[others[rival] + 1] - price[ones[rival]]
        for rival in other_table:
            if rival != other and rival not in table:
                change += price[ones[rival] + 1] - price[others[rival]]
        return change

    def _swap(self, at: int, place: int, other_at: int, other_place: int) -> None:
        one, other = self.tables[at][place], self.tables[other_at][other_place]
        self._replace(at, place, other)
        self._replace(other_at, other_place, one)
        if self.round_of[at] != self.round_of[other_at]:
            self.playing[self.round_of[at]] ^= {one, other}
            self.playing[self.round_of[other_at]] ^= {one, other}

    def _replace(self, at: int, place: int, comer: int) -> None:
        table = self.tables[at]
        leaver = table[place]
        for rival in table:
            if rival != leaver:
                self._count(leaver, rival, -1)
                self._count(comer, rival, 1)
        table[place] = comer
        if len(table) < self.largest:
            self._count_small(leaver, -1)
            self._count_small(comer, 1)

    def _return_to(self, tables: list[list[int]]) -> None:
        for step, these in ((-1, self.tables), (1, tables)):
            for table in these:
                for one, other in combinations(table, 2):
                    self._count(one, other, step)
                for player in table if len(table) < self.largest else ():
                    self._count_small(player, step)
        self.tables = tables
        self.playing = [{tables[at][place] for at, place in seats} for seats in self.seats_in]

    def _count_small(self, player: int, step: int) -> None:
        before = self.small_games[player]
        self.small_games[player] += step
        self.excess += SMALL_TABLE_COST * (before + 1 if step > 0 else -before)

    def _count(self, one: int, other: int, step: int) -> None:
        before = self.met[one][other]
        self.met[one][other] = self.met[other][one] = before + step
        self.pairs_meeting[before] -= 1
        self.pairs_meeting[before + step] += 1
        self.excess += self.price[before + 1] if step > 0 else -self.price[before]
