"""P14: the plot, which works a lookout's report and the last fall of shot into one place and a doubt.

It tries each move that was open to the enemy, and keeps those that the lookout could have reported as he did.
It is given nothing that the side does not know.
"""

import math
from collections.abc import Iterator
from itertools import compress, pairwise, product
from typing import NamedTuple

from rules.pratt.mechanics.aircraft import lookout_errors
from rules.pratt.mechanics.movement import speed_limits
from rules.pratt.model.scenario import PrattScenario
from rules.pratt.model.state import Position, ShipState, Sighting
from rules.pratt.model.tables import Lookout
from rules.sea.collisions import Pose
from rules.sea.compass import swing
from rules.sea.geometry import DEGREES, RADIANS, Point, advance, bearing_to, direction, stable_round, whole

_SURE = 0.94  # of the weight lies within the doubt. Captains favour some moves, so about 9 ships in 10 do
_TURNS_TRIED = 13
_TURN_STEPS = [n + 0.5 for n in range(_TURNS_TRIED)]
_RANGES_TRIED = 15
_SLACK = 60.0  # yards by which a move that was tried may miss the one that she made
# How much likelier than chance a captain's round choices are: against 45° of other turns, and each other speed.
_HARD_OVER = 0.2
_FULL_OR_HELD = 6.0
_OFF_BEAM = 25.0  # degrees: how far from abeam a captain commonly keeps his enemy
_END_ON = 0.05  # the weight that is left to a course far from that


class Guess(NamedTuple):
    pose: Pose
    speed: float
    weight: float


# A guess in the making: x, y, heading, speed and weight. A turn has thousands, so their geometry is written out.
_Tried = tuple[float, float, float, float, float]


class _Places(NamedTuple):
    """Guesses, with a column for each thing that is worked out about them."""

    tried: list[_Tried]
    weights: list[float]
    along: list[float]  # yards from the lookout, on the line of his report
    right: list[float]  # and to the right of it


def plotted(
    scenario: PrattScenario, ship: ShipState, origin: Point, report: Position, *, spotted: bool, hidden: bool
) -> tuple[Position, tuple[int, int]]:
    """Find the middle of the places where she may be, and its doubt along the line of sight and across."""
    tried, weights, alongs, rights = _places(scenario, ship, origin, report, spotted=spotted, hidden=hidden)
    (along, deep), (right, wide) = _middle_and_doubt(alongs, weights), _middle_and_doubt(rights, weights)
    reported, turned, knots = report.heading, 0.0, 0.0
    for (_, _, heading, speed, _), weight in zip(tried, weights, strict=True):
        turned += (180.0 - (reported - heading + 180.0) % 360.0) * weight  # as `swing` has it
        knots += speed * weight
    line = bearing_to(origin, report.at)
    at = advance(advance(origin, line, along), line + 90, right)
    return Position.of(at, whole(reported + turned), whole(knots)), (deep, wide)


def doubt_from(bow: Point, seen: Sighting) -> float:
    """By how many yards the plot's range from this place may be out."""
    angle = math.radians(bearing_to(bow, seen.fix.at) - bearing_to(seen.origin, seen.fix.at))
    return math.hypot(seen.doubt[0] * math.cos(angle), seen.doubt[1] * math.sin(angle))


def _middle_and_doubt(yards: list[float], weights: list[float]) -> tuple[float, int]:
    """Find the weighted median, and the least distance from it that holds `_SURE` of the weight."""
    order, total = sorted(range(len(yards)), key=yards.__getitem__), 0.0
    for index in order:
        total += weights[index]
        if total > 0.49 and stable_round(total) >= 0.5:
            break
    middle, low, high, total = stable_round(yards[index]), 0, len(order) - 1, 1.0
    while True:  # shed the farthest, until too little would be left
        below, above = middle - yards[order[low]], yards[order[high]] - middle
        if below > above:
            total, low = total - weights[order[low]], low + 1
        else:
            total, high = total - weights[order[high]], high - 1
        if total < _SURE and stable_round(total) < _SURE:
            return middle, whole(stable_round(max(below, above)))


def guesses(scenario: PrattScenario, ship: ShipState, seen: Sighting) -> list[Guess]:
    """Where she may be, with weights that add up to 1."""
    places = _places(
        scenario, ship, seen.origin, seen.report or seen.fix, spotted=seen.spotted, hidden=seen.hidden
    )
    return [
        Guess(Pose(x, y, heading), speed, weight)
        for (x, y, heading, speed, _), weight in zip(places.tried, places.weights, strict=True)
    ]


def _places(
    scenario: PrattScenario, ship: ShipState, origin: Point, report: Position, *, spotted: bool, hidden: bool
) -> _Places:
    """Keep the guesses that are at all likely, with weights that add up to 1."""
    errors = lookout_errors(scenario, spotted)
    if hidden:  # any move would do
        errors = errors.model_copy(
            update={"course_step": 360, "speed_step": 2 * scenario.tables.move.speed_change}
        )
    tried = (
        _moves(scenario, ship, report, errors) if ship.wake else list(_starts(scenario, ship, origin, report))
    )
    fights = bool(ship.wake and scenario.warships[ship.name].batteries)
    tried, weights, along, right = _weighed(tried, origin, report, errors, fights=fights, seen=not hidden)
    if (total := sum(weights)) < 1e-3:
        # She was stopped or moved, so there is only the lookout to go by.
        tried = list(_round_the_report(origin, report, errors))
        tried, weights, along, right = _weighed(tried, origin, report, errors, fights=False, seen=False)
        total = sum(weights)
    if min(weights) <= (least := max(weights) / 500):
        kept = [weight > least for weight in weights]
        tried = list(compress(tried, kept))
        weights, along, right = (list(compress(column, kept)) for column in (weights, along, right))
        total = sum(weights)
    return _Places(tried, [weight / total for weight in weights], along, right)


