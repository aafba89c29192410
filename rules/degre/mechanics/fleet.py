"""The `fleet` option (G9 to G13): what it does to a ship's sailing and to her dice."""

from collections.abc import Mapping

from rules.core.land import Hold
from rules.degre.mechanics.sailing import Rig
from rules.degre.mechanics.shore import dangers_to
from rules.degre.model.grid import Square, ahead, bearing
from rules.degre.model.scenario import DeGreScenario
from rules.degre.model.ships import Ship
from rules.degre.model.tables import Fleet


def broadside_dice(
    guns: int,
    *,
    full: bool,
    fleet: Fleet | None = None,
    crippled: bool = False,
    rake: bool = False,
    in_line: bool = False,
) -> int:
    """The dice thrown by a ship that has `guns` in a full broadside. Without `fleet`, only `full` counts."""
    dice = guns if full else (guns + 1) // 2
    if fleet is None or not guns:
        return dice
    return ((dice + 1) // 2 if crippled else dice) + rake * fleet.rake_dice + in_line * fleet.line_dice


def is_crippled(scenario: DeGreScenario, name: str, hull: int) -> bool:
    """Whether she is crippled with so much hull left (G10)."""
    fleet = scenario.fleet
    return fleet is not None and 100 * hull <= fleet.crippled_percent * scenario.figures[name].hull


def rakes(at: Square, target: Ship) -> bool:
    """Whether that square is dead ahead or dead astern of her (G11)."""
    return target.hold != "ashore" and (bearing(target.at, at) - target.heading) % 180 == 0


def consorts(ship: Ship, holders: Mapping[Square, Ship]) -> list[Ship]:
    """The friends that she is in line with (G12)."""
    near = (holders.get(ahead(ship.at, ship.heading, way)) for way in (1, -1))
    alike = (one for one in near if one and (one.side, one.heading) == (ship.side, ship.heading))
    return [one for one in alike if "ashore" not in (one.hold, ship.hold)]


def rig_of(scenario: DeGreScenario, name: str, hull: int, hold: Hold = "free") -> Rig:
    """How she sails with so much hull left (G4, G9, G10, G13), or turns if she is held fast (C12 to C14)."""
    if hold != "free":
        springs = hold in ("anchored", "weighing") and scenario.entries[name].springs
        return Rig(0, turn_at_rest=scenario.coast_table.springs if springs else 0)
    dangers = dangers_to(scenario, name)
    fleet, mobility = scenario.fleet, scenario.figures[name].mobility
    if fleet is None:
        return Rig(mobility, dangers=dangers)
    light = scenario.entries[name].rate != "ship of the line"
    extra = light * fleet.light_squares - is_crippled(scenario, name, hull) * fleet.crippled_squares
    return Rig(mobility, extra, fleet.turn_at_rest, dangers)
