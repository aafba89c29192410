"""P4 to P11: the umpire measures along each arrow, and sees what the shells fall on. There are no dice."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import dist

from rules.core.mooring import fire_factor
from rules.pratt.mechanics.damage import blow, plate_struck
from rules.pratt.mechanics.laying import Arrow, shell_ranges
from rules.pratt.mechanics.shore import land_between
from rules.pratt.model.afloat import Position, ShipState
from rules.pratt.model.events import Hit, NoShot, Shoot
from rules.pratt.model.scenario import PrattScenario
from rules.pratt.model.warship import Battery, Mount, battery_of, group_of
from rules.sea.collisions import hull_at
from rules.sea.compass import swing
from rules.sea.geometry import Point, advance, bearing_to, offset, stable_round, whole
from rules.sea.neighbours import Neighbours


class Floor:
    """The oversize hulls as they stand for one turn's fire."""

    def __init__(
        self,
        scenario: PrattScenario,
        ships: Mapping[str, ShipState],
        positions: Mapping[str, Position],
        turn: int,
    ) -> None:
        self.scenario, self.ships, self.positions, self.turn = scenario, ships, positions, turn
        sizes = {name: scenario.warships[name].target for name in positions}
        self.hulls = {name: hull_at(position.pose, sizes[name]) for name, position in positions.items()}
        # No hull reaches farther than this from its centre.
        self.reach = max((max(size) for size in sizes.values()), default=0) / 2 + 1
        self.centres = Neighbours({name: position.at for name, position in positions.items()})

    def shoot(
        self, ship: ShipState, mount: Mount, arrow: Arrow, enemies: Iterable[str] = ()
    ) -> Shoot | NoShot:
        """Fire those of these guns that bear along the arrow. `enemies` are those that her side holds."""
        battery, turrets = battery_of(mount), group_of(mount)
        warship, position = self.scenario.warships[ship.name], self.positions[ship.name]
        bow = position.bow(warship)
        bearing = bearing_to(bow, self.positions[arrow.target].at) if arrow.target else arrow.bearing
        guns = warship.guns(mount, ship.damage, ship.silenced, swing(position.heading, bearing))
        if not guns:
            return NoShot(ship=ship.name, weapon=battery, turrets=turrets, why="cannot bear")
        aim = self.positions[arrow.target].at if arrow.target else advance(bow, bearing, min(arrow.estimates))
        if land_between(self.scenario, position.at, aim):
            return NoShot(ship=ship.name, weapon=battery, turrets=turrets, why="land")
        target = (
            arrow.target or self._nearest(enemies, advance(bow, bearing, arrow.estimates[0])) or ship.name
        )
        along, right = offset(bow, bearing, self.positions[target].at)
        return Shoot(
            turn=self.turn,
            ship=ship.name,
            battery=battery,
            turrets=turrets,
            laid="at will" if arrow.at_will else "ship" if arrow.target else "bearing",
            target=target,
            bearing=bearing,
            guns=guns,
            masked=warship.guns(mount, ship.damage, ship.silenced) - guns,
            estimates=arrow.estimates,
            step=arrow.step,
            range=whole(along),
            wide=whole(-right),
            unaimed=self.scenario.withholds_ranges and not arrow.estimated,
            hits=tuple(self._hits(warship.batteries[battery], ship.name, bow, bearing, arrow, guns)),
        )

    def _nearest(self, ships: Iterable[str], point: Point) -> str:
        places = {name: self.positions[name].at for name in ships}
        return Neighbours(places).nearest(point)[0] if places else ""

    def _hits(
        self, gun: Battery, firer: str, bow: Point, bearing: float, arrow: Arrow, guns: int
    ) -> Iterator[Hit]:
        for estimate in dict.fromkeys(arrow.estimates):
            ranges = shell_ranges(estimate, guns, arrow.step)
            points = [advance(bow, bearing, yards) for yards in ranges]
            near = self.centres.within(points[0], dist(points[0], points[-1]) + self.reach)
            here = self.positions[firer].at
            others = [
                n for n in near if n != firer and not land_between(self.scenario, here, self.positions[n].at)
            ]
            for yards, point in zip(ranges, points, strict=True):
                if (name := self._struck(others, point)) is None:
                    continue
                plate = plate_struck(bearing, self.positions[name].heading)
                struck = blow(gun, self.scenario.warships[name], yards, plate, self.scenario.tables)
                turret = self._turret_at(name, point)
                yield Hit(
                    ship=name,
                    estimate=estimate,
                    range=yards,
                    shells=arrow.estimates.count(estimate),
                    armour=plate,
                    pierced=struck.pierced,
                    damage=whole(
                        struck.damage * fire_factor(self.scenario, self.ships[firer], self.ships[name])
                    ),
                    turret=turret,
                    silences=bool(turret) and struck.pierces_turret,
                )

    def _struck(self, names: Sequence[str], point: Point) -> str | None:
        """Find the ship on which a shell falls. Where hulls overlap, it is the one that it is deepest inside."""
        gaps = [(gap, name) for name in names if (gap := self.hulls[name].range_from(point)) <= 0]
        return min(gaps)[1] if gaps else None

    def _turret_at(self, name: str, point: Point) -> str | None:
        """Find the working turret, if any, on which a shell falls."""
        warship, position = self.scenario.warships[name], self.positions[name]
        along = offset(position.at, position.heading, point)[0] / warship.target.length
        gaps = [
            (gap, turret.name)
            for turret in warship.turrets
            if turret.name not in self.ships[name].silenced
            and (gap := stable_round(abs(turret.along - along))) <= self.scenario.tables.turrets.length / 2
        ]
        return min(gaps)[1] if gaps else None
