"""Finding clear water for labels. It draws nothing: sizes go in and rectangles come out.

Labels take their cheapest clear spots in turn. Then those that fared worst try their better spots again,
moving whatever is in the way, and the exchange stands if it is cheaper in all.
"""

import heapq
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice, starmap
from typing import NamedTuple

from bot.chart.cells import Patch, block, capsule, covering, joined, stroke
from bot.chart.shapes import Rect, towards
from rules.sea.geometry import Point

NEAR, FAR = (14, 44, 80), (14, 44, 80, 124, 176, 236)  # lengths of leader line to try
# Costs, in pixels of leader line: for each cell of drawing hidden, each cell of hull or leader that the
# leader crosses, lying in a ship's way or wake, and having no place.
_HIDING, _OVER_HULL, _OVER_LEADER, _END_ON, _NO_PLACE = 4.5, 22, 40, 24, 1720
_ASTRAY = 260  # for a label whose edge is nearer another ship than its own, and again for one whose middle is
_CLEARLY = 1.06  # times as far off must be every other ship
_EDGE = 8
_NEIGHBOURS = 10  # ships that a label is tested against
_EXCHANGES = 24  # tried in each of two passes

Choice = tuple[int, int]  # a length and a way
_Try = tuple[float, int, int, int]  # the least that a spot could cost, its price, its length and its way


class _Way(NamedTuple):
    across: float
    down: float
    hinge: Point  # where on the label the leader ends, as shares of its width and height
    cost: float


_WAYS = [
    _Way(*towards((0, 0), bearing, 1), hinge, cost)
    for bearing, hinge, cost in (
        (0, (0.5, 1), 0), (180, (0.5, 0), 1), (90, (0, 0.5), 2), (270, (1, 0.5), 3),
        (0, (0.1, 1), 6), (0, (0.9, 1), 6), (180, (0.1, 0), 6), (180, (0.9, 0), 6),
        (35, (0.05, 1), 8), (325, (0.95, 1), 8), (145, (0.05, 0), 8), (215, (0.95, 0), 8),
        (62, (0, 0.8), 9), (298, (1, 0.8), 9), (118, (0, 0.2), 9), (242, (1, 0.2), 9),
    )
]  # fmt: skip


class Anchor(NamedTuple):
    """What a label points to: everything within a radius of a line, such as a keel from stern to bow."""

    start: Point
    end: Point
    radius: float

    @property
    def middle(self) -> Point:
        return (self.start[0] + self.end[0]) / 2, (self.start[1] + self.end[1]) / 2

    def gap_to(self, rect: Rect) -> float:
        """Measure from amidships, so that the bow of the next in line does not count as nearer."""
        x, y = self.middle
        return math.hypot(max(rect[0] - x, 0, x - rect[2]), max(rect[1] - y, 0, y - rect[3]))


class Request(NamedTuple):
    anchor: Anchor
    size: Point
    before: Choice | None = None  # where it was in the last frame of a replay, and would rather stay


class Spot(NamedTuple):
    rect: Rect
    leader: tuple[Point, Point]  # from the anchor to the label
    choice: Choice
    astray: bool = False  # it lies nearer another ship, so only its leader tells whose it is


class _Option(NamedTuple):
    cost: float
    spot: Spot
    plate: Patch
    leader: Patch


