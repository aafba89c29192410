"""P12 and P13: torpedoes and ships move together, and a track that passes through a hull hits her."""

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from rules.pratt.mechanics.movement import STEPS
from rules.pratt.model.afloat import Spread
from rules.pratt.model.events import RunEnded, TorpedoHit
from rules.pratt.model.scenario import PrattScenario
from rules.pratt.model.tables import SETTINGS, Setting, Tables
from rules.pratt.model.warship import Warship
from rules.sea.collisions import Pose, Size, swept_box
from rules.sea.compass import swing
from rules.sea.geometry import Box, Point, advance, bearing_to, offset, stable_round, whole
from rules.sea.neighbours import touching_boxes

_BEND = 3  # degrees of turn that are taken as a straight line


class Leg(NamedTuple):
    """A torpedo's run in one move, in yards from where it was launched."""

    start: int
    end: int
    pace: int  # yards in a whole move
    last: bool


class _Chance(NamedTuple):
    """A ship in one step of the move, and the arc of bearings from the launch that could touch her."""

    name: str
    before: Pose
    after: Pose
    size: Size
    bearing: float
    width: float  # either side of the bearing


class Runs(NamedTuple):
    spreads: list[Spread]  # still running
    hits: list[TorpedoHit]
    places: list[tuple[int, int]]  # of the hits
    ended: list[RunEnded]


def leg_of(spread: Spread, setting: Setting, turn: int, tables: Tables) -> Leg | None:
    """Find a torpedo's run in this move; None if at that setting it was already over."""
    run = tables.torpedo.run(setting)
    pace = run.knots * tables.move.yards_a_knot
    start = (turn - spread.launched) * pace
    return (
        Leg(start, min(run.yards, start + pace), pace, start + pace >= run.yards)
        if start < run.yards
        else None
    )


def possible_legs(spread: Spread, turn: int, tables: Tables) -> dict[Setting, Leg]:
    """Find its run in this turn's move, at each setting that it may have."""
    settings = [spread.setting] if spread.setting else SETTINGS
    return {setting: leg for setting in settings if (leg := leg_of(spread, setting, turn, tables))}


def clear_run(scenario: PrattScenario, origin: Point, track: float, yards: int) -> int:
    """Cut a run of so many yards short where it meets land (C12)."""
    strike = scenario.coast.land.strike((origin, advance(origin, track, yards))) if scenario.land else None
    return whole(math.dist(origin, strike.at)) if strike else yards


def torpedo_damage(target: Warship, tables: Tables) -> int:
    points = tables.torpedo.points + tables.torpedo.share * target.points
    return whole(100 * points * (2 if target.figures.commercial else 1))


def run_torpedoes(
    scenario: PrattScenario, spreads: Sequence[Spread], paths: Mapping[str, Sequence[Pose]], turn: int
) -> Runs:
    runs = Runs([], [], [], [])
    legs = [next(iter(possible_legs(spread, turn, scenario.tables).items())) for spread in spreads]
    near = _ships_near(scenario, spreads, [leg for _, leg in legs], paths)
    for spread, (setting, leg), ships in zip(spreads, legs, near, strict=True):
        running, chances = [], _chances(scenario, spread.origin, leg, {name: paths[name] for name in ships})
        for track in spread.tracks:
            water = clear_run(scenario, spread.origin, track, leg.end)
            if (meeting := _first_meeting(spread.origin, track, leg._replace(end=water), chances)) is None:
                running += [track] if water == leg.end else []
                continue
            moment, name = meeting
            x, y = advance(spread.origin, track, leg.start + leg.pace * moment)
            damage = torpedo_damage(scenario.warships[name], scenario.tables)
            runs.places.append((whole(x), whole(y)))
            runs.hits.append(
                TorpedoHit(ship=name, by=spread.ship, launched=spread.launched, bearing=track, damage=damage)
            )
        if running and not leg.last:
            runs.spreads.append(spread.model_copy(update={"tracks": tuple(running)}))
        else:
            runs.ended.append(RunEnded(ship=spread.ship, launched=spread.launched, setting=setting))
    return runs


