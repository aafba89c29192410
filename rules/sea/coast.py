"""Land and shoals, and what a line across the water meets (C12). A ship is taken to be at her centre.

Places are as a scene has them. Each is rounded to a whole number of grains before it is compared, so that
every machine finds the same crossings.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from heapq import heappop, heappush
from itertools import pairwise
from math import ceil, floor, inf, sqrt
from operator import attrgetter, itemgetter
from typing import NamedTuple

from rules.sea.geometry import Point, nearest_on_segment, stable_round, whole

Ring = tuple[Point, ...]  # a closed outline, with the ground on its left hand

_GRAINS = 64  # in a yard, or a square
_LEAF = 6  # edges
_INWARDS = itemgetter(1)  # of a crossing


class Ground(NamedTuple):
    """One piece of land, or one shoal."""

    name: str  # "" if it has none
    depth: float | None  # feet; None for land
    rings: tuple[Ring, ...]

    @property
    def told(self) -> str:
        return self.name or ("the shore" if self.depth is None else "a shoal")

    def stops(self, draught: float) -> bool:
        return self.depth is None or self.depth < draught


class Strike(NamedTuple):
    """Where a path first meets the ground."""

    ground: Ground
    at: Point
    leg: int  # it lies between this place of the path and the next


class Danger(NamedTuple):
    ground: Ground
    at: Point  # its nearest point
    distance: float


_Edge = tuple[int, int, int, int, int]  # its two ends in grains, and the number of its ground


class _Node(NamedTuple):
    """A box round some edges. It holds either them or two smaller boxes."""

    west: int
    south: int
    east: int
    north: int
    edges: Sequence[_Edge]
    halves: Sequence["_Node"]


def _grains(point: Point) -> tuple[int, int]:
    return floor(point[0] * _GRAINS + 0.5000001), floor(point[1] * _GRAINS + 0.5000001)


def _leaves(ring: Ring, number: int) -> Iterator[_Node]:
    points = [_grains(point) for point in (*ring, ring[0])]
    for first in range(0, len(ring), _LEAF):
        stretch = points[first : first + _LEAF + 1]
        xs, ys = zip(*stretch, strict=True)
        yield _Node(min(xs), min(ys), max(xs), max(ys), [(*a, *b, number) for a, b in pairwise(stretch)], ())


def _boxed(nodes: list[_Node]) -> _Node:
    if len(nodes) == 1:
        return nodes[0]
    wests, souths, easts, norths, _, _ = zip(*nodes, strict=True)
    west, south, east, north, middle = min(wests), min(souths), max(easts), max(norths), len(nodes) // 2
    nodes.sort(key=attrgetter("south" if east - west < north - south else "west"))
    return _Node(west, south, east, north, (), (_boxed(nodes[:middle]), _boxed(nodes[middle:])))


class Coast:
    """Some land and shoals, indexed. It is false if there are none."""

    def __init__(self, grounds: Iterable[Ground] = ()) -> None:
        self.grounds = tuple(grounds)

    def __bool__(self) -> bool:
        return bool(self.grounds)

    @cached_property
    def _roots(self) -> tuple[_Node, ...]:
        rings = ((ring, number) for number, ground in enumerate(self.grounds) for ring in ground.rings)
        leaves = [leaf for ring, number in rings for leaf in _leaves(ring, number)]
        return (_boxed(leaves),) if leaves else ()

    def crossings(self, start: Point, end: Point) -> Iterator[tuple[float, bool, int]]:
        """Find each shore that a line crosses: how far along, whether inwards, and the number of its ground.

        The line is taken to lie a hair to the east and less to the north, so that it never meets a corner.
        """
        (ax, ay), (bx, by) = _grains(start), _grains(end)
        dx, dy = bx - ax, by - ay
        left, right = (ax, bx) if dx > 0 else (bx, ax)
        low, high = (ay, by) if dy > 0 else (by, ay)
        across, tie, wide, tall = dx * ay - dy * ax, dy or -dx, abs(dx), abs(dy)
        waiting = list(self._roots)
        while waiting:
            west, south, east, north, edges, halves = waiting.pop()
            if west > right or east < left or south > high or north < low:
                continue
            off_line = dx * (south + north) - dy * (west + east) - 2 * across
            if abs(off_line) > wide * (north - south) + tall * (east - west):
                continue
            waiting += halves
            for px, py, qx, qy, number in edges:
                if ((dx * py - dy * px - across or tie) > 0) != ((dx * qy - dy * qx - across or tie) > 0):
                    ex, ey = qx - px, qy - py
                    before, after = ex * (ay - py) - ey * (ax - px), ex * (by - py) - ey * (bx - px)
                    if ((before or -ey or ex) > 0) != (inwards := (after or -ey or ex) > 0):
                        yield before / (before - after), inwards, number

    def is_clear(self, start: Point, end: Point) -> bool:
        """Tell whether a line enters no ground. It may leave ground on which it starts."""
        return not any(map(_INWARDS, self.crossings(start, end)))

    def strike(self, path: Sequence[Sequence[float]]) -> Strike | None:
        """Find where a path of places or poses first enters any ground."""
        if not self._roots or (len(path) > 2 and not self.is_near(path)):
            return None
        for leg, (start, end) in enumerate(pairwise((place[0], place[1]) for place in path)):
            if entries := [(share, n) for share, inwards, n in self.crossings(start, end) if inwards]:
                share, number = min(entries)
                return Strike(self.grounds[number], between(start, end, share), leg)
        return None

    def blocks(self, start: Point, end: Point) -> bool:
        """Tell whether ground lies between two places, other than the shore on which either stands."""
        crossings = list(self.crossings(start, end))
        entered = min((share for share, inwards, _ in crossings if inwards), default=inf)
        return any(share > entered for share, inwards, _ in crossings if not inwards)

    def ground_at(self, place: Point) -> Ground | None:
        """Find the ground under a place: land before a shoal, and the shallowest of several."""
        if not self._roots:
            return None
        depths = [0] * len(self.grounds)
        for _, inwards, number in self.crossings(place, (self._roots[0].east / _GRAINS + 1, place[1])):
            depths[number] += -1 if inwards else 1
        under = (ground for ground, depth in zip(self.grounds, depths, strict=True) if depth > 0)
        return min(under, key=_deepness, default=None)

    def squares(self) -> dict[tuple[int, int], Ground]:
        """Find the ground at every whole place that has any, which suits a grid."""
        found: list[list[tuple[int, int]]] = [[] for _ in self.grounds]
        for root in self._roots:
            west, east = root.west // _GRAINS - 1, root.east // _GRAINS + 1
            for y in range(root.south // _GRAINS, root.north // _GRAINS + 1):
                entered = {}
                for share, inwards, number in sorted(self.crossings((west, y), (east, y))):
                    x = ceil(stable_round(west + share * (east - west)))
                    if inwards:
                        entered[number] = x
                    else:
                        found[number] += ((column, y) for column in range(entered[number], x))
        deepest_first = sorted(zip(self.grounds, found, strict=True), key=lambda pair: _deepness(pair[0]))[
            ::-1
        ]
        return {place: ground for ground, places in deepest_first for place in places}

    def is_near(self, places: Sequence[Sequence[float]], margin: float = 0) -> bool:
        """Tell quickly whether a shore may pass through the box round some places."""
        xs, ys = [place[0] for place in places], [place[1] for place in places]
        left, low = _grains((min(xs) - margin, min(ys) - margin))
        right, high = _grains((max(xs) + margin, max(ys) + margin))
        waiting = list(self._roots)
        while waiting:
            west, south, east, north, edges, halves = waiting.pop()
            if west <= right and east >= left and south <= high and north >= low:
                if edges:
                    return True
                waiting += halves
        return False

    def dangers(self, place: Point, within: float = inf) -> Iterator[Danger]:
        """Find the nearest point of each ground, the nearest first."""
        (x, y), found = _grains(place), set()
        waiting: list[tuple[float, int, _Node | Danger]] = [(0, 0, root) for root in self._roots]
        count = 0
        while waiting and waiting[0][0] <= within:
            _, _, item = heappop(waiting)
            if isinstance(item, Danger):
                if id(item.ground) not in found:
                    found.add(id(item.ground))
                    yield item
                continue
            for half in item.halves:
                gap = _apart(max(half.west - x, x - half.east, 0), max(half.south - y, y - half.north, 0))
                heappush(waiting, (gap, count := count + 1, half))
            for px, py, qx, qy, number in item.edges:
                if id(ground := self.grounds[number]) not in found:
                    east, north = nearest_on_segment((x, y), (px, py), (qx, qy))
                    danger = Danger(ground, (east / _GRAINS, north / _GRAINS), _apart(east - x, north - y))
                    heappush(waiting, (danger.distance, count := count + 1, danger))

    def room(self, place: Point, most: float = inf) -> float:
        """Measure the distance to the nearest shore, up to `most`."""
        return next((danger.distance for danger in self.dangers(place, most)), most)

    def last_afloat(self, start: Point, end: Point) -> tuple[int, int]:
        """Find the last whole place on the way from `start` that can be reached in a straight line."""
        strike = self.strike((start, end))
        end = strike.at if strike else end
        steps = whole(max(abs(end[0] - start[0]), abs(end[1] - start[1])))
        for step in range(steps, 0, -1):
            x, y = map(whole, between(start, end, step / steps))
            if self.is_clear(start, (x, y)):
                return x, y
        corners = ((floor(start[0]) + east, floor(start[1]) + north) for east in (0, 1) for north in (0, 1))
        nearest = whole(start[0]), whole(start[1])
        return next((one for one in (nearest, *corners) if self.is_clear(start, one)), nearest)


def _deepness(ground: Ground) -> float:
    return -1 if ground.depth is None else ground.depth


def _apart(east: float, north: float) -> float:
    return sqrt(east * east + north * north) / _GRAINS


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
