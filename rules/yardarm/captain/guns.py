"""A captain's quick estimate of what one ship's guns will do to another, and how to load them."""

from math import asin, dist, hypot, radians

from rules.core.mooring import fire_factor
from rules.sea.compass import POINT
from rules.yardarm.captain.courses import Course, Leg
from rules.yardarm.mechanics import rigging
from rules.yardarm.mechanics.gunnery import Gauge
from rules.yardarm.mechanics.movement import Handling
from rules.yardarm.model.ships import Rating
from rules.yardarm.model.tables import Tables
from rules.yardarm.model.vocabulary import BRACKETS

_POINT = radians(POINT)
_USUAL = (0.4, 0.35, 0.25)  # the share of broadsides fired in each of the nearer brackets
_WORTH_FIRING = 0.4  # of her best: the least on which she will spend her first broadside
_SUFFERING = 0.02  # the share of her strength by whose loss she has ceased to save it
_FIRING = 0.7  # the share of turns in which she counts on a full broadside
_LATER = 0.85  # what a shot counts for when she must put her helm over to get it
_ALOFT = 0.9  # for the high damage that is wasted on a mast that never falls
_MOMENTS = (0, 0.4, 0.7, 1)  # the shares of a leg at which she looks for a shot
_MOVING = (0.2, 0.6, 1)  # in a first leg, since she must move before she fires (Y8)


def usual_broadside(rating: Rating) -> float:
    return sum(share * power for share, power in zip(_USUAL, rating.power, strict=False)) or 1


class Guns:
    """One ship's fire on one target, counted in her usual broadsides."""

    def __init__(self, gauge: Gauge, gun: Handling, target: Handling, turns_left: int) -> None:
        own, size, self._gauge = gun.rating, target.rating.size, gauge
        self._gun, self._arcs = gun, gun.tables.arcs
        self.between = round((own.size.beam + size.beam) / 2)  # from keel to keel, at no range
        self.usual, self._keel = usual_broadside(own), (size.length - size.beam) / 2
        self.weights = _weights(
            gauge,
            own.power,
            self.usual / max(fire_factor(gun.scenario, gun.ship, target.ship), 1e-6),
            self.between,
        )
        # Each is indexed by the side that fires: 0 when upright, 1 to leeward, and -1 to windward.
        yards = min(int(dist(gun.ship.at, target.ship.at)), len(self.weights) - 2)
        to_come = self.usual * self.weights[yards] * turns_left * _FIRING
        heel, aloft = gun.breeze.heel, _aloft(target, self.usual, to_come)
        self.low = (1, 1 + heel, 1 - heel)
        self.high = {easy: (worth, worth * (1 - heel), worth * (1 + heel)) for easy, worth in aloft.items()}
        self.best = {easy: tuple(map(max, self.low, high)) for easy, high in self.high.items()}

    def at(self, yards: int) -> float:
        return self.weights[min(yards + self.between, len(self.weights) - 1)]

    def shot(self, gun: Leg, target: Leg, moments: tuple[float, ...], sides: tuple[float, ...]) -> float:
        """Her best broadside along a leg. It is `Gauge.expected_damage` made coarser.

        A `hard` turn spends most of its time here, so the geometry is written out.
        """
        x, y, run_east, run_north, east, north, lee = gun
        tx, ty, t_run_east, t_run_north, t_east, t_north, _ = target
        x, y, run_east, run_north = tx - x, ty - y, t_run_east - run_east, t_run_north - run_north
        gauge, keel, weights, best = self._gauge, self._keel, self.weights, 0.0
        reach = len(weights) - 1
        for moment in moments:
            dx, dy = x + run_east * moment, y + run_north * moment
            along = dx * t_east + dy * t_north
            nearest = keel if along > keel else -keel if along < -keel else along
            to_x, to_y = dx - nearest * t_east, dy - nearest * t_north
            yards = hypot(to_x, to_y)
            if yards < reach and (off_beam := abs(to_x * east + to_y * north)) <= gauge.half * yards:
                worth = weights[int(yards + 0.5001)] * sides[lee if to_x * north > to_y * east else -lee]
                if off_beam > gauge.full * yards:
                    worth /= 2
                if abs(along) >= gauge.end_on * hypot(dx, dy):
                    worth *= gauge.rake
                if worth > best:
                    best = worth
        return best

    def opening(self, gun: Course, target: Course, sides: tuple[float, ...] = ()) -> float:
        return self.shot(gun.first, target.first, _MOVING, sides or self.best[target.move.easy])

    def closing(self, gun: Course, target: Course, sides: tuple[float, ...] = ()) -> float:
        return self.shot(gun.second, target.second, _MOMENTS, sides or self.best[target.move.easy])

    def this_turn(self, gun: Course, target: Course, sides: tuple[float, ...] = ()) -> float:
        return max(self.opening(gun, target, sides), self.closing(gun, target, sides))

    def next_turn(self, gun: Course, target: Course) -> float:
        """What she can count on: in its first leg, or by putting her helm over after that."""
        own, hers, sides = gun.third, target.third, self.best[True]
        sure = self.shot(own, hers, _MOVING, sides)
        dx = hers.x + hers.run_east - own.x - own.run_east
        dy = hers.y + hers.run_north - own.y - own.run_north
        yards = hypot(dx, dy)
        if yards + 1 >= len(self.weights):
            return sure
        off_beam = asin(abs(dx * own.east + dy * own.north) / (yards + 1e-6)) / _POINT - gun.allowance
        share = 1 if off_beam <= self._arcs.full_within else 0.5 if off_beam <= self._arcs.half_within else 0
        side = sides[own.lee if dx * own.north > dy * own.east else -own.lee]
        return max(sure, _LATER * share * side * self.weights[int(yards + 0.5001)])

    def loading(self, mine: Course, replies: list[tuple[float, Course]]) -> list[str]:
        """Her orders under `rigging` and `first-broadside`."""
        scenario, ship, orders = self._gun.scenario, self._gun.ship, []
        if scenario.rigging:
            gain = sum(
                odds
                * (
                    self.this_turn(mine, reply, self.high[reply.move.easy])
                    - self.this_turn(mine, reply, self.low)
                )
                for odds, reply in replies
            )
            orders.append("fire high" if gain > 1e-6 else "fire low")
        if scenario.first_broadside and not ship.fired:
            power = self._gun.rating.power[: len(BRACKETS)]
            # Once she is suffering, a poor broadside is better than none.
            hurt = (ship.damage + ship.high_damage) / self._gun.rating.defense.hundredths
            least = _WORTH_FIRING * max(power) * (1 - hurt / _SUFFERING)
            orders.append(f"fire within {BRACKETS[max(n for n, each in enumerate(power) if each >= least)]}")
        return orders


