"""Plane geometry: x is east, y is north, and bearings are degrees clockwise from north."""

import math
from typing import NamedTuple

Point = tuple[float, float]
Box = tuple[float, float, float, float]  # west, south, east, north


def direction(bearing: float) -> Point:
    """One yard on a bearing, as its parts east and north."""
    angle = math.radians(bearing)
    return math.sin(angle), math.cos(angle)


def advance(start: Point, bearing: float, length: float) -> Point:
    east, north = direction(bearing)
    return start[0] + length * east, start[1] + length * north


def offset(start: Point, bearing: float, point: Point) -> Point:
    """How far a point lies along a line, and how far to its right."""
    east, north = direction(bearing)
    x, y = point[0] - start[0], point[1] - start[1]
    return x * east + y * north, x * north - y * east


def bearing_to(start: Point, end: Point) -> float:
    return stable_round(math.degrees(math.atan2(end[0] - start[0], end[1] - start[1]))) % 360


def stable_round(value: float) -> float:
    """Drop the last bits, where one machine's `sin` differs from another's, before comparing or rounding."""
    return round(value, 6)


def whole(value: float) -> int:
    """The nearest integer, the same on every machine."""
    return math.floor(value + 0.5000001)


def nearest_on_segment(point: Point, start: Point, end: Point) -> Point:
    dx, dy = end[0] - start[0], end[1] - start[1]
    square = dx * dx + dy * dy
    along = ((point[0] - start[0]) * dx + (point[1] - start[1]) * dy) / square if square else 0.0
    along = min(max(along, 0.0), 1.0)
    return start[0] + along * dx, start[1] + along * dy


def _side(start: Point, end: Point, point: Point) -> float:
    return (end[0] - start[0]) * (point[1] - start[1]) - (end[1] - start[1]) * (point[0] - start[0])


def nearest_between(a: Point, b: Point, c: Point, d: Point) -> tuple[Point, Point]:
    """The closest points of the segments ab and cd, which are one point where they cross."""
    side_a, side_b = _side(c, d, a), _side(c, d, b)
    if side_a * side_b < -1e-9 and _side(a, b, c) * _side(a, b, d) < -1e-9:
        along = side_a / (side_a - side_b)
        crossing = a[0] + along * (b[0] - a[0]), a[1] + along * (b[1] - a[1])
        return crossing, crossing
    pairs = (
        (a, nearest_on_segment(a, c, d)),
        (b, nearest_on_segment(b, c, d)),
        (nearest_on_segment(c, a, b), c),
        (nearest_on_segment(d, a, b), d),
    )
    return min(pairs, key=lambda pair: stable_round(math.dist(*pair)))


class Outline(NamedTuple):
    """A hull on the water: every point within half her beam of the keel."""

    stern: Point
    bow: Point
    radius: float

    def range_from(self, point: Point) -> float:
        """To her nearest point; zero or less on board."""
        return stable_round(math.dist(point, nearest_on_segment(point, self.stern, self.bow)) - self.radius)

    def clearance(self, start: Point, end: Point) -> float:
        """How far a line passes from her; negative where it passes through."""
        return stable_round(math.dist(*nearest_between(self.stern, self.bow, start, end)) - self.radius)

    def gap(self, other: "Outline") -> float:
        """The water between two hulls; negative where they overlap."""
        return stable_round(self.clearance(other.stern, other.bow) - other.radius)


def outline(centre: Point, heading: float, length: float, beam: float) -> Outline:
    bow = advance(centre, heading, max(length - beam, 0) / 2)
    return Outline((2 * centre[0] - bow[0], 2 * centre[1] - bow[1]), bow, beam / 2)
