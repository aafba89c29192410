"""P3: a move along an arc, and what the edge of the sea does to it (C3, C7)."""

import math
from collections.abc import Iterable
from itertools import product
from typing import Literal, NamedTuple

from rules.core.mooring import swung
from rules.core.victory import makes_escape
from rules.pratt.mechanics.shore import sea_room
from rules.pratt.model.afloat import Position, Ship, ShipState, Station
from rules.pratt.model.orders import Helm, ShipOrders, Speed
from rules.pratt.model.scenario import PrattScenario
from rules.pratt.model.tables import Tables
from rules.sea.coast import Ground
from rules.sea.collisions import Pose
from rules.sea.compass import swing
from rules.sea.edge import Sea
from rules.sea.geometry import advance

STEPS = 8  # straight legs in a move; none strays more than a few yards from the arc
_HELMS = 9  # turns to either hand that a ship tries, to keep off the ground
Hindrance = Literal["edge", "land", "speed", "helm"]


class Course(NamedTuple):
    """A move as it will go if no ship is in the way."""

    turn: float
    speed: float
    path: list[Pose]
    leaves: bool  # whether she is ordered off the sea
    hindrances: list[Hindrance]
    escapes: bool = False
    strikes: Ground | None = None
    held: bool = False  # aground, at anchor or on shore

    @property
    def departure(self) -> str:
        """What she does if the move takes her off the sea, and otherwise empty."""
        return "escapes" if self.escapes else "withdraws" if self.leaves else ""


def along_arc(start: Pose, turn: float, yards: float) -> Pose:
    """Find where she is after turning evenly through `turn` degrees over so many yards."""
    half = math.radians(turn) / 2
    chord = yards * math.sin(half) / half if half else yards
    x, y = advance(start[:2], start.heading + turn / 2, chord)
    return Pose(x, y, (start.heading + turn) % 360)


def arc(start: Pose, turn: float, yards: float, steps: int = STEPS) -> list[Pose]:
    return [start] + [along_arc(start, turn * n / steps, yards * n / steps) for n in range(1, steps + 1)]


def speed_limits(speed: float, knots_left: float, tables: Tables) -> tuple[float, float]:
    change = tables.move.speed_change
    return min(knots_left, max(0.0, round(speed - change, 2))), min(knots_left, round(speed + change, 2))


def held_on(position: Position, speed: float, tables: Tables) -> Position:
    """Find where one move straight ahead takes her, which is her reckoning."""
    return Position.of(
        advance(position.at, position.heading, speed * tables.move.yards_a_knot), position.heading, speed
    )


def course_of(scenario: PrattScenario, ship: Ship, position: Position, sheet: ShipOrders) -> Course:
    name = ship.name
    if ship.is_held and not (ship.at_anchor and sheet.cable and sheet.cable.how == "cut cable"):
        wanted = _wanted_turn(sheet.helm, position.heading, scenario.warships[name].turn) or 0
        turn = swing(position.heading, swung(scenario, ship, position.heading, wanted, None))
        return Course(turn, 0, arc(position.pose, turn, 0), False, [], held=True)
    course = _on_open_water(scenario, name, position, ship.damage, sheet)
    if not (water := scenario.water_for(name)):
        return course
    steered = _wanted_turn(sheet.helm, position.heading, scenario.warships[name].turn) is not None
    if not steered and sea_room(scenario, name, course.path, course.speed) < 1:
        course = _clear_of_the_ground(scenario, ship, position, course)
    if strike := water.strike(course.path):
        return course._replace(strikes=strike.ground, leaves=False, escapes=False)
    return course


