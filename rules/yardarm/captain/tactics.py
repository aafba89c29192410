"""How the computer weighs a move: this turn's exchange of fire, and what it leaves for the next."""

from functools import cached_property
from itertools import pairwise
from math import hypot

from rules.sea.compass import POINT
from rules.sea.geometry import advance, stable_round
from rules.yardarm.captain.boarders import Boarders
from rules.yardarm.captain.courses import Course, Leg
from rules.yardarm.captain.guns import Guns
from rules.yardarm.mechanics.gunnery import Gauge
from rules.yardarm.mechanics.movement import Handling

_NEXT_TURN = 0.9  # what next turn's prospects count against this turn's fire
# The worth of being a whole gunshot nearer the range that suits her, and of the weather gage. Both rise with the stake.
_CLOSING, _GAGE = 0.3, 0.15
_KEEN = 0.5  # the edge that she would give up to fight a whole gunshot nearer, where the guns are alike
_BEATING = 1.0  # the yards of range that each yard to leeward counts for
_WARY = 0.8  # her added caution, for each broadside that she gains by keeping the range open
_FOULING_WITHIN = 0.7  # of the distance at which two hulls could first touch


class Duel:
    """One ship against one enemy. `caution` is what a broadside taken counts against one given."""

    def __init__(self, gauge: Gauge, own: Handling, enemy: Handling, caution: float, turns_left: int) -> None:
        self.caution, self._reach, table = caution, gauge.reach, own.scenario.boarding
        self._ranges = [(near + far) // 2 for near, far in pairwise((0, *own.tables.ranges.ends))]
        self.guns, self.her_guns = Guns(gauge, own, enemy, turns_left), Guns(gauge, enemy, own, turns_left)
        self.boarders = (
            Boarders(table, own, enemy)
            if table and "ashore" not in (own.ship.hold, enemy.ship.hold)
            else None
        )
        self._touching = (own.rating.size.length + enemy.rating.size.length) / 2
        edges = [self.guns.at(yards) - self.her_guns.at(yards) for yards in self._ranges]
        # How much depends on the range, in broadsides a turn.
        self._stake = stake = (
            1 if self.boarders and (self.boarders.wanted or self.boarders.feared) else max(edges) - min(edges)
        )
        self.caution *= 1 + _WARY * max(0, edges[-2] - edges[0])
        if edges[-2] < min(0, edges[0]):  # outranged, she must take some fire on the way in
            self.caution /= 1 + edges[0] - edges[-2]
        self._closing = (_CLOSING + stake) / self._reach
        self._downwind, self._gage = advance((0, 0), own.wind * POINT, -1), own.breeze.heel + _GAGE * stake
        self._openings: dict[tuple[Leg, Leg], tuple[float, float, float]] = {}

    @cached_property
    def best_ranges(self) -> tuple[int, int]:
        """The range that suits her, and the one that suits the enemy."""
        own, hers = self._best_range(self.guns, self.her_guns), self._best_range(self.her_guns, self.guns)
        if self.boarders:
            return 0 if self.boarders.wanted else own, 0 if self.boarders.feared else hers
        return own, hers

    def _best_range(self, own: Guns, hers: Guns) -> int:
        """Of two ranges that give her much the same edge, she takes the one at which more will happen.

        Caution picks her moments, but never makes her prefer a range at which nobody is hurt.
        """

        def merit(yards: int) -> float:
            edge = own.at(yards) - min(self.caution, 1) * hers.at(yards)
            return stable_round(edge - _KEEN * max(0, 1 - self._stake) * yards / self._reach)

        return max(self._ranges, key=merit)

    def fire(self, mine: Course, theirs: Course) -> tuple[float, float]:
        return self.guns.this_turn(mine, theirs), self.her_guns.this_turn(theirs, mine)

    def worth(self, mine: Course, theirs: Course) -> tuple[float, float]:
        """What a pair of moves is worth to her, and to the enemy."""
        guns, her_guns, key = self.guns, self.her_guns, (mine.first, theirs.first)
        # The helm does not change the first leg, so most pairs of moves share theirs.
        if not (opening := self._openings.get(key)):
            opening = guns.opening(mine, theirs), her_guns.opening(theirs, mine), _nearest(*key)
            self._openings[key] = opening
        given, taken, nearest = opening
        given, taken = max(given, guns.closing(mine, theirs)), max(taken, her_guns.closing(theirs, mine))
        to_give, to_take = guns.next_turn(mine, theirs), her_guns.next_turn(theirs, mine)
        nearest = min(nearest, _nearest(mine.second, theirs.second))
        if nearest < _FOULING_WITHIN * self._touching:
            # Stopped short at point blank, she can count on no better than an even exchange.
            given, to_give = min(given, guns.at(0)), min(to_give, guns.at(0))
            taken, to_take = max(taken, her_guns.at(0)), max(to_take, her_guns.at(0))
        given, taken = given + _NEXT_TURN * to_give, taken + _NEXT_TURN * to_take
        if nearest < self._touching and (deck := self.boarders):
            odds = min(1, 2 - 2 * nearest / self._touching)
            given, taken = given + odds * deck.given, taken + odds * deck.taken
        own, hers = mine.third, theirs.third
        dx, dy = hers.x - own.x, hers.y - own.y
        now = hypot(dx, dy)
        dx, dy = dx + 2 * (hers.run_east - own.run_east), dy + 2 * (hers.run_north - own.run_north)
        later = hypot(dx, dy)
        apart, closing = (now + later) / 2 - guns.between, self._closing
        to_windward = dx * self._downwind[0] + dy * self._downwind[1]
        gage = self._gage * to_windward / (later + 1)
        # Ground lost to leeward is slow to win back, so it leaves the choice of range to the other.
        beat, her_beat = (0, _BEATING * to_windward) if to_windward > 0 else (-_BEATING * to_windward, 0)
        suits, suits_her = self.best_ranges
        return (
            given - self.caution * taken + gage - closing * (abs(apart - suits) + beat),
            taken - self.caution * given - gage - closing * (abs(apart - suits_her) + her_beat),
        )


def _nearest(one: Leg, other: Leg) -> float:
    """The least distance between two ships' centres along these legs."""
    x, y = other.x - one.x, other.y - one.y
    east, north = other.run_east - one.run_east, other.run_north - one.run_north
    moment = -(x * east + y * north) / (east * east + north * north + 1e-9)
    moment = 0 if moment < 0 else 1 if moment > 1 else moment
    return hypot(x + east * moment, y + north * moment)
