"""Measuring, choosing the moment, and firing (Y8 to Y12)."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from rules.dice.rolls import AVERAGE_DIE, Dice, average_die
from rules.sea.collisions import Pose, Size, swept_box
from rules.sea.compass import POINT, nearest_point
from rules.sea.geometry import Outline, Point, advance, nearest_on_segment, touching_boxes, whole
from rules.yardarm.mechanics.loading import Charge
from rules.yardarm.mechanics.movement import HALF_STEPS
from rules.yardarm.model.events import Broadside, NoShot, Silence
from rules.yardarm.model.orders import Fire
from rules.yardarm.model.scenario import YardarmScenario
from rules.yardarm.model.ships import Rating
from rules.yardarm.model.tables import Tables
from rules.yardarm.model.vocabulary import OUT_OF_RANGE

NEARER_ON = (2, 5)  # faces of the average die
_NEARER_ODDS = sum(face in NEARER_ON for face in AVERAGE_DIE) / len(AVERAGE_DIE)
_ON_THE_LINE = 1e-7  # a ship exactly on the edge of an arc is within it, on every machine


class Station(NamedTuple):
    """A hull at one moment, in the form that is quickest to measure from."""

    x: float
    y: float
    east: float  # her heading, as a vector one yard long
    north: float
    keel: float  # from her centre to either end of her outline's keel
    radius: float

    @property
    def outline(self) -> Outline:
        east, north = self.east * self.keel, self.north * self.keel
        return Outline((self.x - east, self.y - north), (self.x + east, self.y + north), self.radius)


def stations(poses: Iterable[Pose], size: Size) -> list[Station]:
    keel, radius = (size.length - size.beam) / 2, size.beam / 2
    found, last, east, north = [], None, 0.0, 1.0
    for x, y, heading in poses:
        if heading != last:
            last, (east, north) = heading, advance((0, 0), heading, 1)
        found.append(tuple.__new__(Station, (x, y, east, north, keel, radius)))  # twice as quick as a call
    return found


class Gauge:
    """The umpire's range stick and protractor."""

    def __init__(self, tables: Tables) -> None:
        arcs = tables.arcs
        self.reach, self.brackets, self.rake = tables.ranges.reach, tables.ranges.brackets, arcs.rake
        self.full = math.sin(math.radians(arcs.full_within * POINT)) + _ON_THE_LINE
        self.half = math.sin(math.radians(arcs.half_within * POINT)) + _ON_THE_LINE
        self.end_on = math.cos(math.radians(arcs.rake_within * POINT)) - _ON_THE_LINE

    def sight(self, gun: Station, target: Station) -> tuple[int, int, float, bool]:
        """The range in yards, the hand, the share of her broadside that bears, and whether it rakes.

        This is the innermost loop of a turn and of the captain's search, so its geometry is written out.
        """
        x, y, east, north, _, radius = gun
        tx, ty, t_east, t_north, keel, t_radius = target
        dx, dy = x - tx, y - ty
        along = dx * t_east + dy * t_north
        rakes = abs(along) >= self.end_on * math.hypot(dx, dy)
        nearest = keel if along > keel else -keel if along < -keel else along
        to_x, to_y = nearest * t_east - dx, nearest * t_north - dy
        hand = 1 if to_x * north - to_y * east > -_ON_THE_LINE else -1
        off_beam = abs(to_x * east + to_y * north) / (math.hypot(to_x, to_y) + _ON_THE_LINE)
        share = 1.0 if off_beam <= self.full else 0.5 if off_beam <= self.half else 0.0
        dx, dy = dx + hand * radius * north, dy - hand * radius * east
        along = dx * t_east + dy * t_north
        nearest = keel if along > keel else -keel if along < -keel else along
        yards = math.hypot(dx - nearest * t_east, dy - nearest * t_north) - t_radius
        return (whole(yards) if yards > 0 else 0), hand, share, rakes

    def weight(self, power: Sequence[float], yards: int) -> float:
        """An average full broadside at that range, allowing for any dispute."""
        if yards > self.reach:
            return 0.0
        nearer, farther = self.brackets[yards]
        return power[farther] + (power[nearer] - power[farther]) * _NEARER_ODDS

    def promise(self, power: Sequence[float], gun: Station, target: Station) -> float:
        """The damage to be expected from firing now."""
        yards, _, share, rakes = self.sight(gun, target)
        if not share or yards > self.reach:
            return 0.0
        return self.weight(power, yards) * share * (self.rake if rakes else 1)


