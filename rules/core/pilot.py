"""Choosing the move that best serves an order of intent on open water (C8). It looks only one move ahead."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise
from math import cos, dist, radians
from typing import NamedTuple, Protocol, TypeVar

from rules.orders.intent import Intent
from rules.sea.coast import between
from rules.sea.collisions import Pose, Size, sail_together, swept_box
from rules.sea.compass import POINT
from rules.sea.edge import Sea
from rules.sea.geometry import Point, advance, bearing_to, stable_round
from rules.sea.water import OPEN_WATER, Helming, Water

_KeyT = TypeVar("_KeyT")

_CARRY = 0.5  # of her next move is counted too, since her heading commits her to it
_BROADSIDE = 0.25  # of a move: what she will give in distance to have an enemy abeam
_BOW = 0.5  # of a move: what she will give in distance to rake from astern and not from ahead
_NEAR = 1.5  # moves from her station
_BERTH = 1.3  # times the size of a hull
_MARKS_AHEAD = 3  # of her way round, the most that one move is taken to pass
_WEARING = 4  # yards of fault for each degree that she falls off, with her way to windward
_SHOALING = 4  # yards of fault for each by which holding on would take her off the sea


class Leg(NamedTuple):
    """Where a move leaves a ship, and where holding on would take her by the end of the next."""

    end: Pose
    onward: Point
    handicap: float = 0  # yards of fault that the game adds

    @property
    def carried(self) -> Point:
        return between(self.end[:2], self.onward, _CARRY)


class Passing(NamedTuple):
    """A ship's move as the side expects it."""

    path: Sequence[Pose]
    leg: Leg
    wake: Sequence[Point] = ()  # before this move, the latest last


class Goal(Protocol):
    ship: str
    near: bool  # whether it may pay to go slowly
    start: Point
    bound_for: Point | None  # what she must go round any land to reach

    def fault(self, leg: Leg) -> float:
        """Measure how far a move falls short of her intent, in yards."""


class ForPlace:
    """The goal of a ship that is bound for a place."""

    def __init__(
        self, ship: str, start: Point, place: Point, pace: float, wind: float = 0, closest: float = 0
    ) -> None:
        """`closest` is how near she can lie to the `wind`, in degrees."""
        self.ship, self._place, self._helming = ship, place, Helming(0, wind, closest)
        self.start = start
        self.bound_for: Point | None = place
        self.near = dist(start, place) < _NEAR * pace

    def fault(self, leg: Leg) -> float:
        return sum(self._helming.to_sail(at, self._place) for at in (leg.end[:2], leg.carried))


class Roundabout:
    """The goal of a ship that has land or a shoal to go round first, or to beat past."""

    def __init__(self, water: Water, route: Sequence[Point], helming: Helming) -> None:
        self._water, self._helming = water, helming
        legs = [helming.to_sail(start, end) for start, end in pairwise(route)]
        self._marks = [(mark, sum(legs[number:])) for number, mark in enumerate(route[:_MARKS_AHEAD])]

    def fault(self, leg: Leg) -> float:
        end = leg.end[:2]
        ahead = (one for one in self._marks[:0:-1] if self._water.is_clear(end, one[0]))
        mark, rest = next(ahead, self._marks[0])
        helming = self._helming
        # To bear away from a shore costs her the whole circle of wearing, so she had better tack.
        beats = helming.off_wind(bearing_to(end, mark)) < POINT and helming.closest
        wearing = _WEARING * helming.off_wind(leg.end.heading) if beats else 0
        return wearing + sum(helming.to_sail(at, mark) + rest for at in (end, leg.carried))


class ByShip:
    """The goal of a ship that steers by another."""

    def __init__(
        self, intent: Intent, mark: Passing, yards: float, start: Point, pace: float, *, hostile: bool
    ) -> None:
        """`yards` is the distance to hold between their centres, or along the wake. `pace` is her usual move."""
        self.ship, self._purpose, self._yards = intent.ship, intent.purpose, yards
        self.near = abs(dist(start, mark.leg.end[:2]) - yards) < _NEAR * pace
        self._broadside = _BROADSIDE * pace if hostile and self.near else 0
        self._now, self._later = mark.leg.end[:2], mark.leg.carried
        self._her_heading, self._bow = mark.leg.end.heading, _BOW * pace
        opening = intent.purpose == "run" or (intent.purpose == "keep" and dist(start, self._now) < yards)
        self.start, self.bound_for = start, None if opening else self._now
        if intent.purpose == "follow":
            track = [*mark.wake, *(pose[:2] for pose in mark.path)]
            self._now, self._later = _astern(track, mark, yards), _astern([*track, self._later], mark, yards)

    def fault(self, leg: Leg) -> float:
        now, later = dist(leg.end[:2], self._now), dist(leg.carried, self._later)
        if self._purpose == "follow":
            return now + later
        if self._purpose == "run":
            return -now - later
        off_beam = abs(cos(radians(bearing_to(leg.end[:2], self._now) - leg.end.heading)))
        if self._purpose == "rake":
            astern, ahead = (self._off_station(leg, way * self._yards) for way in (-1, 1))
            return min(astern, ahead + self._bow) + self._broadside * off_beam
        return abs(now - self._yards) + abs(later - self._yards) + self._broadside * off_beam

    def _off_station(self, leg: Leg, yards_ahead: float) -> float:
        now, later = (advance(at, self._her_heading, yards_ahead) for at in (self._now, self._later))
        return dist(leg.end[:2], now) + dist(leg.carried, later)