def _weighed(
    tried: list[_Tried], origin: Point, report: Position, errors: Lookout, *, fights: bool, seen: bool
) -> _Places:
    """Weigh each guess by whether her guns would bear, and whether the lookout could have reported it so."""
    x0, y0, at = float(origin[0]), float(origin[1]), report.at
    reported, (east, north) = math.dist(origin, at), direction(bearing_to(origin, at))
    range_error, bearing_error = errors.range_error, errors.bearing_error * RADIANS
    # A wedge that lies wholly within his errors, where most guesses fall and need no more measuring.
    near, far = reported / (1 + range_error) + 1, reported / (1 - range_error) * math.cos(bearing_error) - 1
    slope = bearing_error * 0.999
    weights, alongs, rights = [], [], []
    for x, y, heading, _, weight in tried:
        dx, dy = x - x0, y - y0
        along, right = dx * east + dy * north, dx * north - dy * east
        if fights:  # most captains keep their guns bearing
            off_beam = ((heading - math.atan2(x0 - x, y0 - y) * DEGREES) % 180.0 - 90.0) / _OFF_BEAM
            weight *= _END_ON + math.exp(-0.5 * off_beam * off_beam)
        if seen and not (near < along < far and abs(right) < slope * along):
            yards = math.hypot(dx, dy)
            deep = abs(reported - yards) - range_error * yards
            wide = (abs(math.atan2(right, along)) - bearing_error) * yards
            miss = (deep * deep if deep > 0.0 else 0.0) + (wide * wide if wide > 0.0 else 0.0)
            weight *= math.exp(-miss / (_SLACK * _SLACK))
        weights.append(weight)
        alongs.append(along)
        rights.append(right)
    return _Places(tried, weights, alongs, rights)


def _moves(scenario: PrattScenario, ship: ShipState, report: Position, errors: Lookout) -> list[_Tried]:
    """The moves that could end on the course and at the speed that were reported."""
    tables, warship, last = scenario.tables, scenario.warships[ship.name], ship.wake[-1]
    x, y, heading, hard = float(last.x), float(last.y), last.heading, warship.turn
    reported, half = swing(heading, report.heading), errors.course_step / 2
    low, high = max(-hard, reported - half), min(hard, reported + half)
    each = max(0, high - low) / _TURNS_TRIED
    turns = [(low + each * step, each / 45.0) for step in _TURN_STEPS]
    if abs(reported) <= half + 0.01:
        turns.append((0.0, _steadiness(ship.wake)))
    turns += [(turn, _HARD_OVER) for turn in (-hard, hard) if abs(turn - reported) <= half + 0.01]
    least, most = speed_limits(last.speed, warship.knots(ship.damage), tables)
    knots, half, pace = report.speed, errors.speed_step / 2, float(tables.move.yards_a_knot)
    speeds = {min(most, max(least, knots + half * share)): 1.0 for share in (-0.66, 0, 0.66)}
    speeds |= {s: _FULL_OR_HELD for s in (ship.reckoning.speed, most) if abs(s - knots) <= half + 0.01}
    runs, tried = [(speed * pace, speed, weight) for speed, weight in speeds.items()], []
    for turn, one in turns:  # as `along_arc` has it
        half, angle, course = turn * RADIANS / 2.0, (heading + turn / 2.0) * RADIANS, (heading + turn) % 360.0
        sine, east, north = math.sin(half), math.sin(angle), math.cos(angle)
        for yards, speed, other in runs:
            chord = yards * sine / half if half else yards
            tried.append((x + chord * east, y + chord * north, course, speed, one * other))
    return tried


def _steadiness(wake: tuple[Position, ...]) -> float:
    """The odds that she held her course, by how often the splashes have found her on it."""
    held = [before.heading == after.heading for before, after in pairwise(wake)]
    return (0.3 + 2 * sum(held)) / (1 + len(held) - sum(held))


def _starts(scenario: PrattScenario, ship: ShipState, origin: Point, report: Position) -> Iterator[_Tried]:
    """The places within the scatter of her listed one."""
    listed, scatter = ship.reckoning, scenario.scatter_yards
    if not scatter:
        yield *listed.pose, listed.speed, 1
        return
    for x, y, heading, speed, weight in _round_the_report(origin, report, scenario.tables.lookout):
        if stable_round(math.dist((x, y), listed.at)) <= scatter:
            yield x, y, heading, min(speed, scenario.entries[ship.name].knots), weight


def _round_the_report(origin: Point, report: Position, errors: Lookout) -> Iterator[_Tried]:
    reported, line = math.dist(origin, report.at), bearing_to(origin, report.at)
    for n, slew in product(range(_RANGES_TRIED), (-0.66, 0, 0.66)):
        yards = reported / (1 + errors.range_error * (2 * (n + 0.5) / _RANGES_TRIED - 1))
        at = advance(origin, line + slew * errors.bearing_error, yards)
        yield *at, report.heading, report.speed, 1
