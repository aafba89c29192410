"""C6 on open water: ships that would collide stop short, may still turn, and are eased apart."""

import math
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from rules.sea.coast import Coast, Ground
from rules.sea.compass import swing
from rules.sea.geometry import (
    Box,
    Outline,
    Point,
    advance,
    bearing_to,
    nearest_between,
    outline,
    stable_round,
    whole,
)
from rules.sea.neighbours import touching_boxes

_EASING_ROUNDS = 30
_MOST_SAMPLES = 200
_NO_LAND = Coast()

_Pair = tuple[str, str]


class Pose(NamedTuple):
    x: float
    y: float
    heading: float


class Size(NamedTuple):
    length: float
    beam: float


class Passage(NamedTuple):
    """What became of the ships' intended paths. Every path ends on whole yards."""

    paths: dict[str, list[Pose]]
    stopped_by: dict[str, str]
    eased: frozenset[str]
    struck: dict[str, Ground]


def hull_at(pose: Pose, size: Size) -> Outline:
    return outline((pose.x, pose.y), pose.heading, size.length, size.beam)


def overlapping(poses: Mapping[str, Pose], sizes: Mapping[str, Size]) -> list[tuple[str, str]]:
    boxes = {}
    for name, (x, y, _) in poses.items():
        reach = sizes[name].length / 2
        boxes[name] = x - reach, y - reach, x + reach, y + reach
    near = touching_boxes(boxes)
    return [(a, b) for a, b in near if hull_at(poses[a], sizes[a]).gap(hull_at(poses[b], sizes[b])) < 0]


def until_aground(path: Sequence[Pose], water: Coast) -> tuple[list[Pose], Ground | None]:
    """Stop a path where it meets the ground, and tell what it met (C12)."""
    if not (strike := water.strike(path)):
        return list(path), None
    stop = Pose(*water.last_afloat(path[strike.leg][:2], strike.at), path[strike.leg].heading)
    return [pose if step <= strike.leg else stop for step, pose in enumerate(path)], strike.ground


def sail_together(
    intended: Mapping[str, Sequence[Pose]],
    sizes: Mapping[str, Size],
    water_for: Callable[[str], Coast] = lambda _: _NO_LAND,
    held: Collection[str] = (),
) -> Passage:
    """Walk the ships along paths of equally many poses, evenly spaced in time. None pushes a `held` ship."""
    afloat = {name: until_aground(path, water_for(name)) for name, path in intended.items()}
    paths = {name: path for name, (path, _) in afloat.items()}
    near = touching_boxes({name: swept_box(path, sizes[name].length / 2) for name, path in paths.items()})
    stopped_by = _stop_short(near, paths, sizes)
    ends = {name: _on_whole_yards(path[-1]) for name, path in paths.items()}
    struck = {name: ground for name, (_, ground) in afloat.items() if ground and name not in stopped_by}
    clear = ease_apart(ends, sizes, {*held, *struck})
    for name, pose in clear.items():
        if water := water_for(name):  # neither easing nor rounding may put her ashore
            pose = Pose(*water.last_afloat(paths[name][-1][:2], pose[:2]), pose.heading)
        paths[name][-1] = pose
    eased = frozenset(name for name in ends if ends[name] != clear[name])
    return Passage(paths, stopped_by, eased, struck)


def _on_whole_yards(pose: Pose) -> Pose:
    return Pose(whole(pose.x), whole(pose.y), pose.heading)


def _stop_short(near: list[_Pair], paths: dict[str, list[Pose]], sizes: Mapping[str, Size]) -> dict[str, str]:
    """Cut short the paths of those that would run into another, and tell who stopped each."""
    stopped_by: dict[str, str] = {}
    for step in range(1, max(map(len, paths.values()), default=0)):
        # One ship's stopping may put her in the way of another, so look again until nobody stops.
        while stopping := _rammers(near, paths, sizes, step):
            stopped_by |= stopping
            for name in stopping:
                x, y, _ = paths[name][step - 1]
                paths[name][step:] = [Pose(x, y, pose.heading) for pose in paths[name][step:]]
    return stopped_by