@dataclass
class Layout:
    width: int
    height: int
    inked: int = 0  # cells that labels keep off where they can
    solid: int = 0  # cells that they always keep off
    words: int = 0  # cells that their leaders keep off too
    leaders: int = 0
    ships: Sequence[Anchor] = ()  # for whose labels another's might be taken

    @classmethod
    def over(cls, width: int, height: int, inked: Sequence[int]) -> "Layout":
        return cls(width, height, joined(inked))

    def copy(self) -> "Layout":
        return replace(self)

    def reserve(self, *anchors: Anchor, also: Iterable[Rect] = ()) -> None:
        self.solid |= covering(chain(also, *starmap(capsule, anchors)))

    def reserve_words(self, rect: Rect) -> None:
        self.words |= block(rect).cells

    def is_clear(self, rect: Rect) -> bool:
        inside = min(rect[0], rect[1], self.width - rect[2], self.height - rect[3]) >= _EDGE
        return inside and not block(rect).within(self.solid | self.words | self.leaders)

    def clutter(self, rect: Rect) -> int:
        return block(rect).within(self.inked)

    def place(self, request: Request, reach: Sequence[int] = FAR) -> Spot | None:
        return self.arrange([request], reach)[0]

    def arrange(
        self, requests: Sequence[Request], reach: Sequence[int] = FAR, spare: float = math.inf
    ) -> list[Spot | None]:
        """Take a spot for each label that can have one, giving up once more than `spare` have none."""
        empty = self.copy()
        options = [_Options(empty, request, reach) for request in requests]
        plan = _Plan({}, [_NO_PLACE] * len(requests), self.words, self.leaders)
        for index in range(len(requests)):
            plan.put_best(index, options[index])
            if index + 1 - len(plan.taken) > spare:
                break
        else:
            plan = _improved(_improved(plan, options), options)
        self.words, self.leaders = plan.words, plan.leaders
        return [plan.taken[index].spot if index in plan.taken else None for index in range(len(requests))]


class _Options:
    """The spots that one label could have were it the only one, cheapest first, found as they are wanted."""

    def __init__(self, layout: Layout, request: Request, reach: Sequence[int]) -> None:
        self.layout = layout
        self._found: list[_Option] = []
        self._more = _search(layout, request, reach)

    def __iter__(self) -> Iterator[_Option]:
        yield from self._found
        for option in self._more:
            self._found.append(option)
            yield option


def _search(layout: Layout, request: Request, reach: Sequence[int]) -> Iterator[_Option]:
    """Yield the spots in order of cost, measuring each only when no cheaper one is left."""
    waiting: list[_Option] = []
    closed = layout.solid | layout.words | layout.leaders
    (wide, high), inward = request.size, request.anchor.radius
    last_left, last_top = layout.width - _EDGE - wide, layout.height - _EDGE - high
    exits = _exits(request.anchor)
    others = _neighbours(layout, request.anchor)
    for least, price, length, way in _tries([cost for _, _, cost in exits], reach, request.before):
        while waiting and waiting[0].cost < least:
            yield heapq.heappop(waiting)
        (across, down, hinge, _), (x, y, cost) = _WAYS[way], exits[way]
        end = x + across * length, y + down * length
        left, top = end[0] - hinge[0] * wide, end[1] - hinge[1] * high
        rect = left, top, left + wide, top + high
        if not (_EDGE <= left <= last_left and _EDGE <= top <= last_top) or (plate := block(rect)).within(
            closed
        ):
            continue
        cost += price + _HIDING * plate.within(layout.inked)
        if length > NEAR[0]:
            cost += _OVER_HULL * stroke((x + across * 20, y + down * 20), end).within(layout.solid)
        strays = _strays(rect, request.anchor, others)
        start = x - across * inward * 0.45, y - down * inward * 0.45
        spot = Spot(rect, (start, end), (length, way), strays > 0)
        heapq.heappush(waiting, _Option(cost + _ASTRAY * strays, spot, plate, stroke(start, end)))
    yield from sorted(waiting)


def _neighbours(layout: Layout, anchor: Anchor) -> list[Anchor]:
    if anchor not in layout.ships:
        return []
    others = (ship for ship in layout.ships if ship != anchor)
    return heapq.nsmallest(_NEIGHBOURS, others, lambda ship: math.dist(ship.middle, anchor.middle))


