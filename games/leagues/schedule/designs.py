"""Schedules in which all pairs meet equally often (block designs), where a cheap construction gives one."""

from collections.abc import Iterator
from functools import cache
from itertools import islice
from random import Random

from games.leagues.schedule.balance import Schedule

Tables = list[tuple[int, ...]]

MAX_SEARCH_TRIES = 4_000  # of the search for a difference family
PACKINGS_TRIED = 20  # orders tried for putting a design's tables into rounds


def perfect_design(entrants: int, games_each: int, size: int, random: Random) -> Schedule | None:
    meetings, rest = divmod(games_each * (size - 1), entrants - 1)
    if rest:
        return None
    for part in range(1, meetings + 1):  # a design with fewer meetings can be played several times over
        if meetings % part == 0 and (rounds := _design(entrants, size, part, random)):
            repeated: Schedule = []
            for _ in range(meetings // part):
                names = random.sample(range(entrants), entrants)
                repeated += [
                    [tuple(names[player] for player in table) for table in tables] for tables in rounds
                ]
            return repeated
    return None


def _design(entrants: int, size: int, meetings: int, random: Random) -> Schedule | None:
    if size == 2:
        return _round_robin(entrants)
    tables = (
        _affine_plane(size) if (entrants, meetings) == (size**2, 1) else _cyclic(entrants, size, meetings)
    )
    if not tables:
        return None
    return min((_packed(random.sample(tables, len(tables))) for _ in range(PACKINGS_TRIED)), key=len)


def _round_robin(entrants: int) -> Schedule:
    """The circle method. With an even number, the last player stays put and meets whoever is left over."""
    circle = entrants - 1 + entrants % 2
    rounds: Schedule = []
    for turn in range(circle):
        rounds.append(
            [((turn + step) % circle, (turn - step) % circle) for step in range(1, circle // 2 + 1)]
        )
        if circle < entrants:
            rounds[-1].append((turn, circle))
    return rounds


def _affine_plane(size: int) -> Tables:
    """A projective plane without one line and its points."""
    points = size**2 + size + 1
    if not (lines := _cyclic(points, size + 1, 1)):
        return []
    kept = [point for point in range(points) if point not in lines[0]]
    return [tuple(kept.index(point) for point in line if point in kept) for line in lines[1:]]


@cache
def _cyclic(entrants: int, size: int, meetings: int) -> Tables:
    """Base tables in which every difference occurs equally often, turned through all players."""
    needed = [0] + [meetings] * (entrants - 1)
    tables: Tables = []
    short, rest = divmod(meetings * (entrants - 1), size - 1)
    short %= size
    if rest or (short and (entrants % size or short > meetings)):
        return []
    gap = entrants // size
    for _ in range(short):  # an evenly spaced table comes round to itself early
        tables += [tuple(range(first, entrants, gap)) for first in range(gap)]
        for difference in range(gap, entrants, gap):
            needed[difference] -= 1
    for bases in islice(_families(needed, size, [], ()), MAX_SEARCH_TRIES):
        if bases is not None:
            turns = range(entrants)
            return tables + [
                tuple((one + turn) % entrants for one in base) for base in bases for turn in turns
            ]
    return []


def _families(needed: list[int], size: int, bases: Tables, base: tuple[int, ...]) -> Iterator[Tables | None]:
    """Backtrack to base tables that use up the `needed` differences. Yields None at every step on the way."""
    yield None
    if len(base) == size:
        yield from _families(needed, size, [*bases, base], ())
    elif not base:
        yield from _families(needed, size, bases, (0,)) if any(needed) else [bases]
    else:
        if len(base) == 1:  # some table has to hold the smallest difference that is left
            candidates = [next(difference for difference, count in enumerate(needed) if count)]
        else:
            candidates = list(range(base[-1] + 1 if len(base) > 2 else 1, len(needed)))
        for player in candidates:
            if all(needed[player - other] for other in base):
                left = needed[:]
                for other in base:
                    left[player - other] -= 1
                    left[other - player] -= 1
                if min(left) >= 0:
                    yield from _families(left, size, bases, (*base, player))


def _packed(tables: Tables) -> Schedule:
    rounds: Schedule = []
    playing: list[set[int]] = []
    for table in tables:
        number = next((at for at, players in enumerate(playing) if players.isdisjoint(table)), len(rounds))
        if number == len(rounds):
            rounds.append([])
            playing.append(set())
        rounds[number].append(table)
        playing[number].update(table)
    return rounds
