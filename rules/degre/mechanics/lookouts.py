"""Who can see whom on the grid, at night or in fog (C11)."""

from collections.abc import Callable, Collection, Container, Iterable
from functools import cache

from rules.core.sight import Grade, Sight
from rules.degre.model.events import Broadside
from rules.degre.model.grid import centre, distance
from rules.degre.model.scenario import DeGreScenario
from rules.degre.model.ships import Ship
from rules.degre.model.state import DeGreState

Seeing = Callable[[str, str], Grade]  # how well a side sees a ship


def by_day(side: str, ship: str) -> Grade:
    return "identified"


def sight(scenario: DeGreScenario, state: DeGreState, ships: Collection[str], /) -> Sight:
    placed = state.ships if state.wind is not None else ()
    places = {ship.name: centre(ship.at) for ship in placed if ship.name in ships}
    fired = {shot.ship for shot in state.happened(Broadside)}
    return Sight(scenario, state.turn, places, distance, fired=fired)


def after_moving(
    scenario: DeGreScenario, turn: int, ships: Iterable[Ship], identified: Container[tuple[str, str]]
) -> Seeing:
    """Give what the gunners see as this turn's moves end. `identified` pairs sides with ships that they knew."""
    if scenario.visibility is None:
        return by_day
    lines = Sight(scenario, turn + 1, {ship.name: centre(ship.at) for ship in ships}, distance)

    @cache
    def seeing(side: str, ship: str) -> Grade:
        grade = lines.grade(side, ship, {})
        return "identified" if grade == "contact" and (side, ship) in identified else grade

    return seeing


def identified_in(state: DeGreState) -> set[tuple[str, str]]:
    return {
        (side, ship)
        for side, log in state.logs.items()
        for ship, contact in log.held(state.turn).items()
        if contact.identified
    }
