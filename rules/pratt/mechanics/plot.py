"""P14: the plot, which works a lookout's report and the last fall of shot into one place and a doubt.

It tries each move that was open to the enemy, and keeps those that the lookout could have reported as he did.
It is given nothing that the side does not know.
"""

import math
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise, product
from operator import mul
from typing import NamedTuple

from rules.pratt.mechanics.aircraft import lookout_errors
from rules.pratt.mechanics.movement import speed_limits
from rules.pratt.model.scenario import PrattScenario
from rules.pratt.model.state import Fix, ShipState, Sighting
from rules.pratt.model.tables import Lookout
from rules.sea.collisions import Pose
from rules.sea.compass import swing
from rules.sea.geometry import Point, advance, bearing_to, stable_round, whole

_SURE = 0.94  # of the weight lies within the doubt. Captains favour some moves, so about 9 ships in 10 do
_TURNS_TRIED = 13
_RANGES_TRIED = 15
_SLACK = 60  # yards by which a move that was tried may miss the one that she made
# How much likelier than chance a captain's round choices are: against 45° of other turns, and each other speed.
_HARD_OVER = 0.2
_FULL_OR_HELD = 6.0
_OFF_BEAM = 25  # degrees: how far from abeam a captain commonly keeps his enemy
_END_ON = 0.05  # the weight that is left to a course far from that


class Guess(NamedTuple):
    pose: Pose
    speed: float
    weight: float


# A guess in the making: x, y, heading, speed and weight. A turn has thousands, so their geometry is written out.
_Tried = tuple[float, float, float, float, float]


def plotted(scenario: PrattScenario, ship: ShipState, seen: Sighting) -> Sighting:
    """Put her in the middle of the places where she may be, and keep the lookout's own word as `report`."""
    maybe, line = _weighed(scenario, ship, seen), bearing_to(seen.origin, seen.fix.at)
    *_, headings, speeds, weights = zip(*maybe, strict=True)
    (x0, y0), (east, north) = seen.origin, advance((0, 0), line, 1)
    axes = (
        [(x - x0) * east + (y - y0) * north for x, y, _, _, _ in maybe],
        [(x - x0) * north - (y - y0) * east for x, y, _, _, _ in maybe],
    )
    along, right = middles = [_quantile(axis, weights, 0.5) for axis in axes]
    deep, wide = (
        whole(_quantile([abs(yards - middle) for yards in axis], weights, _SURE))
        for axis, middle in zip(axes, middles, strict=True)
    )
    reported = seen.fix.heading
    swings = {heading: swing(reported, heading) for heading in set(headings)}
    heading = reported + sum(map(mul, map(swings.__getitem__, headings), weights))
    at = advance(advance(seen.origin, line, along), line + 90, right)
    fix = Fix.of(at, whole(heading), whole(sum(map(mul, speeds, weights))))
    return seen.model_copy(update={"fix": fix, "report": seen.fix, "doubt": (deep, wide)})


def doubt_from(bow: Point, seen: Sighting) -> float:
    """By how many yards the plot's range from this place may be out."""
    angle = math.radians(bearing_to(bow, seen.fix.at) - bearing_to(seen.origin, seen.fix.at))
    return math.hypot(seen.doubt[0] * math.cos(angle), seen.doubt[1] * math.sin(angle))


def _quantile(values: list[float], weights: Sequence[float], share: float) -> float:
    order = sorted(range(len(values)), key=values.__getitem__)
    totals = list(accumulate(map(weights.__getitem__, order)))
    return stable_round(values[order[bisect_left(totals, share, key=stable_round)]])


def guesses(scenario: PrattScenario, ship: ShipState, seen: Sighting) -> list[Guess]:
    """Where she may be, with weights that add up to 1."""
    return [Guess(Pose(*pose), speed, weight) for *pose, speed, weight in _weighed(scenario, ship, seen)]


def _weighed(scenario: PrattScenario, ship: ShipState, seen: Sighting) -> list[_Tried]:
    report, errors = seen.report or seen.fix, lookout_errors(scenario, seen.spotted)
    if seen.hidden:  # any move would do
        errors = errors.model_copy(
            update={"course_step": 360, "speed_step": 2 * scenario.tables.move.speed_change}
        )
    tried = (
        _moves(scenario, ship, report, errors)
        if ship.wake
        else list(_starts(scenario, ship, seen.origin, report))
    )
    weights = [one[4] for one in tried]
    if ship.wake and scenario.warships[ship.name].batteries:
        weights = list(map(mul, weights, _broadside_on(tried, seen.origin)))
    if not seen.hidden:
        weights = list(map(mul, weights, _as_seen(tried, seen.origin, report, errors)))
    if sum(weights) < 1e-3:
        # She was stopped or moved, so there is only the lookout to go by.
        tried = list(_round_the_report(seen.origin, report, errors))
        weights = [1] * len(tried)
    least = max(weights) / 500
    total = sum([weight for weight in weights if weight > least])
    return [
        (x, y, heading, speed, weight / total)
        for (x, y, heading, speed, _), weight in zip(tried, weights, strict=True)
        if weight > least
    ]


