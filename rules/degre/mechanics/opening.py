"""The start of a battle: the ships as listed, and the wind once they are placed."""

from collections.abc import Sequence

from rules.core.ruleset import PLACING
from rules.degre.model.events import Event
from rules.degre.model.scenario import DeGreScenario
from rules.degre.model.ships import ShipState
from rules.degre.model.state import DeGreState
from rules.dice.rolls import Dice
from rules.sea.geometry import whole
from rules.sea.wind import find_wind


def start(scenario: DeGreScenario, dice: Dice) -> DeGreState:
    ships = tuple(
        ShipState(
            name=name,
            side=scenario.side_of[name],
            at=entry.square,
            heading=int(entry.heading),
            hull=max(whole(scenario.figures[name].hull * (1 - (entry.damage or 0))), 1),
            hold=entry.hold,
            fate="expected" if entry.comes_late else "fighting",
        )
        for name, entry in sorted(scenario.entries.items())
    )
    if scenario.zones:
        return DeGreState(turn=PLACING, wind=None, ships=ships)
    return under_way(scenario, ships, [], dice)


def under_way(
    scenario: DeGreScenario, ships: tuple[ShipState, ...], events: Sequence[Event], dice: Dice
) -> DeGreState:
    found = find_wind(scenario.wind.source, dice)
    return DeGreState(turn=1, wind=int(found.wind), ships=ships, events=(*events, found))
