"""The order in which players earn a seat in a semifinal or the final, and in which they finish a cup."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from django.db.models import Prefetch

from games.leagues import standings
from games.leagues.models import Entrant, Fixture, Season, Seat
from games.leagues.schedule.snake import snake

Key = tuple[int | Fraction, ...]  # the lower the better
PLACED, SEATED, OUT = range(3)  # how far someone got in a stage


@dataclass
class Field:
    """The top division or the heats, and the games that follow. After a change, make another."""

    season: Season

    @cached_property
    def table(self) -> standings.Table:
        [top] = standings.tables(self.season, self.season.divisions.filter(level=1))
        return top

    @cached_property
    def knockouts(self) -> list[Fixture]:
        seats = Prefetch("seats", Seat.objects.select_related("entrant__user"))
        return list(self.season.fixtures.knockouts().prefetch_related(seats))

    @property
    def semifinals(self) -> list[Fixture]:
        return [each for each in self.knockouts if each.is_semifinal]

    @property
    def final(self) -> Fixture | None:
        return next((each for each in self.knockouts if each.is_final), None)

    @cached_property
    def by_table(self) -> list[Entrant]:
        """Those who can play. Until a game counts, the table is only the seeding and earns no seat."""
        rows = self.table.contenders
        has_results = any(row.played for row in self.table.rows)
        return [row.entrant for row in rows if row.entrant.can_play and has_results]

    @cached_property
    def by_semifinals(self) -> list[Entrant]:
        """Every table's winner, then the seconds, and so on. With no semifinals, it is the table's order."""
        return sorted(self.by_table, key=lambda each: self._semifinal_keys.get(each.pk, (OUT,)))

    def line_for(self, fixture: Fixture) -> list[Entrant]:
        return self.by_semifinals if fixture.is_final else self.by_table

    def seated_beside(self, fixture: Fixture) -> set[Entrant]:
        """Everyone at the tables of its stage."""
        stage = [each for each in self.knockouts if each.is_final == fixture.is_final]
        return {seat.entrant for each in stage for seat in each.seats.all()}

    def reserves_for(self, fixture: Fixture) -> list[Entrant]:
        seated = self.seated_beside(fixture)
        return [each for each in self.line_for(fixture) if each not in seated]

    def semifinal_tables(self) -> list[list[Entrant]]:
        """As they would be seated now."""
        return [[self.by_table[seed] for seed in table] for table in seeds(self.season, len(self.by_table))]

    def finalists(self) -> list[Entrant]:
        """As they would be seated now."""
        return self.by_semifinals[: self.season.finalists]

    def through(self) -> list[Entrant]:
        """Those still in who have a seat in the final, or have earned one in a semifinal."""
        if self.final:
            return [seat.entrant for seat in self.final.seats.all() if seat.entrant.can_play]
        if self.semifinals and all(each.is_counted for each in self.semifinals):
            return self.finalists()
        winners = {pk for pk, key in self._semifinal_keys.items() if key[:2] == (PLACED, 0)}
        return [each for each in self.by_semifinals if each.pk in winners]

    def places(self) -> dict[Entrant, int]:
        """Over all stages: by the final, then by the semifinals, then by the table."""
        final = self.final.seats.all() if self.final and self.final.is_counted else ()
        finalists = {seat.entrant_id: (PLACED, seat.place) if seat.place else (SEATED,) for seat in final}
        keys: dict[Entrant, tuple[Key, ...]] = {}
        for row in self.table.contenders:
            key = finalists.get(row.entrant.pk, (OUT,))
            earlier = self._semifinal_keys.get(row.entrant.pk, (OUT,)), (row.place or 0,)
            keys[row.entrant] = (key,) if key[0] == PLACED else (key, *earlier)
        first_with: dict[tuple[Key, ...], int] = {}
        in_order = enumerate(sorted(keys, key=keys.__getitem__), 1)
        return {each: first_with.setdefault(keys[each], place) for place, each in in_order}

    @cached_property
    def _semifinal_keys(self) -> dict[int, Key]:
        """The heats part those who share a place, so that a shared win cannot push out another table's."""
        in_heats = {row.entrant.pk: at for at, row in enumerate(self.table.rows)}
        keys: dict[int, Key] = {}
        for fixture in self.semifinals:
            seats = list(fixture.seats.all())
            keys = {seat.entrant_id: (SEATED,) for seat in seats} | keys  # a void table may list them too
            placed = [seat for seat in seats if seat.place and fixture.is_counted]
            placed.sort(key=lambda seat: (seat.place, in_heats[seat.entrant_id]))
            for at, seat in enumerate(placed):
                share = standings.share_of(seat, seats)
                keys[seat.entrant_id] = PLACED, at, -share, in_heats[seat.entrant_id]
        return keys


def seeds(season: Season, players: int) -> list[list[int]]:
    """Of each semifinal, from 0. There is none if all the players fit into the final."""
    count = min(players, season.semifinalists) if season.is_cup else 0
    return snake(count, max(season.table_sizes)) if count > season.finalists else []