def _astern(track: Sequence[Point], leader: Passing, yards: float) -> Point:
    """The place so far back along a track. Where the track is too short, it is drawn out straight."""
    for later, earlier in pairwise(reversed(track)):
        if (length := dist(later, earlier)) >= yards:
            return between(later, earlier, yards / length)
        yards -= length
    return advance(track[0], leader.path[0].heading, -yards)


class Waters:
    """The sea's edge, the land, and the hulls that a side expects to be in the way."""

    def __init__(
        self,
        sea: Sea | None,
        sizes: Mapping[str, Size],
        exits: Callable[[str], str] = lambda _: "",
        water_for: Callable[[str], Water] = lambda _: OPEN_WATER,
        helming: Callable[[str], Helming] = lambda _: Helming(45),
    ) -> None:
        self._water_for, self._helming = water_for, helming
        self._aims: dict[str, Goal | Roundabout] = {}
        self._seas = {name: sea and sea.open_to(exits(name)) for name in sizes}
        self._sizes = sizes
        self.ships: dict[str, Passing] = {}
        self._boxes: dict[str, tuple[float, float, float, float]] = {}

    def expect(self, name: str, passing: Passing) -> None:
        self.ships[name] = passing
        self._boxes[name] = swept_box(passing.path, self._sizes[name].length * _BERTH / 2)

    def ranked(self, legs: Mapping[_KeyT, Leg], goal: Goal) -> list[_KeyT]:
        """The best moves first, and those that leave the sea last. Of equals, the first given."""
        aim = self._aim(goal)

        def fault(key: _KeyT) -> tuple[bool, float]:
            leg, sea = legs[key], self._seas[goal.ship]
            shoaling = _SHOALING * max(0, -sea.room(leg.onward)) if sea else 0
            return bool(sea and sea.room(leg.end[:2]) < 0), stable_round(
                aim.fault(leg) + shoaling + leg.handicap
            )

        return sorted(legs, key=fault)

    def _aim(self, goal: Goal) -> Goal | Roundabout:
        water = self._water_for(goal.ship)
        if not (water and goal.bound_for):
            return goal
        if goal.ship not in self._aims:
            helming = self._helming(goal.ship)
            route = water.route(goal.start, goal.bound_for, helming) or ()
            beats = helming.off_wind(bearing_to(goal.start, goal.bound_for)) < 0
            working = route[1:] or (route and beats and not goal.near)
            self._aims[goal.ship] = Roundabout(water, route, helming) if working else goal
        return self._aims[goal.ship]

    def choose(
        self,
        name: str,
        ranked: Sequence[_KeyT],
        legs: Mapping[_KeyT, Leg],
        path_of: Callable[[_KeyT], Sequence[Pose]],
        but: Iterable[str] = (),
    ) -> _KeyT:
        """Take the first move that is clear, with room to go on. She would rather foul a ship than the ground."""
        water, rooms = self._water_for(name), {}
        for key in ranked:
            path, (end, onward, _) = path_of(key), legs[key]
            rooms[key] = 1.0
            if water.strike(path):
                rooms[key] = -1
            elif water:
                rooms[key] = water.sea_room(end, dist(end[:2], onward), self._helming(name))
            if rooms[key] == 1 and self.is_clear(name, path, but):
                return key
        return max(ranked, key=rooms.__getitem__)

    def is_clear(self, name: str, path: Sequence[Pose], but: Iterable[str] = ()) -> bool:
        """Tell whether a path stays on the sea, and gives a berth to every hull but these."""
        if (sea := self._seas[name]) and sea.room(path[-1][:2]) < 0:
            return False
        west, south, east, north = swept_box(path, self._sizes[name].length * _BERTH / 2)
        ignored = {name, *but}
        for other, box in self._boxes.items():
            if (
                box[0] <= east
                and west <= box[2]
                and box[1] <= north
                and south <= box[3]
                and other not in ignored
            ):
                sizes = {one: Size(*(_BERTH * yards for yards in self._sizes[one])) for one in (name, other)}
                passage = sail_together({name: path, other: self.ships[other].path}, sizes)
                if passage.stopped_by or passage.eased:
                    return False
        return True
