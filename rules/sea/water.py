"""The water that is deep enough for one ship: whether she has room to turn in it, and her way round (C12).

The way is found among buoys, which lie a berth off each headland, or in mid-channel where there is less room.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from heapq import heappop, heappush
from itertools import islice, pairwise
from math import cos, dist, inf, radians
from typing import NamedTuple

from rules.sea.coast import Coast, Ground, between
from rules.sea.compass import POINT, swing
from rules.sea.edge import to_edge
from rules.sea.geometry import Box, Point, advance, bearing_to, stable_round
from rules.sea.neighbours import Neighbours
from rules.sea.outlines import corners, thinned

_MOST_CORNERS = 400  # of the outlines by which buoys are laid
_TRIES = 4  # buoys in each eighth of the compass that are tried for one in sight
_MOVES_AHEAD = 3
_NARROWS = 6  # berths that she will sail round, rather than beat past a buoy in a narrow channel
_SHY = 0.05  # of a berth
_SHARP = 100  # degrees


class Helming(NamedTuple):
    """How a ship comes round, in degrees."""

    turn: float  # in one move
    wind: float = 0
    closest: float = 0  # that she can lie to the wind; 0 under steam

    def off_wind(self, heading: float) -> float:
        """Measure how far a heading is below the closest that she can lie. It is negative if she must beat."""
        return stable_round(abs(swing(self.wind, heading)) - self.closest)

    def to_sail(self, start: Point, end: Point) -> float:
        """Measure the way there, which to windward is the length of her tacks."""
        upwind = cos(radians(bearing_to(start, end) - self.wind))
        return dist(start, end) * max(1, upwind / cos(radians(self.closest)))


STEAMING = Helming(0)  # for a way round that takes no account of the wind
_Way = dict[Point, tuple[float, Point | None]]  # each buoy's distance from one, and the next on the way to it


class Water(Coast):
    """The grounds that would stop one ship, on a sea with this edge."""

    def __init__(self, grounds: Iterable[Ground] = (), berth: float = 1, edge: Box | None = None) -> None:
        super().__init__(grounds)
        self.berth, self.edge = berth, edge

    def is_safe(self, path: Sequence[Sequence[float]], yards: float, helming: Helming) -> bool:
        """Tell whether a path of poses keeps her afloat, with room to go on at so many yards a move."""
        return not self or (not self.strike(path) and self.sea_room(path[-1], yards, helming) == 1)

    def sea_room(self, pose: Sequence[float], yards: float, helming: Helming) -> float:
        """Give the share of the next three moves for which the best steady helm, or a tack, keeps her afloat."""
        here = pose[0], pose[1]
        if not self or self.is_clear(here, advance(here, pose[2], _MOVES_AHEAD * yards)):
            return 1
        off_wind, best = swing(helming.wind, pose[2]), 0.0
        if helming.closest and abs(off_wind) < helming.closest + POINT / 2:
            tacks = advance(here, pose[2], yards), advance(here, helming.wind - off_wind, 2 * yards)
            if all(self.is_clear(here, end) for end in tacks):
                return 1
        for share in (1, -1, 0.5, -0.5, 0):
            track = _track(pose, yards, share * helming.turn, helming)
            legs = (n for n, leg in enumerate(pairwise(track)) if not self.is_clear(*leg))
            if (afloat := next(legs, None)) is None:
                return 1
            best = max(best, afloat / len(track))
        return best

    def route(self, start: Point, goal: Point, helming: Helming = STEAMING) -> list[Point] | None:
        """List the places to steer for in turn, the goal last, or give None if there is no way.

        For a goal that is on the ground, the way ends in the water nearest to it.
        """
        if not self or self.is_clear(start, goal):
            return [goal]
        if self.ground_at(goal):
            goal = self.offing(goal)
        if self.is_clear(start, goal):
            return [goal]
        last = [
            (self._way_to(buoy, helming._replace(turn=0)), helming.to_sail(buoy, goal))
            for buoy in self._in_sight(goal, 2)
        ]
        ways = [
            (stable_round(helming.to_sail(start, first) + way[first][0] + rest), first, number)
            for first in self._in_sight(start, 2)
            for number, (way, rest) in enumerate(last)
            if first in way
        ]
        if not ways:
            return None
        _, buoy, number = min(ways)
        places = [buoy]
        while onward := last[number][0][places[-1]][1]:
            places.append(onward)
        return list(self._straightened(start, [*places, goal]))

    def lead(self, start: Point, goal: Point, helming: Helming = STEAMING) -> Point:
        """Give a place to steer for in place of the goal: along the way round, and as far off as that is long."""
        route = self.route(start, goal, helming)
        if not route or len(route) == 1:
            return route[0] if route else goal
        length = sum(dist(*leg) for leg in pairwise((start, *route)))
        return advance(start, bearing_to(start, route[0]), length)

    def offing(self, place: Point) -> Point:
        """Find open water near a place that is on the ground."""
        shores = (danger.at for danger in islice(self.dangers(place), 3))
        off = (advance(at, bearing_to(place, at), self.berth / 2) for at in shores)
        afloat = (one for one in off if self._on_sea(one) and not self.ground_at(one))
        return next(afloat, None) or next(iter(self._nearest_buoys(place, 1)), place)

    def _straightened(self, start: Point, places: list[Point]) -> Iterator[Point]:
        """Leave out each buoy that can be passed by with room to spare."""
        for place, onward in pairwise(places):
            near = dist(start, place) < self.berth / 2
            if not (self.is_clear(start, onward) and (near or self._has_berth(start, onward))):
                yield (start := place)
        yield places[-1]

    def _has_berth(self, start: Point, end: Point) -> bool:
        course, inset = bearing_to(start, end), min(0.5, self.berth / (dist(start, end) or 1))
        ends = between(start, end, inset), between(end, start, inset)
        sides = ([advance(at, course + hand, self.berth / 3) for at in ends] for hand in (90, -90))
        return not any(any(self.crossings(*side)) for side in sides)

    def _on_sea(self, place: Point) -> bool:
        return not self.edge or all(to_edge(self.edge, place, side) > _SHY * self.berth for side in "NESW")

    @cached_property
    def _buoys(self) -> dict[str, Point]:
        rings = [ring for ground in self.grounds for ring in ground.rings]
        laid: dict[tuple[int, int], Point] = {}
        for ring in thinned(rings, self.berth / 4, _MOST_CORNERS):
            for corner in corners(ring):
                for x, y in self._buoys_off(*corner):
                    if self._on_sea((x, y)) and not self.ground_at((x, y)):
                        laid.setdefault((int(2 * x // self.berth), int(2 * y // self.berth)), (x, y))
        return {str(number): buoy for number, buoy in enumerate(laid.values())}

    def _buoys_off(self, before: Point, corner: Point, after: Point) -> Iterator[Point]:
        """Lay a buoy off a headland, and one to each side if it is sharp or the channel there is narrow."""
        course = bearing_to(before, corner)
        bend = (course - bearing_to(corner, after)) % 360
        for share in (0.5, -0.1, 1.1) if 0 < bend <= 180 else ():
            start, far = (advance(corner, course + 90 - bend * share, n * self.berth) for n in (_SHY, 2))
            end = strike.at if (strike := self.strike((start, far))) else far
            if self.edge:
                west, south, east, north = self.edge
                end = min(east, max(west, end[0])), min(north, max(south, end[1]))
            if share == 0.5 or bend > _SHARP or end != far:
                x, y = between(corner, end, 0.5)
                yield stable_round(x), stable_round(y)

    @cached_property
    def _index(self) -> Neighbours:
        return Neighbours(self._buoys, lambda a, b: stable_round(dist(a, b)))

    def _nearest_buoys(self, place: Point, most: int) -> list[Point]:
        return [self._buoys[name] for name in self._index.nearest(place, most)]

    def _in_sight(self, place: Point, tries: int) -> list[Point]:
        """Find the nearest buoy that can be reached in each eighth of the compass, or failing that any."""
        (x, y), buoys = place, sorted(self._buoys.values(), key=lambda buoy: _squared(place, buoy))
        eighths: dict[tuple[bool, bool, bool], list[Point]] = {}
        for buoy in buoys:
            if buoy != place:
                east, north = buoy[0] - x, buoy[1] - y
                eighths.setdefault((east > 0, north > 0, abs(east) > abs(north)), []).append(buoy)

        def first(some: list[Point]) -> Iterator[Point]:
            return islice((one for one in some if one != place and self.is_clear(place, one)), 1)

        return [buoy for some in eighths.values() for buoy in first(some[:tries])] or list(first(buoys))

    @cached_property
    def _channels(self) -> dict[Point, set[Point]]:
        channels: dict[Point, set[Point]] = {buoy: set() for buoy in self._buoys.values()}
        for buoy in channels:
            for other in self._in_sight(buoy, _TRIES):
                channels[buoy].add(other)
                channels[other].add(buoy)
        return channels

    @cached_property
    def _ways(self) -> dict[tuple[Point, Helming], _Way]:
        return {}

    @cached_property
    def _narrows(self) -> set[Point]:
        return {buoy for buoy in self._buoys.values() if self.room(buoy, self.berth) < 0.7 * self.berth}

    def _passage(self, start: Point, end: Point, helming: Helming) -> float:
        length = stable_round(helming.to_sail(start, end))
        beats = helming.off_wind(bearing_to(start, end)) < 0
        return length + (_NARROWS * self.berth if beats and not self._narrows.isdisjoint((start, end)) else 0)

    def _way_to(self, goal: Point, helming: Helming) -> _Way:
        if (goal, helming) not in self._ways:
            way: _Way = {}
            waiting: list[tuple[float, Point, Point | None]] = [(0, goal, None)]
            while waiting:
                far, buoy, onward = heappop(waiting)
                if buoy not in way:
                    way[buoy] = far, onward
                    for other in self._channels[buoy]:
                        if other not in way:
                            heappush(waiting, (far + self._passage(other, buoy, helming), other, buoy))
            self._ways[goal, helming] = way
        return self._ways[goal, helming]


def _squared(a: Point, b: Point) -> float:
    return (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1])


def _track(pose: Sequence[float], yards: float, turn: float, helming: Helming) -> list[Point]:
    """Follow a ship that turns half way through each move, and comes no nearer to the wind than she can lie."""
    track, heading = [(pose[0], pose[1])], pose[2]
    for move in range(_MOVES_AHEAD + 1):
        track.append(advance(track[-1], heading, yards if 0 < move < _MOVES_AHEAD else yards / 2))
        hand = 1 if turn > 0 else -1
        free = max(0, hand * (helming.wind - heading) % 360 - helming.closest) if helming.closest else inf
        heading += hand * min(abs(turn), free)
    return track


OPEN_WATER = Water()


class Seaboard(Coast):
    """All of a scenario's land and shoals."""

    def __init__(self, grounds: Iterable[Ground], berth: float, edge: Box | None) -> None:
        super().__init__(grounds)
        self._berth, self._edge = berth, edge
        self._depths = sorted(ground.depth for ground in self.grounds if ground.depth is not None)
        self._waters: dict[int, Water] = {}
        self.land = self.water(0)  # which stops shot and sight

    def water(self, draught: float) -> Water:
        """Give the water of a ship that draws so many feet."""
        shoals = bisect_left(self._depths, draught)
        if shoals not in self._waters:
            dangers = (ground for ground in self.grounds if ground.stops(draught))
            self._waters[shoals] = Water(dangers, self._berth, self._edge)
        return self._waters[shoals]


@lru_cache(maxsize=16)  # a game is read afresh for each order, and laying its buoys takes a tenth of a second
def seaboard_of(grounds: tuple[Ground, ...], berth: float, edge: Box | None) -> Seaboard:
    return Seaboard(grounds, berth, edge)