def ease_apart(
    poses: Mapping[str, Pose], sizes: Mapping[str, Size], held: Collection[str] = ()
) -> dict[str, Pose]:
    """The nearest places, on whole yards, at which no hulls overlap. A `held` ship keeps hers."""
    placed = dict(poses)
    for _ in range(_EASING_ROUNDS):
        pairs = [(a, b) for a, b in overlapping(placed, sizes) if a not in held or b not in held]
        if not pairs:
            return placed
        pushes: dict[str, Point] = {}
        for a, b in pairs:
            first, second = hull_at(placed[a], sizes[a]), hull_at(placed[b], sizes[b])
            line, push = _line_between(first, second), 1 - first.gap(second) / 2
            pushes[a] = advance(pushes.get(a, placed[a][:2]), line, -push)
            pushes[b] = advance(pushes.get(b, placed[b][:2]), line, push)
        placed |= {
            name: Pose(whole(x), whole(y), placed[name].heading)
            for name, (x, y) in pushes.items()
            if name not in held
        }
    return _find_berths(placed, sizes, held)


def _find_berths(poses: dict[str, Pose], sizes: Mapping[str, Size], held: Collection[str]) -> dict[str, Pose]:
    """Clear a jam that pushing cannot, by moving each foul ship outward until she has room."""
    foul = sorted({a if b in held else b for a, b in overlapping(poses, sizes)}.difference(held))
    berthed = {name: pose for name, pose in poses.items() if name not in foul}
    for name in foul:
        pose, size, tries = poses[name], sizes[name], 0
        while any(_foul(pose, size, other, sizes[key]) for key, other in berthed.items()):
            tries += 1
            x, y = advance(poses[name][:2], tries * 137.5, size.length * tries / 4)
            pose = Pose(whole(x), whole(y), pose.heading)
        berthed[name] = pose
    return {name: berthed[name] for name in poses}


def _foul(first: Pose, first_size: Size, second: Pose, second_size: Size) -> bool:
    return (
        math.dist(first[:2], second[:2]) <= (first_size.length + second_size.length) / 2
        and hull_at(first, first_size).gap(hull_at(second, second_size)) < 0
    )


def _rammers(
    near: Iterable[tuple[str, str]], paths: Mapping[str, list[Pose]], sizes: Mapping[str, Size], step: int
) -> dict[str, str]:
    """Who runs into whom in this step. A ship that is drawing away is never stopped, so she can get clear."""
    stopping: dict[str, str] = {}
    for a, b in near:
        legs = paths[a][step - 1 : step + 1], paths[b][step - 1 : step + 1]
        line = _contact(legs[0], sizes[a], legs[1], sizes[b])
        if line is None:
            continue
        east, north = advance((0, 0), line, 1)
        for name, other, (start, end), sign in ((a, b, legs[0], 1), (b, a, legs[1], -1)):
            if stable_round(sign * ((end.x - start.x) * east + (end.y - start.y) * north)) > 0:
                stopping.setdefault(name, other)
    return stopping


def _contact(first: list[Pose], first_size: Size, second: list[Pose], second_size: Size) -> float | None:
    """The bearing from the first hull to the second as they touch during a step, if they do."""
    (a0, a1), (b0, b1) = first, second
    closing = math.hypot(a1.x - a0.x - b1.x + b0.x, a1.y - a0.y - b1.y + b0.y)
    if math.hypot(a1.x - b1.x, a1.y - b1.y) > closing + (first_size.length + second_size.length) / 2:
        return None
    samples = min(_MOST_SAMPLES, 1 + int(stable_round(closing * 2 / (first_size.beam + second_size.beam))))
    for sample in range(1, samples + 1):
        a, b = _between(a0, a1, sample / samples), _between(b0, b1, sample / samples)
        if _foul(a, first_size, b, second_size):
            return _line_between(hull_at(a, first_size), hull_at(b, second_size))
    return None


def _between(start: Pose, end: Pose, share: float) -> Pose:
    return Pose(
        start.x + (end.x - start.x) * share,
        start.y + (end.y - start.y) * share,
        start.heading + swing(start.heading, end.heading) * share,
    )


def _line_between(first: Outline, second: Outline) -> float:
    here, there = nearest_between(first.stern, first.bow, second.stern, second.bow)
    if math.dist(here, there) < 1e-6:
        # The keels cross, so only the centres say which way is apart.
        here, there = (
            (stable_round((hull.stern[0] + hull.bow[0]) / 2), stable_round((hull.stern[1] + hull.bow[1]) / 2))
            for hull in (first, second)
        )
    return bearing_to(here, there)


def swept_box(path: Sequence[Pose], reach: float) -> Box:
    """Find the box that holds all the water within `reach` of a path."""
    xs, ys = [pose.x for pose in path], [pose.y for pose in path]
    return min(xs) - reach, min(ys) - reach, max(xs) + reach, max(ys) + reach