def _strays(rect: Rect, own: Anchor, others: Sequence[Anchor]) -> int:
    """Count the ways in which a label here would seem to be another ship's: by its middle, and by its edge."""
    if not others:
        return 0
    middle = (rect[0] + rect[2]) / 2, (rect[1] + rect[3]) / 2
    by_middle = min(math.dist(middle, ship.middle) for ship in others) < _CLEARLY * math.dist(
        middle, own.middle
    )
    return by_middle + (min(ship.gap_to(rect) for ship in others) < own.gap_to(rect) - 1)


def _tries(costs: Sequence[float], reach: Sequence[int], before: Choice | None) -> list[_Try]:
    """List each length and way, in order of the least that it could cost."""
    tries = [(cost + length, length, length, way) for length in reach for way, cost in enumerate(costs)]
    if before:
        was, way = before
        for length in reach:
            price = -230 if length == was else length - 200
            tries.append((costs[way] + price, price, length, way))
    return sorted(tries)


def _exits(anchor: Anchor) -> list[tuple[float, float, float]]:
    """For each way, where a leader leaves an anchor, amidships if it goes abeam, and what that costs."""
    (x0, y0), (x1, y1), radius = anchor
    dx, dy, exits = x1 - x0, y1 - y0, []
    length = math.hypot(dx, dy) or 1
    for across, down, _, cost in _WAYS:
        ahead = (across * dx + down * dy) / length
        share = 0.5 + 0.5 * ahead**3
        x, y = x0 + dx * share + across * radius, y0 + dy * share + down * radius
        exits.append((x, y, cost + _END_ON * abs(ahead) + 4 * ahead))
    return exits


@dataclass
class _Plan:
    taken: dict[int, _Option]
    costs: list[float]
    words: int
    leaders: int

    def put(self, index: int, option: _Option, cost: float) -> None:
        self.taken[index], self.costs[index] = option, cost
        self.words |= option.plate.cells
        self.leaders |= option.leader.cells

    def cost_of(self, option: _Option) -> float:
        if (
            option.plate.within(self.words)
            or option.plate.within(self.leaders)
            or option.leader.within(self.words)
        ):
            return math.inf
        return option.cost + _OVER_LEADER * min(option.leader.within(self.leaders), 3)

    def put_best(self, index: int, options: _Options) -> None:
        best, least = None, float(_NO_PLACE)
        for option in options:
            if option.cost >= least:
                break
            if (cost := self.cost_of(option)) < least:
                best, least = option, cost
        if best:
            self.put(index, best, least)

    def in_the_way(self, option: _Option) -> list[int]:
        plate = option.plate.cells
        both = plate | option.leader.cells
        return [
            index
            for index, other in self.taken.items()
            if other.plate.within(both) or other.leader.within(plate)
        ]

    def without(self, gone: set[int], layout: Layout) -> "_Plan":
        plan = _Plan({}, [_NO_PLACE] * len(self.costs), layout.words, layout.leaders)
        for index, option in self.taken.items():
            if index not in gone:
                plan.put(index, option, self.costs[index])
        return plan


def _improved(plan: _Plan, options: Sequence[_Options]) -> _Plan:
    regrets = [
        next(iter(some)).cost - cost if any(some) else 0
        for cost, some in zip(plan.costs, options, strict=True)
    ]
    trials = 0
    for index in sorted(range(len(options)), key=regrets.__getitem__):
        for option in islice(options[index], 0, 14 if index in plan.taken else 40, 2):
            if trials == _EXCHANGES or option.cost > plan.costs[index] - 60:
                break
            moved = [other for other in plan.in_the_way(option) if other != index]
            if len(moved) > 2:
                continue
            trials += 1
            trial = plan.without({index, *moved}, options[index].layout)
            if (cost := trial.cost_of(option)) < _NO_PLACE:
                trial.put(index, option, cost)
                for other in moved:
                    trial.put_best(other, options[other])
                plan = trial if sum(trial.costs) < sum(plan.costs) else plan
    return plan