def _ships_near(
    scenario: PrattScenario,
    spreads: Sequence[Spread],
    legs: Sequence[Leg],
    paths: Mapping[str, Sequence[Pose]],
) -> list[list[str]]:
    """List, for each spread, the ships that it might meet. The one that launched it is safe from it."""
    near: list[list[str]] = [[] for _ in spreads]
    # A ship's name is one line, so a key that begins with a line end is no ship's, and sorts first.
    boxes = {f"\n{index}": _box_of(*run) for index, run in enumerate(zip(spreads, legs, strict=True))}
    for name, path in paths.items():
        boxes[name] = swept_box(path, scenario.warships[name].target.length / 2)
    for first, second in touching_boxes(boxes):
        if first not in paths and second in paths and second != spreads[int(first)].ship:
            near[int(first)].append(second)
    return near


def _box_of(spread: Spread, leg: Leg) -> Box:
    """Find the box that holds a spread's run in one move."""
    ends = (advance(spread.origin, track, yards) for track in spread.tracks for yards in (leg.start, leg.end))
    xs, ys = zip(*ends, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _chances(
    scenario: PrattScenario, origin: Point, leg: Leg, paths: Mapping[str, Sequence[Pose]]
) -> list[list[_Chance]]:
    """List, for each step of the move, the ships that lie about as far from the launch as the torpedoes then do."""
    chances: list[list[_Chance]] = [[] for _ in range(STEPS)]
    stride = leg.pace / STEPS
    for name, path in paths.items():
        size = scenario.warships[name].target
        for step, (before, after) in enumerate(pairwise(path)):
            middle, run = ((before.x + after.x) / 2, (before.y + after.y) / 2), leg.start + stride * step
            reach, yards = (size.length + math.dist(before[:2], after[:2])) / 2 + 1, math.dist(origin, middle)
            if run - reach <= yards <= run + stride + reach and run < leg.end:
                width = math.degrees(math.asin(reach / yards)) if yards > reach else 180
                chances[step].append(_Chance(name, before, after, size, bearing_to(origin, middle), width))
    return chances


def _first_meeting(
    origin: Point, track: float, leg: Leg, chances: Sequence[Sequence[_Chance]]
) -> tuple[float, str] | None:
    """Find the share of the move gone when the torpedo first touches a ship, and her name.

    Each step is taken as a line in her own frame, not as two points, so no crossing is too fast to be seen.
    """
    stride = leg.pace / STEPS
    for step, ships in enumerate(chances):
        run, meetings = leg.start + stride * step, []
        here, there = advance(origin, track, run), advance(origin, track, run + stride)
        for ship in ships:
            if abs(swing(ship.bearing, track)) <= ship.width:
                share = _touch(ship, here, there)
                if share <= min(1, stable_round((leg.end - run) / stride)):
                    meetings.append(((step + share) / STEPS, ship.name))
        if meetings:
            return min(meetings)
    return None


def _touch(ship: _Chance, here: Point, there: Point) -> float:
    """Find the share of a step gone when a torpedo touches her. If she turns, its line bends in her frame."""
    before, after = ship.before, ship.after
    turn = swing(before.heading, after.heading)
    start = here[0] - before.x, here[1] - before.y
    dx, dy = there[0] - after.x - start[0], there[1] - after.y - start[1]
    parts = 1 + int(stable_round(abs(turn)) // _BEND)
    points = (
        offset(
            (0, 0), before.heading + turn * n / parts, (start[0] + dx * n / parts, start[1] + dy * n / parts)
        )
        for n in range(parts + 1)
    )
    for part, (first, last) in enumerate(pairwise(points)):
        if (share := _entry(ship.size, first, last)) <= 1:
            return (part + share) / parts
    return math.inf


def _entry(size: Size, start: Point, end: Point) -> float:
    """Find how far along a line it first touches a hull that lies on the x axis; infinite if it never does."""
    keel, radius = (size.length - size.beam) / 2, size.beam / 2
    (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
    if stable_round(math.hypot(max(0, abs(x) - keel), y)) <= radius:
        return 0
    touches, square = [math.inf], dx * dx + dy * dy
    if y * dy < 0 and abs(x + dx * (side := (abs(y) - radius) / abs(dy))) <= keel:
        touches.append(side)
    for centre in (-keel, keel):  # her rounded ends
        closing = -((x - centre) * dx + y * dy)
        root = closing**2 - square * ((x - centre) ** 2 + y * y - radius**2)
        if closing > 0 and root >= 0:
            touches.append((closing - math.sqrt(root)) / square)
    return stable_round(min(touch for touch in touches if touch >= 0))
