"""Plane geometry: x is east, y is north, and bearings are degrees clockwise from north."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import repeat
from typing import Any, Generic, NamedTuple, TypeVar

Point = tuple[float, float]
Box = tuple[float, float, float, float]  # west, south, east, north
_T = TypeVar("_T")

# To multiply by these is just what `math.radians` and `math.degrees` do, without the call.
RADIANS, DEGREES = math.pi / 180, 180 / math.pi
_NO_GRID = 1e9  # a cell that is larger than any sea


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


def touching_boxes(boxes: Mapping[str, Box]) -> list[tuple[str, str]]:
    """The pairs of names whose boxes meet, sorted. It sweeps the fleet's length, so few pairs are compared."""
    if len(boxes) < 2:
        return []
    wests, souths, easts, norths = zip(*boxes.values(), strict=True)
    wide = max(wests) - min(wests) > max(souths) - min(souths)
    sides = (wests, easts, souths, norths) if wide else (souths, norths, wests, easts)
    swept, pairs = sorted(zip(*sides, boxes, strict=True)), []
    starts = [box[0] for box in swept]
    for after, (_, end, low, high, name) in enumerate(swept, 1):
        for _, _, other_low, other_high, other in swept[after : bisect_right(starts, end)]:
            if other_low <= high and low <= other_high:
                pairs.append((name, other) if name < other else (other, name))
    return sorted(pairs)


class Sweep(Generic[_T]):
    """Things at fixed places, sorted along the fleet's length, to find those near a short line."""

    def __init__(self, things: Sequence[tuple[Point, _T]]) -> None:
        xs, ys = [x for (x, _), _ in things], [y for (_, y), _ in things]
        self._axis = 0 if things and max(xs) - min(xs) > max(ys) - min(ys) else 1
        ordered = sorted(things, key=lambda thing: thing[0][self._axis])
        self._keys = [at[self._axis] for at, _ in ordered]
        self._things = [(at[1 - self._axis], thing) for at, thing in ordered]

    def about(self, start: Point, end: Point, reach: float) -> list[_T]:
        """Find those in the box that holds all the water within `reach` of a line."""
        axis, keys = self._axis, self._keys
        first, last, low, high = start[axis], end[axis], start[1 - axis], end[1 - axis]
        first, last = (first - reach, last + reach) if first < last else (last - reach, first + reach)
        low, high = (low - reach, high + reach) if low < high else (high - reach, low + reach)
        abreast = self._things[bisect_left(keys, first) : bisect_right(keys, last)]
        return [thing for across, thing in abreast if low <= across <= high]


def _cells(box: Box, cell: float) -> Iterator[tuple[int, int]]:
    for column in range(int(box[0] // cell), int(box[2] // cell) + 1):
        for row in range(int(box[1] // cell), int(box[3] // cell) + 1):
            yield column, row


class Neighbours:
    """An index of named places, to find those nearest to a point. Ties go by name (C2).

    With a `cell` size, only the nearby cells of a grid are searched. `measure` gives the distance.
    """

    def __init__(
        self,
        places: Mapping[str, Point],
        cell: float = _NO_GRID,
        measure: Callable[[Any, Any], float] = math.dist,
    ) -> None:
        self.places, self.names, self._cell, self._measure = places, sorted(places), cell, measure
        self._points = [places[name] for name in self.names]

    @cached_property
    def _cells(self) -> dict[tuple[int, int], list[str]]:
        cells: dict[tuple[int, int], list[str]] = {}
        for name, (x, y) in self.places.items():
            cells.setdefault((int(x // self._cell), int(y // self._cell)), []).append(name)
        return cells

    def within(self, point: Point, reach: float) -> list[str]:
        """Find the names no farther off than `reach`, nearest first."""
        x, y = point
        square = _cells((x - reach, y - reach, x + reach, y + reach), self._cell)
        names = (name for key in square for name in self._cells.get(key, ()))
        found = sorted([(self._measure(self.places[name], point), name) for name in names])
        return [name for far, name in found if far <= reach]

    def nearest(self, point: Point, most: int = 1) -> list[str]:
        """Find up to `most` names, nearest first."""
        reach = self._cell
        # With few cells in use, it is quicker to measure to every place.
        while reach < _NO_GRID and (2 * reach / self._cell) ** 2 < len(self._cells):
            if len(found := self.within(point, reach)) >= most:
                return found[:most]
            reach *= 2
        far = list(map(self._measure, self._points, repeat(point)))
        if most == 1 and far:
            return [self.names[far.index(min(far))]]
        return [self.names[index] for index in sorted(range(len(far)), key=far.__getitem__)[:most]]
