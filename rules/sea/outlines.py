"""Making the rings of a coast from a scenario's outlines or squares, and thinning them."""

from collections.abc import Collection, Iterator, Sequence
from heapq import heappop, heappush
from itertools import pairwise
from math import dist

from rules.sea.coast import Coast, Ground, Ring, between
from rules.sea.geometry import Point, nearest_on_segment, stable_round

_CORNERS = ((0, 0), (1, 0), (1, 1), (0, 1))  # anticlockwise


def turn_at(before: Point, corner: Point, after: Point) -> float:
    """Measure how an outline bends at a corner: to the left is positive."""
    return (corner[0] - before[0]) * (after[1] - corner[1]) - (corner[1] - before[1]) * (after[0] - corner[0])


def corners(ring: Sequence[Point]) -> Iterator[tuple[Point, Point, Point]]:
    """Give each point of a ring between its neighbours."""
    return zip((ring[-1], *ring), ring, (*ring[1:], ring[0]), strict=False)


def area_of(ring: Sequence[Point]) -> float:
    """Measure what a ring encloses, which is negative if it runs clockwise."""
    return sum(a[0] * b[1] - a[1] * b[0] for a, b in pairwise((*ring, ring[0]))) / 2


def ring_of(outline: Sequence[Point]) -> Ring:
    """Close an outline that was drawn either way round, leaving out any point that repeats the last."""
    ring = tuple(point for before, point, _ in corners(outline) if point != before) or (outline[0],)
    return ring if area_of(ring) > 0 else ring[::-1]


def tangles(ring: Ring) -> Iterator[tuple[int, Point]]:
    """Find each edge at which a ring crosses itself or passes twice: the number of its first point, and where."""
    coast, seen = Coast([Ground("", None, (ring,))]), set()
    for number, (start, end) in enumerate(pairwise((*ring, ring[0]))):
        share = next((share for share, _, _ in coast.crossings(start, end) if 0 < share < 1), 0)
        if share or start in seen:
            yield number, between(start, end, share)
        seen.add(start)


def rings_round(squares: Collection[tuple[int, int]]) -> tuple[Ring, ...]:
    """Outline some squares, given by their centres, with the corners cut off.

    A diagonal step can thus pass one square's corner, but not between two squares that touch at theirs.
    """
    onward: dict[Point, Point] = {}
    for x, y in sorted({(x - east, y - north) for x, y in squares for east, north in _CORNERS}):
        block = [(x + east, y + north) for east, north in _CORNERS]
        shores = [
            (((a[0] + b[0]) / 2, (a[1] + b[1]) / 2), a in squares)
            for a, b in pairwise((*block, block[0]))
            if (a in squares) != (b in squares)
        ]
        onward |= {start: end for (start, leaves), (end, _) in pairwise(shores + shores[:1]) if leaves}
    rings = []
    while onward:
        ring = [next(iter(onward))]
        while (point := onward.pop(ring[-1])) != ring[0]:
            ring.append(point)
        rings.append(tuple(corner[1] for corner in corners(ring) if turn_at(*corner)))
    return tuple(rings)


def thinned(rings: Sequence[Ring], tolerance: float, most: int) -> list[Ring]:
    """Keep the points that matter most, until the rest lie within `tolerance` or `most` are kept.

    This is Douglas and Peucker's method. Each ring keeps at least three points.
    """
    kept: list[set[int]] = [{0} for _ in rings]
    waiting: list[tuple[bool, float, int, int, int, int]] = []

    def consider(number: int, first: int, last: int) -> None:
        ring = rings[number]
        ends = ring[first], ring[last % len(ring)]
        offs = [(dist(ring[n], nearest_on_segment(ring[n], *ends)), n) for n in range(first + 1, last)]
        if offs:
            off, farthest = max((stable_round(off), n) for off, n in offs)
            heappush(waiting, (len(kept[number]) >= 3, -off, number, first, farthest, last))

    for number, ring in enumerate(rings):
        consider(number, 0, len(ring))
    count = len(rings)
    while waiting and (not waiting[0][0] or (-waiting[0][1] > tolerance and count < most)):
        _, _, number, first, farthest, last = heappop(waiting)
        kept[number].add(farthest)
        count += 1
        consider(number, first, farthest)
        consider(number, farthest, last)
    return [tuple(ring[n] for n in sorted(numbers)) for ring, numbers in zip(rings, kept, strict=True)]
