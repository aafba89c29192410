"""P14: the plot, which works a lookout's report and the last fall of shot into one place and a doubt.

It tries each move that was open to the enemy, and keeps those that the lookout could have reported as he did.
It is given nothing that the side does not know.
"""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise, product
from typing import NamedTuple

from rules.pratt.mechanics.aircraft import lookout_errors
from rules.pratt.mechanics.movement import along_arc, speed_limits
from rules.pratt.model.afloat import Position, Sighting, TrackedShip
from rules.pratt.model.scenario import PrattScenario
from rules.pratt.model.tables import Lookout
from rules.sea.collisions import Pose
from rules.sea.compass import swing
from rules.sea.geometry import Point, advance, bearing_to, offset, stable_round, whole

_SURE = 0.94  # of the weight lies within the doubt. Captains favour some moves, so about 9 ships in 10 do
_TURNS_TRIED = 13
_RANGES_TRIED = 15
_SLACK = 60.0  # yards by which a move that was tried may miss the one that she made
# How much likelier than chance a captain's round choices are: against 45° of other turns, and each other speed.
_HARD_OVER = 0.2
_FULL_OR_HELD = 6.0
_OFF_BEAM = 25.0  # degrees: how far from abeam a captain commonly keeps his enemy
_END_ON = 0.05  # the weight that is left to a course far from that


class Guess(NamedTuple):
    """A place where an enemy may be, and how likely it is."""

    pose: Pose
    speed: float
    weight: float


def plotted(scenario: PrattScenario, ship: TrackedShip, seen: Sighting) -> Sighting:
    """Move a sighting to the middle of the places where she may be, and keep the lookout's word as `report`."""
    report, line = seen.position, bearing_to(seen.origin, seen.position.at)
    maybe = guesses(scenario, ship, seen)
    weights = [one.weight for one in maybe]
    alongs, rights = zip(*(offset(seen.origin, line, one.pose[:2]) for one in maybe), strict=True)
    (along, deep), (right, wide) = _middle_and_doubt(alongs, weights), _middle_and_doubt(rights, weights)
    at = advance(advance(seen.origin, line, along), line + 90, right)
    heading = report.heading + sum(swing(report.heading, one.pose.heading) * one.weight for one in maybe)
    middle = Position.of(at, whole(heading), whole(sum(one.speed * one.weight for one in maybe)))
    return seen.model_copy(update={"position": middle, "report": report, "doubt": (deep, wide)})


def doubt_from(bow: Point, seen: Sighting) -> float:
    """Work out by how many yards the plot's range from this place may be out."""
    angle = math.radians(bearing_to(bow, seen.position.at) - bearing_to(seen.origin, seen.position.at))
    return math.hypot(seen.doubt[0] * math.cos(angle), seen.doubt[1] * math.sin(angle))


def _middle_and_doubt(yards: Sequence[float], weights: Sequence[float]) -> tuple[float, int]:
    """Find the weighted median, and the least distance from it that holds `_SURE` of the weight."""
    middle = _quantile(yards, weights, 0.5)
    return middle, whole(_quantile([abs(one - middle) for one in yards], weights, _SURE))


def _quantile(values: Sequence[float], weights: Sequence[float], share: float) -> float:
    ordered = sorted(zip(values, weights, strict=True))
    totals = list(accumulate(weight for _, weight in ordered))
    value, _ = ordered[bisect_left(totals, share, key=stable_round)]
    return stable_round(value)


def guesses(scenario: PrattScenario, ship: TrackedShip, seen: Sighting) -> list[Guess]:
    """List the places where she is at all likely to be, with weights that add up to 1."""
    origin, report = seen.origin, seen.report or seen.position
    errors = lookout_errors(scenario, seen.spotted, seen.vague)
    if ship.hold == "ashore":  # it is on the chart
        return [Guess(report.pose, 0, 1)]
    if scenario.visibility and not ship.wake:  # there is only the lookout to go by
        places = list(_round_the_report(origin, report, errors))
        return [one._replace(weight=1 / len(places)) for one in places]
    if seen.hidden:  # any move would do
        errors = errors.model_copy(
            update={"course_step": 360, "speed_step": 2 * scenario.tables.move.speed_change}
        )
    tried = list(
        _moves(scenario, ship, report, errors) if ship.wake else _starts(scenario, ship, origin, report)
    )
    weights = [one.weight for one in tried]
    if ship.wake and scenario.warships[ship.name].batteries:
        weights = [one.weight * _guns_bear(one.pose, origin) for one in tried]
    if not seen.hidden:
        fits = _fits_to_report(tried, origin, report, errors)
        weights = [weight * fit for weight, fit in zip(weights, fits, strict=True)]
    if sum(weights) < 1e-3:
        # She was stopped or moved, so there is only the lookout to go by.
        tried = list(_round_the_report(origin, report, errors))
        weights = [one.weight for one in tried]
    least = max(weights) / 500
    likely = [(one, weight) for one, weight in zip(tried, weights, strict=True) if weight > least]
    total = sum(weight for _, weight in likely)
    return [Guess(one.pose, one.speed, weight / total) for one, weight in likely]


