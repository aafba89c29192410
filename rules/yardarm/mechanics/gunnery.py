"""Measuring, choosing the moment, and firing (Y8 to Y12)."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from rules.dice.rolls import AVERAGE_DIE, Dice, average_die
from rules.sea.collisions import Pose, Size, swept_box
from rules.sea.compass import POINT, nearest_point, swing
from rules.sea.geometry import (
    Outline,
    Point,
    advance,
    bearing_to,
    direction,
    nearest_on_segment,
    offset,
    stable_round,
    whole,
)
from rules.sea.neighbours import touching_boxes
from rules.yardarm.mechanics.loading import Charge
from rules.yardarm.mechanics.lookouts import Held, Lookouts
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
    """A hull at one moment."""

    at: Point
    heading: float
    outline: Outline
    arc: int | None = None  # of a battery (C14)

    @classmethod
    def of(cls, pose: Pose, size: Size, arc: int | None = None) -> "Station":
        at, half_keel = (pose.x, pose.y), (size.length - size.beam) / 2
        stern, bow = advance(at, pose.heading, -half_keel), advance(at, pose.heading, half_keel)
        return cls(at, pose.heading, Outline(stern, bow, size.beam / 2), arc)

    def broadside(self, hand: int) -> Point:
        """The middle of her side, from which ranges are measured."""
        (x, y), (east, north), out = self.at, direction(self.heading), hand * self.outline.radius
        return x + out * north, y - out * east

    def keel_nearest(self, point: Point) -> Point:
        return nearest_on_segment(point, self.outline.stern, self.outline.bow)

    def masks(self, start: Point, end: Point) -> bool:
        """Tell whether a line of fire passes through her."""
        # In a fleet most hulls are well clear, which her centre shows at a fraction of the cost.
        half_length = math.dist(self.at, self.outline.bow) + self.outline.radius
        near = math.dist(self.at, nearest_on_segment(self.at, start, end)) <= half_length
        return near and self.outline.clearance(start, end) < 0


class Sight(NamedTuple):
    """How a target lies from a ship's guns."""

    yards: int
    hand: int  # 0 for a battery
    share: float  # of her broadside that bears
    rakes: bool


class Gauge:
    """The umpire's range stick and protractor."""

    def __init__(self, tables: Tables) -> None:
        arcs = tables.arcs
        self.ranges, self.reach, self.rake = tables.ranges, tables.ranges.reach, arcs.rake
        self.full = math.sin(math.radians(arcs.full_within * POINT)) + _ON_THE_LINE
        self.half = math.sin(math.radians(arcs.half_within * POINT)) + _ON_THE_LINE
        self.end_on = math.cos(math.radians(arcs.rake_within * POINT)) - _ON_THE_LINE

    def sight(self, gun: Station, target: Station) -> Sight:
        """Measure the range and the arc from one ship to another (Y9)."""
        ahead, to_starboard = offset(gun.at, gun.heading, target.keel_nearest(gun.at))
        hand = 1 if to_starboard > -_ON_THE_LINE else -1
        off_beam = abs(ahead) / (math.hypot(ahead, to_starboard) + _ON_THE_LINE)
        share = 1.0 if off_beam <= self.full else 0.5 if off_beam <= self.half else 0.0
        along_her_keel, _ = offset(target.at, target.heading, gun.at)
        rakes = abs(along_her_keel) >= self.end_on * math.dist(gun.at, target.at)
        if gun.arc is not None:
            hand, share = (
                0,
                float(stable_round(abs(swing(gun.heading, bearing_to(gun.at, target.at)))) <= gun.arc),
            )
        muzzles = gun.broadside(hand)
        yards = math.dist(muzzles, target.keel_nearest(muzzles)) - target.outline.radius
        return Sight(max(0, whole(yards)), hand, share, rakes and target.arc is None)

    def weight(self, power: Sequence[float], yards: int) -> float:
        """An average full broadside at that range, allowing for any dispute."""
        if yards > self.reach:
            return 0.0
        nearer, farther = self.ranges.brackets[yards]
        return power[farther] + (power[nearer] - power[farther]) * _NEARER_ODDS

    def expected_damage(self, power: Sequence[float], sight: Sight) -> float:
        return self.weight(power, sight.yards) * sight.share * (self.rake if sight.rakes else 1)


