"""Geometry on the picture, in pixels with y downwards. Clipping comes first, so that size costs nothing."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rules.sea.geometry import Point

Rect = tuple[float, float, float, float]  # left, top, right, bottom


def towards(start: Point, bearing: float, length: float) -> Point:
    angle = math.radians(bearing)
    return start[0] + length * math.sin(angle), start[1] - length * math.cos(angle)


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def bearing_of(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[0] - start[0], start[1] - end[1]))


def turned(points: Sequence[Point], at: Point, bearing: float, wide: float, long: float) -> list[Point]:
    """A figure given as (to starboard, ahead), stretched and laid on a bearing."""
    (x, y), angle = at, math.radians(bearing)
    sin, cos = math.sin(angle), math.cos(angle)
    stretched = ((across * wide, along * long) for across, along in points)
    return [(x + across * cos + along * sin, y + across * sin - along * cos) for across, along in stretched]


def mirrored(*starboard: Point) -> list[Point]:
    return [*starboard, *((-across, along) for across, along in reversed(starboard) if across)]


def star(points: int, waist: float) -> list[Point]:
    return [towards((0, 0), 180 + 180 * i / points, waist if i % 2 else 1) for i in range(2 * points)]


def inside(point: Point, rect: Rect) -> bool:
    return rect[0] <= point[0] <= rect[2] and rect[1] <= point[1] <= rect[3]


def grown(rect: Rect, by: float) -> Rect:
    return rect[0] - by, rect[1] - by, rect[2] + by, rect[3] + by


def bounds(points: Sequence[Point]) -> Rect:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def corners(rect: Rect) -> list[Point]:
    return [(rect[0], rect[1]), (rect[2], rect[1]), (rect[2], rect[3]), (rect[0], rect[3])]


def is_upright(points: Sequence[Point]) -> bool:
    """Tell whether these are the corners of an upright rectangle."""
    if len(points) != 4:
        return False
    rounded = [(round(x, 3), round(y, 3)) for x, y in points]
    return set(rounded) == set(corners(bounds(rounded)))


def clipped_segment(start: Point, end: Point, rect: Rect) -> tuple[Point, Point] | None:
    if inside(start, rect) and inside(end, rect):
        return start, end
    first, last = 0.0, 1.0
    for axis in (0, 1):
        run = end[axis] - start[axis]
        if run:
            one, other = (rect[axis] - start[axis]) / run, (rect[axis + 2] - start[axis]) / run
            first, last = max(first, min(one, other)), min(last, max(one, other))
        elif not rect[axis] <= start[axis] <= rect[axis + 2]:
            return None
    if first >= last:
        return None
    return nearest_in(between(start, end, first), rect), nearest_in(between(start, end, last), rect)


def clipped_line(points: Sequence[Point], rect: Rect) -> list[tuple[Point, Point]]:
    """The parts of a line's segments that lie in a rectangle."""
    return [seen for start, end in pairwise(points) if (seen := clipped_segment(start, end, rect))]


def thinned(points: Sequence[Point], gap: float) -> list[Point]:
    """Leave out each point that is within `gap` of the one before, but keep the ends."""
    kept = [points[0]]
    for point in points[1:-1]:
        if math.dist(point, kept[-1]) > gap:
            kept.append(point)
    return [*kept, points[-1]]


def nearest_in(point: Point, rect: Rect) -> Point:
    return min(max(point[0], rect[0]), rect[2]), min(max(point[1], rect[1]), rect[3])


def clipped_polygon(points: Sequence[Point], rect: Rect) -> list[Point]:
    kept = list(points)
    for axis, limit, sign in ((0, rect[0], 1), (1, rect[1], 1), (0, rect[2], -1), (1, rect[3], -1)):
        edges, kept = pairwise(kept + kept[:1]), []
        for start, end in edges:
            one, other = (start[axis] - limit) * sign, (end[axis] - limit) * sign
            if one >= 0:
                kept.append(start)
            if (one >= 0) != (other >= 0):
                kept.append(between(start, end, one / (one - other)))
    return [nearest_in(point, rect) for point in kept]


def arc_within(centre: Point, radius: float, rect: Rect) -> list[Point]:
    """Enough of a circle to hold all of it that crosses a rectangle."""
    nearest = math.dist(centre, nearest_in(centre, rect))
    if not nearest < radius < max(math.dist(centre, corner) for corner in corners(rect)):
        return []
    middle = between(rect[:2], rect[2:], 0.5)
    reach, away = math.dist(middle, rect[:2]), math.dist(centre, middle)
    half = math.degrees(math.asin(reach / away)) if away > reach else 180
    start = bearing_of(centre, middle) - half if away > reach else 0
    steps = max(24, min(240, int(math.radians(half) * radius / 12)))
    return [towards(centre, start + 2 * half * step / steps, radius) for step in range(steps + 1)]


def dashes(segments: Sequence[tuple[Point, Point]], on: float, off: float) -> Iterator[tuple[Point, Point]]:
    along = 0.0  # where the present dash began, measured from the start of the present segment
    for start, end in segments:
        (x, y), length = start, math.dist(start, end)
        across, down = end[0] - x, end[1] - y
        while along < length:
            if along + on > 0 and length:
                first, last = along / length if along > 0 else 0, min((along + on) / length, 1)
                yield (x + across * first, y + down * first), (x + across * last, y + down * last)
            if along + on > length:
                break
            along += on + off
        along -= length