def _guns_bear(pose: Pose, enemy: Point) -> float:
    """Weigh a guess by how nearly it has her enemy abeam, since most captains keep their guns bearing."""
    bearing = math.degrees(math.atan2(enemy[0] - pose.x, enemy[1] - pose.y))
    off_beam = ((pose.heading - bearing) % 180 - 90) / _OFF_BEAM
    return _END_ON + math.exp(-0.5 * off_beam * off_beam)


def _fits_to_report(
    tried: Sequence[Guess], origin: Point, report: Position, errors: Lookout
) -> Iterator[float]:
    """Weigh each guess: 1 if the lookout could have reported it so, and less the farther it is beyond his errors."""
    reported, line = math.dist(origin, report.at), bearing_to(origin, report.at)
    for guess in tried:
        along, right = offset(origin, line, guess.pose[:2])
        yards = math.hypot(along, right)
        deep = abs(reported - yards) - errors.range_error * yards
        wide = (abs(math.atan2(right, along)) - math.radians(errors.bearing_error)) * yards
        yield math.exp(-(max(0, deep) ** 2 + max(0, wide) ** 2) / _SLACK**2)


def _moves(scenario: PrattScenario, ship: TrackedShip, report: Position, errors: Lookout) -> Iterator[Guess]:
    """Try the moves that could end on the course and at the speed that were reported."""
    tables, warship, last = scenario.tables, scenario.warships[ship.name], ship.wake[-1]
    reported, half, hard = swing(last.heading, report.heading), errors.course_step / 2, warship.turn
    low, high = max(-hard, reported - half), min(hard, reported + half)
    each = max(0, high - low) / _TURNS_TRIED
    turns = [(low + each * (n + 0.5), each / 45) for n in range(_TURNS_TRIED)]
    if abs(reported) <= half + 0.01:
        turns.append((0, _steadiness(ship.wake)))
    turns += [(turn, _HARD_OVER) for turn in (-hard, hard) if abs(turn - reported) <= half + 0.01]
    least, most = speed_limits(last.speed, warship.knots(ship.damage), tables)
    knots, half = report.speed, errors.speed_step / 2
    speeds = {min(most, max(least, knots + half * share)): 1.0 for share in (-0.66, 0, 0.66)}
    speeds |= {s: _FULL_OR_HELD for s in (ship.reckoning.speed, most) if abs(s - knots) <= half + 0.01}
    start, pace = last.pose, tables.move.yards_a_knot
    for (turn, turn_weight), (speed, speed_weight) in product(turns, speeds.items()):
        yield Guess(along_arc(start, turn, speed * pace), speed, turn_weight * speed_weight)


def _steadiness(wake: tuple[Position, ...]) -> float:
    """Give the odds that she held her course, by how often the splashes have found her on it."""
    held = [before.heading == after.heading for before, after in pairwise(wake)]
    return (0.3 + 2 * sum(held)) / (1 + len(held) - sum(held))


def _starts(scenario: PrattScenario, ship: TrackedShip, origin: Point, report: Position) -> Iterator[Guess]:
    """Try the places within the scatter of her listed one."""
    listed, scatter = ship.reckoning, scenario.scatter_yards
    if not scatter:
        yield Guess(listed.pose, listed.speed, 1)
        return
    for guess in _round_the_report(origin, report, scenario.tables.lookout):
        if stable_round(math.dist(guess.pose[:2], listed.at)) <= scatter:
            yield guess._replace(speed=min(guess.speed, scenario.entries[ship.name].knots))


def _round_the_report(origin: Point, report: Position, errors: Lookout) -> Iterator[Guess]:
    """Try places evenly over all the water that the lookout's errors allow."""
    reported, line = math.dist(origin, report.at), bearing_to(origin, report.at)
    for n, slew in product(range(_RANGES_TRIED), (-0.66, 0, 0.66)):
        yards = reported / (1 + errors.range_error * (2 * (n + 0.5) / _RANGES_TRIED - 1))
        x, y = advance(origin, line + slew * errors.bearing_error, yards)
        yield Guess(Pose(x, y, report.heading), report.speed, 1)