def line_of_fire(gun: Station, hand: int, target: Station) -> tuple[Point, Point]:
    """Find the line from the centre of her broadside to the target's nearest point (Y9)."""
    start, radius = gun.broadside(hand), target.outline.radius
    x, y = target.keel_nearest(start)
    inside = radius / max(math.dist(start, (x, y)), radius)
    return start, (x + (start[0] - x) * inside, y + (start[1] - y) * inside)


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
        held: Held,
    ) -> None:
        self.clearness = Lookouts(
            scenario, turn, held, {n: path[-1][:2] for n, path in paths.items()}
        ).clearness
        self.ratings, self.side_of = scenario.ratings, scenario.side_of
        self.gauge, self.charges = Gauge(scenario.tables), charges
        self.land = scenario.coast.land
        self.stations = {
            name: [Station.of(pose, scenario.sizes[name], self.ratings[name].arc) for pose in path]
            for name, path in paths.items()
        }
        self.first_step = 0 if turn == 1 else 1  # Y8: after the first turn she must move before she fires
        self.near: dict[str, list[str]] = {name: [] for name in paths}
        boxes = {
            name: swept_box(path, (self.gauge.reach + 1 + scenario.sizes[name].length) / 2)
            for name, path in paths.items()
        }
        for first, second in touching_boxes(boxes):
            self.near[first].append(second)
            self.near[second].append(first)

    def lay(self, ship: str, order: Fire | None) -> tuple[Aim | None, NoShot | None]:
        """Choose her shot, and say why if it is not the one ordered. Failing her target she takes another (C4)."""
        named = order.target if order else None
        if order and order.hold:
            return None, NoShot(ship=ship, target=None, why="held")
        enemies = self._enemies_near(ship)
        if named is None:
            found = self._best(ship, enemies)
        else:
            found = (
                self._best(ship, [named] if named in enemies else []) if named in self.stations else "gone"
            )
        if isinstance(found, Aim):
            return found, None
        instead = self._best(ship, [name for name in enemies if name != named]) if named else None
        return instead if isinstance(instead, Aim) else None, NoShot(ship=ship, target=named, why=found)

    def ends_in_range(self, ship: str) -> bool:
        """Tell whether, as the turn ends, she is in range of an enemy or an enemy of her."""
        own, gauge = self.stations[ship][-1], self.gauge
        others = (self.stations[name][-1] for name in self._enemies_near(ship))
        return any(
            min(gauge.sight(own, other).yards, gauge.sight(other, own).yards) <= gauge.reach
            for other in others
        )

    def heel(self, ship: str, step: int, hand: int) -> float:
        """The multiplier for her heel, if she fires to that hand at that step (Y23)."""
        return self.charges[ship].heel(nearest_point(self.stations[ship][step].heading), hand)

    def is_high(self, ship: str, target: str) -> bool:
        """Tell whether her fire goes aloft. A battery has no rigging."""
        return self.charges[ship].high and self.ratings[target].arc is None

    def _exposure(self, ship: str, target: str) -> float:
        return self.charges[target].exposure if self.is_high(ship, target) else 1

    def _enemies_near(self, ship: str) -> list[str]:
        enemies = (name for name in self.near[ship] if self.side_of[name] != self.side_of[ship])
        return [name for name in enemies if self.clearness(ship, name)]

    def _best(self, ship: str, targets: Iterable[str]) -> Aim | Silence:
        """Find the moment that promises most damage, and of equals the nearest, then the earliest (Y8)."""
        own, clearness = self.stations[ship], {target: self.clearness(ship, target) for target in targets}
        in_range = [
            (step, target, sight)
            for target in clearness
            for step in range(self.first_step, len(own))
            if (sight := self.gauge.sight(own[step], self.stations[target][step])).yards <= self.gauge.reach
        ]
        bearing = [(step, target, sight) for step, target, sight in in_range if sight.share]
        chances = [
            (-self._promise(ship, step, target, sight) * clearness[target], sight.yards, step, target, sight)
            for step, target, sight in bearing
            if sight.yards <= self.charges[ship].reach
        ]
        hidden_by: Silence = "land"
        for _, _, step, target, sight in sorted(chances):
            line = line_of_fire(own[step], sight.hand, self.stations[target][step])
            if self.land and self.land.blocks(*line):
                continue
            hidden_by = "masked"
            hulls = (self.stations[name][step] for name in self.near[ship] if name != target)
            if not any(hull.masks(*line) for hull in hulls):
                return Aim(target, step, *sight, line)
        if chances:
            return hidden_by
        if bearing:
            return "saved"
        return "out of arc" if in_range else "out of range"

    def _promise(self, ship: str, step: int, target: str, sight: Sight) -> float:
        damage = self.gauge.expected_damage(self.ratings[ship].power, sight)
        return (
            damage
            * self.heel(ship, step, sight.hand)
            * self._exposure(ship, target)
            * self.charges[target].walls
        )

    def fire(self, ship: str, aim: Aim, dice: Dice) -> Broadside:
        start, end = aim.line
        charge, heading = self.charges[ship], nearest_point(self.stations[ship][aim.step].heading)
        heel, exposure = self.heel(ship, aim.step, aim.hand), self._exposure(ship, aim.target)
        clearness, walls = self.clearness(ship, aim.target), self.charges[aim.target].walls
        factors = aim.share, self.gauge.rake if aim.rakes else 1, charge.care, heel, exposure, clearness
        die, bracket, rolled, damage = roll_broadside(
            self.ratings[ship],
            self.gauge.ranges.brackets[aim.yards],
            (*factors, charge.steadiness, walls),
            dice,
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
            high=self.is_high(ship, aim.target),
            care=charge.care,
            heel=heel,
            exposure=exposure,
            clearness=clearness,
            steadiness=charge.steadiness,
            walls=walls,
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
    """Work out a broadside's damage, in hundredths (Y12). `power` is the Fire Factor times the bracket's modifier."""
    return whole(math.prod(factors, start=power) * roll / 7 * 100)


def settle_dispute(dice: Dice, ship: str, nearer: int) -> tuple[int, int]:
    """Roll the average die, and give it with the bracket that it chooses (Y10)."""
    die = average_die(dice, ship, "range dispute")
    return die, nearer if die in NEARER_ON else nearer + 1


def two_dice(dice: Dice, ship: str, purpose: str) -> tuple[int, int]:
    return dice.roll(6, ship, purpose), dice.roll(6, ship, purpose)