def line_of_fire(gun: Station, hand: int, target: Station) -> tuple[Point, Point]:
    """Find the line of fire. From the centre of her broadside to the target's nearest point (Y9)."""
    start = gun.x + hand * gun.radius * gun.north, gun.y - hand * gun.radius * gun.east
    x, y = nearest_on_segment(start, *target.outline[:2])
    inside = target.radius / max(math.dist(start, (x, y)), target.radius)
    return start, (x + (start[0] - x) * inside, y + (start[1] - y) * inside)


def masked(start: Point, end: Point, hulls: Iterable[Station]) -> bool:
    """Tell whether a line of fire passes through any of these hulls."""
    middle, half = ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2), math.dist(start, end) / 2
    for hull in hulls:
        centre, reach = hull[:2], hull.keel + hull.radius
        if math.dist(centre, middle) <= half + reach and (
            math.dist(centre, nearest_on_segment(centre, start, end)) <= reach
            and hull.outline.clearance(start, end) < 0
        ):
            return True
    return False


class Aim(NamedTuple):
    target: str
    step: int
    yards: int
    hand: int
    share: float
    rakes: bool
    line: tuple[Point, Point]  # of fire


class Engagement:
    """Every ship's path through one turn, and who can fire at whom along it."""

    def __init__(
        self,
        scenario: YardarmScenario,
        paths: Mapping[str, Sequence[Pose]],
        turn: int,
        charges: Mapping[str, Charge],
    ) -> None:
        self.ratings, side_of, self.paths = scenario.ratings, scenario.side_of, paths
        self.gauge, self.charges = Gauge(scenario.tables), charges
        self.stations = {name: stations(path, scenario.sizes[name]) for name, path in paths.items()}
        self.first_step = 0 if turn == 1 else 1  # Y8: after the first turn she must move before she fires
        self.near: dict[str, list[str]] = {name: [] for name in paths}
        self.enemies_near: dict[str, list[str]] = {name: [] for name in paths}
        boxes = {
            name: swept_box(path, (self.gauge.reach + 1 + scenario.sizes[name].length) / 2)
            for name, path in paths.items()
        }
        for first, second in touching_boxes(boxes):
            self.near[first].append(second)
            self.near[second].append(first)
            if side_of[first] != side_of[second]:
                self.enemies_near[first].append(second)
                self.enemies_near[second].append(first)

    def lay(self, ship: str, order: Fire | None) -> tuple[Aim | None, NoShot | None]:
        """Her shot, and why it is not the one ordered. If her target cannot be hit she takes another (C4)."""
        named = order.target if order else None
        if order and order.hold:
            return None, NoShot(ship=ship, target=None, why="held")
        enemies = self.enemies_near[ship]
        if named is None:
            found = self._best(ship, enemies)
        else:
            found = self._best(ship, [named] if named in enemies else []) if named in self.paths else "gone"
        if isinstance(found, Aim):
            return found, None
        instead = self._best(ship, [name for name in enemies if name != named]) if named else None
        return instead if isinstance(instead, Aim) else None, NoShot(ship=ship, target=named, why=found)

    def ends_in_range(self, ship: str) -> bool:
        """Whether, as the turn ends, she is in range of an enemy or an enemy of her."""
        own, gauge = self.stations[ship][-1], self.gauge
        for name in self.enemies_near[ship]:
            other = self.stations[name][-1]
            if gauge.sight(own, other)[0] <= gauge.reach or gauge.sight(other, own)[0] <= gauge.reach:
                return True
        return False

    def _best(self, ship: str, targets: Iterable[str]) -> Aim | Silence:
        """Y8: the moment that promises most damage, and of equals the nearest, then the earliest."""
        gauge, power, own, path = self.gauge, self.ratings[ship].power, self.stations[ship], self.paths[ship]
        why: Silence = "out of range"
        chances, charge, saved = [], self.charges[ship], False
        heels: dict[tuple[float, int], float] = {}  # she has only two headings in a turn
        reach, sight = gauge.reach, gauge.sight
        for target in targets:
            theirs, exposure = self.stations[target], self.charges[target].exposure if charge.high else 1
            for step in range(self.first_step, len(own)):
                yards, hand, share, rakes = sight(own[step], theirs[step])
                if yards <= reach:
                    why = "out of arc"
                    if share and yards > charge.reach:
                        saved = True
                    elif share:
                        if (way := (path[step].heading, hand)) not in heels:
                            heels[way] = charge.heel(nearest_point(way[0]), hand)
                        promise = gauge.weight(power, yards) * share * (gauge.rake if rakes else 1)
                        chances.append(
                            (-promise * heels[way] * exposure, yards, step, target, hand, share, rakes)
                        )
        for _, yards, step, target, hand, share, rakes in sorted(chances):
            line = line_of_fire(own[step], hand, self.stations[target][step])
            if not masked(*line, [self.stations[n][step] for n in self.near[ship] if n != target]):
                return Aim(target, step, yards, hand, share, rakes, line)
        return "masked" if chances else "saved" if saved else why

    def fire(self, ship: str, aim: Aim, dice: Dice) -> Broadside:
        start, end = aim.line
        charge, heading = self.charges[ship], nearest_point(self.paths[ship][aim.step].heading)
        heel, exposure = (
            charge.heel(heading, aim.hand),
            self.charges[aim.target].exposure if charge.high else 1,
        )
        factors = aim.share, self.gauge.rake if aim.rakes else 1, charge.care, heel, exposure
        die, bracket, rolled, damage = roll_broadside(
            self.ratings[ship], self.gauge.brackets[aim.yards], factors, dice
        )
        return Broadside(
            ship=ship,
            target=aim.target,
            moment=aim.step - (aim.step > HALF_STEPS),
            heading=heading,
            start=(whole(start[0]), whole(start[1])),
            end=(whole(end[0]), whole(end[1])),
            hand=aim.hand,
            yards=aim.yards,
            half=aim.share < 1,
            rake=aim.rakes,
            dispute=die,
            bracket=bracket,
            dice=rolled,
            damage=damage,
            high=charge.high,
            care=charge.care,
            heel=heel,
            exposure=exposure,
        )


