"""P20, the option `aircraft`: spotting from the air."""

from collections.abc import Iterable

from rules.pratt.model.afloat import Flight, Ship
from rules.pratt.model.scenario import PrattScenario
from rules.pratt.model.tables import Lookout

_WORST = 0.6  # of the range


def aircraft_left(scenario: PrattScenario, ship: Ship) -> int:
    """Count the aircraft that she can still launch. Damage takes them as it does her tubes (P2)."""
    warship = scenario.warships[ship.name]
    return (
        max(0, warship.left(warship.figures.aircraft, ship.damage) - ship.flown) if scenario.aircraft else 0
    )


def turns_aloft(scenario: PrattScenario, flight: Flight, turn: int) -> int:
    """Count the turns for which it will still spot, counting this one."""
    return max(0, flight.launched + scenario.aircraft.turns + 1 - turn) if scenario.aircraft else 0


def spotting(scenario: PrattScenario, flights: Iterable[Flight], turn: int) -> set[tuple[str, str]]:
    """List each side and enemy over whom it has an aircraft at this turn's fire."""
    return {
        (scenario.side_of.get(flight.ship, ""), flight.target)
        for flight in flights
        if flight.launched < turn and turns_aloft(scenario, flight, turn)
    }


def error_left(scenario: PrattScenario, spotted: bool) -> float:
    return scenario.aircraft.error if scenario.aircraft and spotted else 1


def lookout_errors(scenario: PrattScenario, spotted: bool, vague: bool = False) -> Lookout:
    """Give the lookout's errors: less under an aircraft, and more on a ship that is not identified (C11)."""
    errors = scenario.tables.lookout
    if not (spotted or vague):
        return errors
    share = error_left(scenario, spotted)
    if vague:  # but never so much that a range could come to nothing
        share = 1 / max(scenario.sight_table.unidentified_fire, errors.range_error / _WORST, 0.1)
    return errors.model_copy(update={name: most * share for name, most in errors})
