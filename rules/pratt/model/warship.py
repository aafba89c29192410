"""What a ship can do: her figures under the tables in force, and what damage leaves of them (P2)."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal, NamedTuple, Self

from rules.pratt.model.ships import Figures
from rules.pratt.model.tables import Tables
from rules.sea.collisions import Size
from rules.sea.geometry import stable_round, whole

BatteryName = Literal["main", "secondary"]
BATTERIES: tuple[BatteryName, ...] = ("main", "secondary")
Group = Literal["forward", "aft"]  # P17: the two halves of a main battery
GROUPS: tuple[Group, ...] = ("forward", "aft")
Mount = BatteryName | Group  # guns that fire together
_PLACES = {"main": "FMA", "forward": "FM", "aft": "A"}
_TURRET_LETTERS = {"F": "ABCDE", "M": "PQRST", "A": "XYZ"}


class Battery(NamedTuple):
    name: BatteryName
    calibre: float
    guns: int
    pounds: float
    reach: int


class Turret(NamedTuple):
    name: str
    guns: int
    place: str  # F, M or A
    along: float  # in shares of her length, from amidships towards the bow


@dataclass(frozen=True, slots=True)
class Warship:
    """What a ship can do under the tables in force. Any `damage` is in hundredths of a point."""

    figures: Figures
    points: int
    batteries: dict[BatteryName, Battery]  # those that she has
    turrets: tuple[Turret, ...]
    hull: Size  # for collisions
    target: Size  # the oversize hull, for shells and torpedoes
    turn: int
    blind_arc: int
    reach: int  # of her longest guns
    full_speed: float  # in whole hundredths of a knot, as an order gives them
    arc: int = 180  # to either side of her bow, beyond which no gun bears (C14)

    @classmethod
    def of(cls, figures: Figures, tables: Tables) -> Self:
        slender, oversize, move = tables.hull.length_to_beam, tables.hull.oversize, tables.move
        beam = figures.beam or stable_round(
            figures.length / slender if figures.length else figures.tons ** (1 / 3)
        )
        length, batteries = figures.length or beam * slender, _batteries(figures, tables)
        return cls(
            figures=figures,
            points=figures.points_value,
            batteries=batteries,
            turrets=_turrets(figures, tables),
            hull=Size(length, beam),
            target=Size(length * oversize, beam * oversize),
            turn=move.light_turn if figures.tons < move.light_tons else move.turn,
            blind_arc=tables.salvo.blind_arc,
            reach=max((battery.reach for battery in batteries.values()), default=0),
            full_speed=math.floor(stable_round(figures.knots * 100)) / 100,
        )

    def loss(self, damage: int) -> float:
        return min(1.0, damage / (100 * self.points))

    def left(self, number: float, damage: int) -> int:
        """Work out what damage leaves of a number: it is multiplied by the share left, and rounded up (P2)."""
        full = 100 * self.points
        return -(-whole(number * 100) * (full - damage) // (100 * full)) if damage < full else 0

    def knots(self, damage: int) -> float:
        """Find her best speed with this damage."""
        return min(self.full_speed, self.left(self.figures.knots, damage))

    def torpedoes(self, damage: int, launched: int) -> int:
        return max(0, self.left(self.figures.tubes, damage) - launched)

    def guns(
        self, battery: Mount, damage: int, silenced: Collection[str], off_bow: float | None = None
    ) -> int:
        """Count the guns that fire so many degrees either side of her bow, or else where most bear (P6)."""
        angle = 90 if off_bow is None else stable_round(abs(off_bow))
        if off_bow is not None and angle > self.arc:
            return 0
        if battery == "secondary":
            return self.left(self.figures.secondary_guns / 2, damage)
        blind = "MA" if angle < self.blind_arc else "FM" if angle > 180 - self.blind_arc else ""
        bearing = sum(
            turret.guns
            for turret in self.turrets
            if turret.place in _PLACES[battery] and turret.place not in blind and turret.name not in silenced
        )
        guns = self.left(bearing, damage)
        if battery == "aft":  # rounding up twice must not give her a gun
            return min(guns, self.guns("main", damage, silenced) - self.guns("forward", damage, silenced))
        return guns


def battery_of(mount: Mount) -> BatteryName:
    return "secondary" if mount == "secondary" else "main"


def group_of(mount: Mount) -> Group | None:
    return mount if mount == "forward" or mount == "aft" else None


def _batteries(ship: Figures, tables: Tables) -> dict[BatteryName, Battery]:
    given = (
        (ship.main_calibre, ship.main_guns, ship.main_shell_lb, ship.main_range),
        (ship.secondary_calibre, ship.secondary_guns, ship.secondary_shell_lb, ship.secondary_range),
    )
    shell = tables.shell
    return {
        name: Battery(
            name,
            calibre,
            guns,
            pounds or max(0.01, round(calibre**3 * shell.weight, 2)),
            reach or whole(shell.range_base + shell.range_an_inch * calibre),
        )
        for name, (calibre, guns, pounds, reach) in zip(BATTERIES, given, strict=True)
        if guns
    }


def _turrets(ship: Figures, tables: Tables) -> tuple[Turret, ...]:
    """Place her turrets from bow to stern, each group evenly over its stretch of the hull."""
    turrets, mounts = [], ship.mounts
    stretches = {"F": tables.turrets.forward, "M": tables.turrets.midships, "A": tables.turrets.aft}
    for place, (after_end, fore_end) in stretches.items():
        group, letters = [guns for guns, where in mounts if where == place], _TURRET_LETTERS[place]
        for index, guns in enumerate(group):
            name = letters[index] if len(group) <= len(letters) else f"{letters[0]}{index + 1}"
            along = fore_end + (after_end - fore_end) * (index + 0.5) / len(group)
            turrets.append(Turret(name, guns, place, along))
    return tuple(turrets)
