"""Where the computer looks for an enemy that it cannot see (C11). It knows only its side's view."""

from collections.abc import Sequence
from math import ceil, cos, dist, exp, radians
from statistics import fmean

from rules.core.knowledge import Report
from rules.core.pursuit import OUTWARD
from rules.core.terms import Objective
from rules.core.view import AnyView
from rules.sea.geometry import Box, Point, advance, bearing_to, nearest_on_segment, stable_round

_HOT = 3  # turns for which a lost contact is chased along her course
_COLD = 12  # turns after which her mark says nothing of where she is
_STALE = 60  # turns in which swept water comes to be worth a whole look again
_CELLS = 15  # across the sea, at most
_RUNS = (1.5, 3, 6)  # the lengths that are tried, in ranges of sight
_ANYWHERE = 0.25  # the weight of the least likely water, against 1 for the likeliest
_ABREAST = 1.2  # ranges of sight between ships that sweep
_WIDEST = 2.4  # and between the ends of their line
_PUTTING_ABOUT = 0.8  # ranges of sight: what it costs to turn through a right angle
_BEATING = 1.2  # what each yard dead to windward costs beyond its length


class Search:
    """One turn's search by some ships. Places are as a scene has them."""

    def __init__(
        self, view: AnyView, ships: Sequence[str], wind: float | None, aim: Objective | None = None
    ) -> None:
        """`aim` is the enemy's objective, if it takes him to an edge or a place."""
        self.view, self.ships, self._wind, self._aim = view, ships, wind, aim
        self.reach: float = view.scenario.visibility.range_in(view.turn)
        places = [view.charted(ship) for ship in ships]
        self.here = fmean(x for x, _ in places), fmean(y for _, y in places)
        self._start = view.swept[0].at if view.swept else self.here
        self.sea = self._water()
        self.middle = (self.sea[0] + self.sea[2]) / 2, (self.sea[1] + self.sea[3]) / 2
        recent = [mark for mark in view.marks.values() if view.turn - mark.seen <= _COLD]
        self.mark = min(recent, key=lambda mark: (-mark.seen, dist(mark.at, self.here)), default=None)

    def _water(self) -> Box:
        """The sea less a margin that can be seen into. An endless one is searched about its middle."""
        if edge := self.view.waters.edge:
            west, south, east, north = edge
            margin = min(self.reach * 0.6, (east - west) / 4, (north - south) / 4)
            return west + margin, south + margin, east - margin, north - margin
        known = [self._start, *(contact.at for contact in self.view.sighted)]
        half = max(3 * self.reach, *(1.3 * abs(yards) + self.reach for at in known for yards in at))
        return -half, -half, half, half

    def plain(self) -> dict[str, Point]:
        """Send every ship to the last mark, or failing that to the middle of the sea."""
        return dict.fromkeys(self.ships, self._on_the_sea(self.mark.at if self.mark else self.middle))

    def thorough(self) -> dict[str, Point]:
        """Send the ships to the sound of the guns, after a lost contact, or abreast through unswept water."""
        view = self.view
        if heard := [one for one in view.gunfire if one.heard_by in view.own]:
            place = advance(view.charted(heard[0].heard_by), heard[0].bearing, 2 * self.reach)
        elif self.mark and view.turn - self.mark.seen <= _HOT:
            place = self._reckoned(self.mark, view.turn - self.mark.seen + 1)
        else:
            return self._abreast(self._likeliest())
        return dict.fromkeys(self.ships, self._on_the_sea(place))

    def _reckoned(self, mark: Report, turns: int) -> Point:
        """Where she is so many turns after she was seen. With no course to go by, she is taken to have run."""
        if mark.was is None:
            return advance(mark.at, bearing_to(self.here, mark.at), turns * self.reach / 4)
        return advance(mark.at, bearing_to(mark.was, mark.at), turns * dist(mark.was, mark.at))

    def _datum(self) -> tuple[Point, float]:
        """Where the enemy most likely is, and how far off that may well be."""
        west, south, east, north = self.sea
        width = max(east - west, north - south, 1)
        if self.mark:
            age = self.view.turn - self.mark.seen
            return self._on_the_sea(self._reckoned(self.mark, age)), self.reach * (1 + age / 4)
        if self._aim and self._aim.place:
            return self.view.scenario.place_of(self._aim), 2 * self.reach
        if self._aim and self._aim.edge:
            gone = min(0.5, self.view.turn / self.view.scenario.turn_limit)
            return advance(self.middle, OUTWARD[self._aim.edge], gone * width), width / 4
        # Fleets mostly start on opposite sides of the middle.
        beyond = bearing_to(self._start, self.middle), dist(self._start, self.middle) / 2
        return advance(self.middle, *beyond), width / 4

    def _likeliest(self) -> Point:
        """Choose the end of the run that sweeps most likely water for the time that it takes."""
        datum, doubt = self._datum()
        weights = {
            at: (_ANYWHERE + exp(-((dist(at, datum) / doubt) ** 2) / 2)) * self._unswept(at)
            for at in self._cells()
        }
        course, water = self._course(), self.view.scenario.water_for(self.ships[0])
        runs = (
            advance(self.here, bearing, far * self.reach) for bearing in range(0, 360, 20) for far in _RUNS
        )
        ends = [end for end in map(self._on_the_sea, runs) if dist(end, self.here) > self.reach / 2]

        def promise(end: Point) -> float:
            seen = (
                w
                for at, w in weights.items()
                if dist(at, nearest_on_segment(at, self.here, end)) <= self.reach
            )
            return stable_round(1000 * sum(seen) / self._passage(end, course))

        return max([end for end in ends if not water.ground_at(end)] or [self.middle], key=promise)

    def _cells(self) -> list[Point]:
        """Spread places evenly over the water in which an enemy may be."""
        west, south, east, north = self.view.waters.edge or self.sea
        columns, rows = (min(_CELLS, ceil(2 * span / self.reach)) for span in (east - west, north - south))
        cells = (
            (west + (east - west) * (x + 0.5) / columns, south + (north - south) * (y + 0.5) / rows)
            for x in range(columns)
            for y in range(rows)
        )
        return [at for at in cells if not self.view.scenario.coast.land.ground_at(at)]

    def _unswept(self, place: Point) -> float:
        land = self.view.scenario.coast.land
        near = (one for one in reversed(self.view.swept) if dist(one.at, place) <= self.reach)
        looks = (one.turn for one in near if not (land and land.blocks(one.at, place)))
        stale = _COLD if self.mark else _STALE
        return min(1, (self.view.turn - next(looks, -_STALE)) / stale) ** 2

    def _course(self) -> float | None:
        """The course that one of these ships made good last turn."""
        for one in reversed(self.view.swept):
            if one.turn == self.view.turn - 1 and one.ship in self.ships:
                return bearing_to(one.at, self.view.charted(one.ship))
        return None

    def _passage(self, place: Point, course: float | None) -> float:
        """Reckon what it costs to get there, in ranges of sight."""
        bearing, ranges = bearing_to(self.here, place), dist(self.here, place) / self.reach
        beating = 0 if self._wind is None else _BEATING * max(0, cos(radians(bearing - self._wind)))
        turning = 0 if course is None else _PUTTING_ABOUT * (1 - cos(radians(bearing - course)))
        return 1 + ranges * (1 + beating) + turning

    def _abreast(self, place: Point) -> dict[str, Point]:
        """Spread the ships across their course, each on the hand on which she lies, near enough to help each other."""
        beam, gaps = bearing_to(self.here, place) + 90, max(len(self.ships) - 1, 1)
        apart = self.reach * min(_ABREAST, _WIDEST / gaps)
        to_port = advance(self.here, beam, -100 * self.reach)
        line = sorted(self.ships, key=lambda ship: stable_round(dist(to_port, self.view.charted(ship))))
        return {
            ship: self._on_the_sea(advance(place, beam, (berth - (len(line) - 1) / 2) * apart))
            for berth, ship in enumerate(line)
        }

    def _on_the_sea(self, place: Point) -> Point:
        if not self.view.waters.edge:
            return place
        west, south, east, north = self.sea
        return min(max(place[0], west), east), min(max(place[1], south), north)
