"""Lays the guns and tubes from a ship's orders and the lookout's report.

It uses only what the side knows, so the forecast and the preview show just what the umpire will do.
"""

import math
from typing import Literal, NamedTuple

from rules.pratt.mechanics.lookout import Reports
from rules.pratt.mechanics.movement import held_on
from rules.pratt.mechanics.night import star_shell_guns
from rules.pratt.mechanics.shore import land_between
from rules.pratt.mechanics.targets import by_worth
from rules.pratt.model.afloat import Position, Ship
from rules.pratt.model.orders import SHORTEST_ESTIMATE, ShipOrders, StarShell, Torpedoes
from rules.pratt.model.scenario import PrattScenario
from rules.pratt.model.tables import WIDEST_SPREAD, Tables
from rules.pratt.model.vocabulary import rounded
from rules.pratt.model.warship import Mount, battery_of
from rules.sea.compass import swing
from rules.sea.geometry import Point, advance, bearing_to, stable_round, whole

_TARGETS_TRIED = 6  # by a ship that fires at will and cannot bear on the nearest

Silence = Literal["held", "no guns", "target gone", "out of range", "smoke", "star shell", "land"]


class Arrow(NamedTuple):
    target: str | None
    bearing: float  # by the lookout, if it is laid on a ship
    estimates: tuple[int, ...]  # one for each salvo
    step: int
    at_will: bool = False
    estimated: bool = False  # by her captain


class Fan(NamedTuple):
    bearing: float
    spread: float
    tracks: tuple[float, ...]


def lookouts_range(bow: Point, seen: Position) -> int:
    return max(SHORTEST_ESTIMATE, rounded(math.dist(bow, seen.at)))


def lay_guns(
    scenario: PrattScenario,
    ship: Ship,
    position: Position,
    battery: Mount,
    sheet: ShipOrders,
    reports: Reports,
) -> Arrow | Silence:
    order = sheet.fire.get(battery)
    if order and order.hold:
        return "held"
    warship, salvo = scenario.warships[ship.name], scenario.tables.salvo
    if not warship.guns(battery, ship.damage, ship.silenced):
        return "no guns"
    if lay_star_shell(scenario, ship.name, position, sheet.star_shell, reports) and (
        star_shell_guns(warship) == warship.batteries[battery_of(battery)]
    ):
        return "star shell"
    if order is None or not order.aimed:
        return _at_will(scenario, ship, position, battery, reports)
    target, estimates, bearing, step = order.target, order.estimates, order.bearing or 0, order.step
    if target is not None:
        if (seen := reports.of.get(target)) is None:
            return "target gone"
        if ship.name in seen.screened:
            return "smoke"
        bow = position.bow(warship)
        estimates, bearing = (
            estimates or (lookouts_range(bow, seen.position),),
            bearing_to(bow, seen.position.at),
        )
    reach = warship.batteries[battery_of(battery)].reach
    if min(estimates) > reach:
        return "out of range"
    estimates = tuple(min(reach, yards) for yards in estimates)
    # The salvoes take the estimates in turn, so of two the first is fired twice.
    salvoes = (estimates * salvo.a_turn)[: salvo.a_turn]
    step = salvo.step if step is None else min(salvo.most_step, max(salvo.least_step, step))
    return Arrow(target, bearing, salvoes, step, estimated=bool(order.estimates))


def _at_will(
    scenario: PrattScenario, ship: Ship, position: Position, battery: Mount, reports: Reports
) -> Arrow | Silence:
    """Lay the guns on the first enemy in range and in sight on which one bears (C3, P18)."""
    warship, salvo = scenario.warships[ship.name], scenario.tables.salvo
    bow = position.bow(warship)
    picky = scenario.picks_targets and battery != "secondary"
    silence: Silence = "out of range"
    for target in (
        by_worth(scenario, ship.name, bow, reports) if picky else reports.nearest(bow, _TARGETS_TRIED)
    ):
        seen = reports.of[target].position
        estimate, bearing = lookouts_range(bow, seen), bearing_to(bow, seen.at)
        if estimate > warship.batteries[battery_of(battery)].reach:
            continue
        if land_between(scenario, position.at, seen.at):
            silence = "land"
        elif reports.screened(target, ship.name):
            silence = "smoke"
        elif warship.guns(battery, ship.damage, ship.silenced, swing(position.heading, bearing)):
            return Arrow(target, bearing, (estimate,) * salvo.a_turn, salvo.step, at_will=True)
    return silence


def lay_star_shell(
    scenario: PrattScenario, name: str, position: Position, order: StarShell | None, reports: Reports
) -> tuple[int, int] | None:
    """Find where her star shell bursts, if she fires one. Over a ship, it is where she will be if she holds on."""
    warship = scenario.warships[name]
    if not (order and scenario.lights and star_shell_guns(warship)):
        return None
    bow, bearing, yards = position.bow(warship), order.bearing, float(order.yards)
    if seen := reports.of.get(order.target or ""):
        there = held_on(seen.position, seen.position.speed, scenario.tables).at
        bearing, yards = bearing_to(bow, there), math.dist(bow, there)
    if bearing is None:
        return None
    x, y = advance(bow, bearing, min(yards, scenario.lights.star_shell))
    return whole(x), whole(y)


def shell_ranges(estimate: int, guns: int, step: int) -> list[int]:
    """Space one shell for each gun evenly about the estimate (P6)."""
    first = estimate - (guns - 1) * step // 2
    return [max(0, first + n * step) for n in range(guns)]


def lay_tubes(
    order: Torpedoes, position: Position, loaded: int, reports: Reports, tables: Tables
) -> Fan | None:
    """Lay a fan of torpedoes. None if she has nothing to launch, or nothing to launch at."""
    number, bearing = min(loaded, order.number or loaded), order.bearing
    if order.target in reports.of:
        meeting = intercept(
            position.at, reports.of[order.target].position, tables.torpedo.run(order.setting).knots
        )
        bearing = round(meeting[0], 1) % 360
    if bearing is None or not number:
        return None
    spread = min(WIDEST_SPREAD, tables.torpedo.spread if order.spread is None else order.spread)
    if number == 1:
        return Fan(bearing, 0, (bearing,))
    tracks = (round((bearing + spread * (n / (number - 1) - 0.5)) % 360, 2) for n in range(number))
    return Fan(bearing, spread, tuple(tracks))


def intercept(origin: Point, target: Position, knots: float) -> tuple[float, float]:
    """Find the bearing on which a torpedo meets a ship that holds on, and its run: infinite if none can."""
    line = bearing_to(origin, target.at)
    angle = math.radians(target.heading - line)
    across, away = target.speed * math.sin(angle), target.speed * math.cos(angle)
    lead = math.asin(min(1, max(-1, across / knots)))
    closing = stable_round(knots * math.cos(lead) - away)
    if stable_round(abs(across)) >= knots or closing <= 0:
        return line, math.inf
    return stable_round(line + math.degrees(lead)) % 360, math.dist(origin, target.at) * knots / closing
