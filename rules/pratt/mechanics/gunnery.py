"""P4 to P11: the umpire measures along each arrow, and sees what the shells fall on. There are no dice."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.pratt.mechanics.damage import blow, plate_struck
from rules.pratt.mechanics.laying import Arrow, shell_ranges
from rules.pratt.model.events import Hit, NoShot, Shoot
from rules.pratt.model.scenario import PrattScenario
from rules.pratt.model.state import Position, ShipState
from rules.pratt.model.warship import Battery, Mount, Warship, battery_of, group_of
from rules.sea.compass import swing
from rules.sea.geometry import (
    Neighbours,
    Outline,
    Point,
    Sweep,
    advance,
    bearing_to,
    direction,
    offset,
    outline,
    stable_round,
    whole,
)


class _Piece(NamedTuple):
    """A ship as she stands on the floor."""

    name: str
    warship: Warship
    silenced: tuple[str, ...]
    at: Point
    heading: float
    ahead: Point  # her heading, as a vector one yard long
    bow: Point  # of her real hull
    hull: Outline  # the oversize one

    def turret_at(self, point: Point, length: float) -> str | None:
        """Find the turret on which a shell falls. Their `length` is a share of hers."""
        (x, y), (east, north), half = self.at, self.ahead, length / 2
        along = ((point[0] - x) * east + (point[1] - y) * north) / self.warship.target.length
        low, high, gaps = along - half - 1e-3, along + half + 1e-3, []
        for turret, _, _, middle in self.warship.turrets:
            if low < middle < high and turret not in self.silenced:
                gaps.append((stable_round(abs(middle - along)), turret))
        return min(gaps)[1] if gaps and min(gaps)[0] <= half else None


def _piece(ship: ShipState, warship: Warship, fix: Position) -> _Piece:
    at, heading = (float(fix.x), float(fix.y)), fix.heading
    hull = outline(at, heading, *warship.target)
    return _Piece(ship.name, warship, ship.silenced, at, heading, direction(heading), fix.bow(warship), hull)


class Floor:
    """The oversize hulls as they stand for one turn's fire, indexed so that an arrow looks at few."""

    def __init__(
        self,
        scenario: PrattScenario,
        ships: Mapping[str, ShipState],
        fixes: Mapping[str, Position],
        turn: int,
    ) -> None:
        self.scenario, self.turn, self.tables = scenario, turn, scenario.tables
        warships, self.by_eye = scenario.warships, scenario.withholds_ranges
        self.pieces = {name: _piece(ships[name], warships[name], fix) for name, fix in fixes.items()}
        self.centres = Sweep([(piece.at, piece) for piece in self.pieces.values()])
        # No hull reaches farther than this from its centre.
        self.reach = max((max(warships[name].target) for name in fixes), default=0) / 2 + 1

    def shoot(self, ship: ShipState, mount: Mount, arrow: Arrow) -> Shoot | NoShot:
        battery, turrets, damage = battery_of(mount), group_of(mount), ship.damage
        name, warship, silenced, _, heading, _, bow, _ = firer = self.pieces[ship.name]
        bearing = bearing_to(bow, self.pieces[arrow.target].at) if arrow.target else arrow.bearing
        guns = warship.guns(mount, damage, silenced, swing(heading, bearing))
        if not guns:
            return NoShot(ship=name, weapon=battery, turrets=turrets, why="cannot bear")
        target = arrow.target or self._nearest_enemy(name, advance(bow, bearing, arrow.estimates[0]))
        along, right = offset(bow, bearing, self.pieces[target].at)
        return Shoot(
            turn=self.turn,
            ship=name,
            battery=battery,
            turrets=turrets,
            laid="at will" if arrow.at_will else "ship" if arrow.target else "bearing",
            target=target,
            bearing=bearing,
            guns=guns,
            masked=warship.guns(mount, damage, silenced) - guns,
            estimates=arrow.estimates,
            step=arrow.step,
            range=whole(along),
            wide=whole(-right),
            unaimed=self.by_eye and not arrow.estimated,
            hits=self._hits(warship.batteries[battery], firer, bearing, arrow, guns),
        )

    def _nearest_enemy(self, firer: str, point: Point) -> str:
        side_of = self.scenario.side_of
        enemies = {name: piece.at for name, piece in self.pieces.items() if side_of[name] != side_of[firer]}
        return Neighbours(enemies).nearest(point)[0] if enemies else firer

    def _hits(self, gun: Battery, firer: _Piece, bearing: float, arrow: Arrow, guns: int) -> tuple[Hit, ...]:
        (x, y), (east, north), estimates, step = firer.bow, direction(bearing), arrow.estimates, arrow.step
        first, last = min(estimates) - guns * step / 2, max(estimates) + guns * step / 2
        near, far, crossed = self._crossed(firer, east, north, first, last)
        if not crossed:
            return ()
        hits, tables = [], self.tables
        for estimate in dict.fromkeys(estimates):
            for yards in shell_ranges(estimate, guns, step):
                if not near <= yards <= far:
                    continue
                point = x + east * yards, y + north * yards
                if (struck := _struck(crossed, point)) is None:
                    continue
                plate = plate_struck(bearing, struck.heading)
                pierced, damage, pierces_turret = blow(gun, struck.warship, yards, plate, tables)
                turret = struck.turret_at(point, tables.turrets.length)
                hits.append(
                    Hit(
                        ship=struck.name,
                        estimate=estimate,
                        range=yards,
                        shells=estimates.count(estimate),
                        armour=plate,
                        pierced=pierced,
                        damage=damage,
                        turret=turret,
                        silences=bool(turret) and pierces_turret,
                    )
                )
        return tuple(hits)

    def _crossed(
        self, firer: _Piece, east: float, north: float, first: float, last: float
    ) -> tuple[int, int, list[_Piece]]:
        """Narrow a stretch of an arrow to the ranges at which a shell might hit, and the ships that it might."""
        (x, y), reach = firer.bow, self.reach
        near, far, crossed = last, first, []
        start, end = (x + east * first, y + north * first), (x + east * last, y + north * last)
        for piece in self.centres.about(start, end, reach):
            dx, dy, (her_east, her_north) = piece.at[0] - x, piece.at[1] - y, piece.ahead
            if abs(dx * north - dy * east) > reach or piece is firer:
                continue
            # It must fall abreast of her, and within half her beam of the line of her keel. Take the stricter.
            crossing, beam = east * her_north - north * her_east, piece.hull.radius + 1
            if abs(crossing) * reach > beam:
                middle, half = (dx * her_north - dy * her_east) / crossing, beam / abs(crossing)
            else:
                middle, half = dx * east + dy * north, reach
            near, far = min(near, middle - half), max(far, middle + half)
            crossed.append(piece)
        return int(near), int(far), crossed


def _struck(pieces: list[_Piece], point: Point) -> _Piece | None:
    """Find the ship on which a shell falls. Where hulls overlap, it is the one that it is deepest inside."""
    struck, depth = None, 0.0
    for piece in pieces:
        gap = piece.hull.range_from(point)
        if gap < depth or (gap == depth and (struck is None or piece.name < struck.name)):
            struck, depth = piece, gap
    return struck
