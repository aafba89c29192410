"""The `fleet` option (G9 to G13): what it does to a ship's sailing and to her dice."""

from collections.abc import Mapping

from rules.degre.mechanics.sailing import Rig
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
    return (bearing(target.at, at) - target.heading) % 180 == 0


def consorts(ship: Ship, holders: Mapping[Square, Ship]) -> list[Ship]:
    """The friends that she is in line with (G12)."""
    near = (holders.get(ahead(ship.at, ship.heading, way)) for way in (1, -1))
    return [one for one in near if one and (one.side, one.heading) == (ship.side, ship.heading)]


def rig_of(scenario: DeGreScenario, name: str, hull: int) -> Rig:
    """How she sails with so much hull left (G4, G9, G10, G13)."""
    fleet, mobility = scenario.fleet, scenario.figures[name].mobility
    if fleet is None:
        return Rig(mobility)
    light = scenario.entries[name].rate != "ship of the line"
    extra = light * fleet.light_squares - is_crippled(scenario, name, hull) * fleet.crippled_squares
    return Rig(mobility, extra, fleet.turn_at_rest)
