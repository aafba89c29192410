"""Finding the ships near a place, without measuring to every ship of a large fleet."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Mapping
from typing import Any

from rules.sea.geometry import Box, Point


class Neighbours:
    """Named places, sorted along the fleet's length. Ties in distance go by name (C2)."""

    def __init__(self, places: Mapping[str, Point], measure: Callable[[Any, Any], float] = math.dist) -> None:
        """`measure` gives the distance between two places. It is never less than their gap on either axis."""
        self.places, self.names, self.measure = places, sorted(places), measure
        xs, ys = ([place[axis] for place in places.values()] for axis in (0, 1))
        self._axis = 0 if places and max(xs) - min(xs) > max(ys) - min(ys) else 1
        self._along = sorted(places, key=lambda name: places[name][self._axis])
        self._keys = [places[name][self._axis] for name in self._along]

    def inside(self, box: Box) -> list[str]:
        """Find the names in a box, in no particular order."""
        along, across = self._axis, 1 - self._axis
        abreast = self._along[bisect_left(self._keys, box[along]) : bisect_right(self._keys, box[along + 2])]
        return [name for name in abreast if box[across] <= self.places[name][across] <= box[across + 2]]

    def within(self, point: Point, reach: float) -> list[str]:
        """Find the names no farther off than `reach`, nearest first."""
        (x, y), margin = point, reach + 1  # so that rounding cannot lose a place at exactly that distance
        near = self.inside((x - margin, y - margin, x + margin, y + margin))
        found = sorted((self.measure(self.places[name], point), name) for name in near)
        return [name for far, name in found if far <= reach]

    def nearest(self, point: Point, most: int = 1) -> list[str]:
        """Find up to `most` names, nearest first."""
        at = bisect_left(self._keys, point[self._axis])
        abreast = self._along[max(at - most, 0) : at + most]
        # The nearest are no farther off than the ships abreast of the point.
        ranges = sorted(self.measure(self.places[name], point) for name in abreast)[:most]
        return self.within(point, ranges[-1])[:most] if ranges else []


def touching_boxes(boxes: Mapping[str, Box]) -> list[tuple[str, str]]:
    """Find the pairs of names whose boxes meet, sorted."""
    corners = Neighbours({name: box[:2] for name, box in boxes.items()})
    width = max((east - west for west, _, east, _ in boxes.values()), default=0) + 1
    height = max((north - south for _, south, _, north in boxes.values()), default=0) + 1
    return sorted(
        (name, other)
        for name, (west, south, east, north) in boxes.items()
        for other in corners.inside((west - width, south - height, east, north))
        if name < other and boxes[other][2] >= west and boxes[other][3] >= south
    )