def _clear_of_the_ground(scenario: PrattScenario, ship: Ship, position: Position, wanted: Course) -> Course:
    """Find the least turn that leaves her room, slowing only if none does, or else the best there is (C12)."""
    warship, sea, rooms = scenario.warships[ship.name], scenario.sea, []
    least = speed_limits(position.speed, warship.knots(ship.damage), scenario.tables)[0]
    speeds = dict.fromkeys((wanted.speed, round((wanted.speed + least) / 2, 2), least))
    for speed, step, hand in product(speeds, range(_HELMS + 1), (1, -1)):
        turn = warship.turn * step * hand / _HELMS
        path = arc(position.pose, turn, speed * scenario.tables.move.yards_a_knot)
        if (sea and sea.room(path[-1][:2]) < 0) or (hand < 0 and not step):
            continue
        course = Course(turn, speed, path, False, ["land"])
        if (room := sea_room(scenario, ship.name, path, speed)) == 1:
            return course
        rooms.append((room, course))
    return max(rooms, key=lambda one: (one[0], -one[1].speed))[1] if rooms else wanted


def _on_open_water(
    scenario: PrattScenario, name: str, position: Position, damage: int, sheet: ShipOrders
) -> Course:
    warship, sea = scenario.warships[name], scenario.sea and scenario.sea.open_to(scenario.exits(name))
    least, most = speed_limits(position.speed, warship.knots(damage), scenario.tables)
    wanted_speed = _wanted_speed(sheet.speed, position.speed, least, most)
    speed = min(most, max(least, wanted_speed))
    yards = speed * scenario.tables.move.yards_a_knot
    wanted_turn = _wanted_turn(sheet.helm, position.heading, warship.turn)
    turn = min(warship.turn, max(-warship.turn, wanted_turn or 0))
    hindrances: list[Hindrance] = []
    if sheet.speed and speed != wanted_speed and not all_she_has(scenario, name, damage, speed, wanted_speed):
        hindrances.append("speed")
    if abs((wanted_turn or 0) - turn) > 0.5:
        hindrances.append("helm")
    if sea is None or wanted_turn is not None:
        path = arc(position.pose, turn, yards)
        leaves = sea is not None and sea.room(path[-1][:2]) < 0
        return Course(turn, speed, path, leaves, hindrances, makes_escape(scenario, name, path[-1][:2]))
    turn = _clear_of_the_edge(sea, position.pose, yards, warship.turn)
    path = [Pose(*sea.nearest_on(pose[:2]), pose.heading) for pose in arc(position.pose, turn, yards)]
    escaping = makes_escape(scenario, name, path[-1][:2])
    return Course(turn, speed, path, False, [*hindrances, "edge"] if turn else hindrances, escaping)


def escaped_ships(
    scenario: PrattScenario, ships: Iterable[ShipState], stations: Iterable[Station]
) -> set[str]:
    gone = {ship.name for ship in ships if ship.fate == "withdrawn"}
    return {
        one.name for one in stations if one.name in gone and makes_escape(scenario, one.name, one.position.at)
    }


def all_she_has(scenario: PrattScenario, name: str, damage: int, speed: float, wanted: float) -> bool:
    """Tell whether nothing but damage keeps her from the speed that is wanted (P18)."""
    warship = scenario.warships[name]
    return scenario.forgives_lost_speed and warship.knots(damage) == speed < wanted <= warship.knots(0)


def _wanted_speed(order: Speed | None, now: float, least: float, most: float) -> float:
    if order is None:
        return now
    return (
        {"full": most, "stop": least, "hold": now}[order.knots]
        if isinstance(order.knots, str)
        else order.knots
    )


def _wanted_turn(order: Helm | None, heading: float, most: int) -> float | None:
    """Find the turn that was ordered; None if the helm is left to her."""
    if order is None:
        return None
    if order.course is not None:
        return round(swing(heading, order.course), 2)
    return math.copysign(most, order.turn) if order.hard and order.turn else order.turn


def _clear_of_the_edge(sea: Sea, start: Pose, yards: float, most: int) -> float:
    """Find the least turn that keeps her on the sea with water ahead to turn in, or else the best there is."""

    def room(turn: float) -> float:
        end = along_arc(start, turn, yards)
        return min(0, sea.room(end[:2]), sea.room_ahead(end[:2], end.heading, yards * 0.7))

    if room(0) == 0:
        return 0
    return max((most * sixth * hand / 6 for sixth in range(7) for hand in (1, -1)), key=room)