def _points_a_twentieth(tables: Tables) -> float:
    """The Surrender Points that 5% of low damage brings on average (Y15, Y16)."""
    return 1 + sum(hit.points * (6 - abs(7 - int(roll))) for roll, hit in tables.criticals.items()) / 36


def _aloft(target: Handling, broadside: float, to_come: float) -> dict[bool, float]:
    """What high damage is worth against low, under easy sail and under full: her next mast, for what it takes."""
    table, rating, ship = target.scenario.rigging, target.rating, target.ship
    if not table or target.aloft.dismasted or ship.hold == "ashore":
        return {True: 0, False: 0}
    done = 100 * ship.high_damage / rating.defense.hundredths
    to_go = max(
        min(share for share in table.masts if share > done) - done, 100 * broadside / rating.defense.factor
    )
    a_twentieth, left = _points_a_twentieth(target.tables), max(rating.resolve.level + 1 - ship.points, 1)
    if to_come < left / a_twentieth * rating.defense.factor / 20:
        # At this range she will not strike in time, and only her hull will count (C5).
        return {True: 0, False: 0}
    worth = min(table.mast_points * _ALOFT, left) / (a_twentieth * to_go / 5)
    return {easy: worth * rigging.exposure(table, easy=easy) for easy in (True, False)}


def _weights(gauge: Gauge, power: tuple[float, ...], usual: float, between: int) -> list[float]:
    """A full broadside, for each yard from keel to keel."""
    brackets = gauge.ranges.brackets
    weights = {pair: gauge.weight(power, brackets.index(pair)) / usual for pair in set(brackets)}
    return [weights[brackets[0]]] * between + [weights[pair] for pair in brackets] + [0]
