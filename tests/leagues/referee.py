"""A season's tables, worked out apart from the site: from its games, and from notes of the rulings."""

from collections import defaultdict
from dataclasses import dataclass, field
from fractions import Fraction

VOID = "void"


def places_in(game):
    """By seat. Whoever has left it to a bot has none."""
    keys = {each.seat: each.place or -each.score for each in game.players.all() if not each.absence}
    return {seat: 1 + sum(other < key for other in keys.values()) for seat, key in keys.items()}


@dataclass
class Referee:
    """People are known by their account's id, and rulings by their own."""

    per_game: bool = True
    penalties: dict = field(default_factory=dict)  # ruling: (person, points)
    decisions: dict = field(default_factory=dict)  # ruling: (fixture, places by seat, or VOID)
    heirs: dict = field(default_factory=dict)  # of those who left their results behind
    out: set = field(default_factory=set)

    def pass_on(self, giver, taker, *, with_results):
        self.heirs = {left: taker if heir == giver else heir for left, heir in self.heirs.items()}
        self.heirs.pop(taker, None)
        self.out = self.out - {taker} | {giver}
        if with_results:
            self.penalties = {
                key: (taker if who == giver else who, n) for key, (who, n) in self.penalties.items()
            }
        else:
            self.heirs[giver] = taker

    def is_in(self, user):
        return user.is_active and user.pk not in self.out

    def result(self, fixture, people):
        """Places by seat, VOID, or None while it is open."""
        decided = [places for about, places in self.decisions.values() if about == fixture.pk]
        present = [seat for seat, user in enumerate(people) if self.is_in(user)]
        if fixture.status == "walkover":
            assert len(present) < 2 and VOID not in decided[-1:] and (len(people) == 2 or not fixture.game)
            return dict.fromkeys(present, 1)
        if decided:
            return decided[-1]
        places = places_in(fixture.game) if fixture.game and fixture.game.status == "finished" else None
        assert fixture.game or len(present) > 1, "it should be a walkover"
        if len(people) == 2 and len(present) == 1 and people[1 - present[0]].pk not in self.heirs:
            assert places is not None, "it should be a walkover"
            assert present[0] not in places or places.get(1 - present[0]) != 1, "all rivals fare alike"
        return places

    def table(self, season, division):
        """For each who is still in: place, played, wins, points, and points per game."""
        games, results = defaultdict(int), defaultdict(list)
        for fixture in division.fixtures.select_related("game").prefetch_related("seats__entrant__user"):
            people = [seat.entrant.user for seat in fixture.seats.all()]
            if (places := self.result(fixture, people)) == VOID:
                continue
            scores = dict(fixture.game.players.values_list("seat", "score")) if fixture.game else {}
            for seat, user in enumerate(people):
                games[self.heirs.get(user.pk, user.pk)] += 1
                if places is not None:
                    results[user.pk].append(earned(seat, places, scores, season.points[str(len(people))]))
        inside = [each.user for each in division.entrants.select_related("user") if self.is_in(each.user)]
        uneven = self.per_game and len({games[user.pk] for user in inside}) > 1
        merits, lines = {}, {}
        for user in inside:
            own = results[user.pk]
            count = len(own) + sum(len(results[left]) for left, heir in self.heirs.items() if heir == user.pk)
            points = sum(each[1] for each in own) - sum(
                n for who, n in self.penalties.values() if who == user.pk
            )
            podium = [sum(each[0] == place for each in own) for place in (1, 2, 3)]
            merits[user] = [Fraction(total, max(count, 1) if uneven else 1) for total in (points, *podium)]
            merits[user].append(Fraction(sum(each[2] for each in own), len(own) or 1))
            lines[user] = (
                len(own),
                podium[0],
                round(float(points), 2),
                round(float(points / max(count, 1)), 4),
            )
        return {
            user.username: (1 + sum(other > merits[user] for other in merits.values()), *lines[user])
            for user in inside
        }


def earned(seat, places, scores, scale):
    """The place, the points, and the share of the winner's score."""
    if not (place := places.get(seat)):
        return None, 0, 0
    level = [at for at, other in enumerate(sorted(places.values())) if other == place]
    best = max(scores.get(other, 0) for other in places if places[other] == 1)
    share = min(1, Fraction(scores.get(seat, 0), best)) if best else 1
    return place, Fraction(sum(scale[at] for at in level), len(level)), share