def _moves(scenario: PrattScenario, ship: ShipState, report: Fix, errors: Lookout) -> list[_Tried]:
    """The moves that could end on the course and at the speed that were reported."""
    tables, warship, last = scenario.tables, scenario.warships[ship.name], ship.wake[-1]
    reported, half = swing(last.heading, report.heading), errors.course_step / 2
    low, high = max(-warship.turn, reported - half), min(warship.turn, reported + half)
    each = max(0, high - low) / _TURNS_TRIED
    turns = [(low + each * (n + 0.5), each / 45) for n in range(_TURNS_TRIED)]
    round_turns = (0, _steadiness(ship.wake)), (-warship.turn, _HARD_OVER), (warship.turn, _HARD_OVER)
    turns += [(turn, weight) for turn, weight in round_turns if abs(turn - reported) <= half + 0.01]
    least, most = speed_limits(last.speed, warship.knots(ship.damage), tables)
    half = errors.speed_step / 2
    speeds = {min(most, max(least, report.speed + half * share)): 1.0 for share in (-0.66, 0, 0.66)}
    speeds |= {s: _FULL_OR_HELD for s in (ship.reckoning.speed, most) if abs(s - report.speed) <= half + 0.01}
    runs = [(speed * tables.move.yards_a_knot, speed, weight) for speed, weight in speeds.items()]
    (x, y, heading), tried = last.pose, []
    for turn, one in turns:  # as `along_arc` has it
        half, course = math.radians(turn) / 2, (heading + turn) % 360
        sine, (east, north) = math.sin(half), advance((0, 0), heading + turn / 2, 1)
        for yards, speed, other in runs:
            chord = yards * sine / half if half else yards
            tried.append((x + chord * east, y + chord * north, course, speed, one * other))
    return tried


def _broadside_on(tried: Iterable[_Tried], origin: Point) -> Iterator[float]:
    """Favour the courses that keep her guns bearing, as most captains do."""
    x0, y0 = origin
    for x, y, heading, _, _ in tried:
        off_beam = ((heading - math.degrees(math.atan2(x0 - x, y0 - y))) % 180.0 - 90.0) / _OFF_BEAM
        yield _END_ON + math.exp(-0.5 * off_beam * off_beam)


def _steadiness(wake: tuple[Fix, ...]) -> float:
    """The odds that she held her course, by how often the splashes have found her on it."""
    held = [before.heading == after.heading for before, after in pairwise(wake)]
    return (0.3 + 2 * sum(held)) / (1 + len(held) - sum(held))


def _starts(scenario: PrattScenario, ship: ShipState, origin: Point, report: Fix) -> Iterator[_Tried]:
    """The places within the scatter of her listed one."""
    listed, scatter = ship.reckoning, scenario.scatter_yards
    if not scatter:
        yield *listed.pose, listed.speed, 1
        return
    for x, y, heading, speed, weight in _round_the_report(origin, report, scenario.tables.lookout):
        if stable_round(math.dist((x, y), listed.at)) <= scatter:
            yield x, y, heading, min(speed, scenario.entries[ship.name].knots), weight


def _as_seen(tried: Iterable[_Tried], origin: Point, report: Fix, errors: Lookout) -> Iterator[float]:
    """Discount the places from which the lookout could not have reported her where he did."""
    reported, line = math.dist(origin, report.at), bearing_to(origin, report.at)
    range_error, bearing_error = errors.range_error, math.radians(errors.bearing_error)
    (x0, y0), (east, north) = origin, advance((0, 0), line, 1)
    for x, y, _, _, _ in tried:
        dx, dy = x - x0, y - y0
        yards = math.hypot(dx, dy)
        along = abs(reported - yards) - range_error * yards
        across = (abs(math.atan2(dx * north - dy * east, dx * east + dy * north)) - bearing_error) * yards
        miss = (along * along if along > 0.0 else 0.0) + (across * across if across > 0.0 else 0.0)
        yield math.exp(-miss / _SLACK**2) if miss else 1.0


def _round_the_report(origin: Point, report: Fix, errors: Lookout) -> Iterator[_Tried]:
    reported, line = math.dist(origin, report.at), bearing_to(origin, report.at)
    for n, slew in product(range(_RANGES_TRIED), (-0.66, 0, 0.66)):
        yards = reported / (1 + errors.range_error * (2 * (n + 0.5) / _RANGES_TRIED - 1))
        at = advance(origin, line + slew * errors.bearing_error, yards)
        yield *at, report.heading, report.speed, 1