def roll_broadside(
    ship: Rating, brackets: tuple[int, int], factors: Iterable[float], dice: Dice
) -> tuple[int | None, int, tuple[int, int] | None, int]:
    """Roll any dispute between two brackets, and then her fire: that die, the bracket, her dice and the damage."""
    nearer, farther = brackets
    die, bracket = (None, nearer) if nearer == farther else settle_dispute(dice, ship.name, nearer)
    rolled = None if bracket == OUT_OF_RANGE else two_dice(dice, ship.name, "broadside")
    return die, bracket, rolled, broadside_damage(ship.power[bracket], factors, sum(rolled or ()))


def broadside_damage(power: float, factors: Iterable[float], roll: int) -> int:
    """Y12, in hundredths. `power` is the Fire Factor times the bracket's modifier."""
    return whole(math.prod(factors, start=power) * roll / 7 * 100)


def settle_dispute(dice: Dice, ship: str, nearer: int) -> tuple[int, int]:
    """Y10: the average die, and the bracket that it gives."""
    die = average_die(dice, ship, "range dispute")
    return die, nearer if die in NEARER_ON else nearer + 1


def two_dice(dice: Dice, ship: str, purpose: str) -> tuple[int, int]:
    return dice.roll(6, ship, purpose), dice.roll(6, ship, purpose)
