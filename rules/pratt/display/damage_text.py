"""A ship's damage in words."""

from rules.base.text import count, listed
from rules.core.mooring import HOLDS_TOLD
from rules.pratt.model.afloat import Ship
from rules.pratt.model.scenario import PrattScenario
from rules.sea.geometry import whole


def percent(scenario: PrattScenario, ship: Ship) -> str:
    """Write damage as a percentage: never 0% if she is hurt, nor 100% if she floats."""
    share = scenario.warships[ship.name].loss(ship.damage)
    return f"{min(99, max(1, whole(100 * share))) if 0 < share < 1 else whole(100 * share)}%"


def hurt(scenario: PrattScenario, ship: Ship) -> str:
    if ship.fate != "fighting":
        return ship.fate
    return f"{percent(scenario, ship)} damaged" if ship.damage else "unhurt"


def condition(scenario: PrattScenario, ship: Ship) -> str:
    """Say how badly she is hurt, and what she has left."""
    held = f"{HOLDS_TOLD[ship.hold]}, " if ship.is_held and ship.fate == "fighting" else ""
    return held + _damage(scenario, ship)


def _damage(scenario: PrattScenario, ship: Ship) -> str:
    warship = scenario.warships[ship.name]
    if not ship.damage:
        return "unhurt"
    lost = f"{percent(scenario, ship)} damaged"
    if ship.fate == "sunk" or ship.hold == "ashore":
        return lost
    left = [count(warship.knots(ship.damage), "knot")]
    if warship.turrets:
        left.insert(0, count(warship.guns("main", ship.damage, ship.silenced), "main gun"))
    silenced = f"; {turrets(ship.silenced)} out" if ship.silenced else ""
    return f"{lost}, {listed(left)} left{silenced}"


def turrets(names: tuple[str, ...]) -> str:
    return f"{listed(names)} turret{'s' if len(names) > 1 else ''}"
