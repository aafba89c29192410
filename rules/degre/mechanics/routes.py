"""How many turns it takes to sail somewhere, so that a ship beats to windward and rounds land by the shortest way."""

from collections.abc import Collection, Mapping
from itertools import chain

from rules.degre.mechanics.sailing import TURNS, Rig
from rules.degre.mechanics.shore import among, stops_shot
from rules.degre.model.grid import STEPS, Size, Square, ahead, distance, on_sea, rings
from rules.degre.model.scenario import DeGreScenario

_LAND_NEAR = 2  # squares outside the box between a ship and her goal, beyond which she can ignore it


def turns_to(goals: Collection[Square], start: Square, rig: Rig, wind: int, size: Size) -> dict[Square, int]:
    """Count the turns to the nearest goal from each square that is at most one turn farther off than `start`.

    Her heading is left out, since a closing and an opening turn together bring her to any course.
    """
    reach = {(course + 180) % 360: rig.allowance(course, wind) for course in STEPS}
    turns, latest, count = dict.fromkeys(goals, 0), list(goals), 0
    while latest and count <= turns.get(start, count):
        count += 1
        found = (
            ahead(square, back, steps + 1)
            for square in latest
            for back, most in reach.items()
            for steps in range(rig.afloat_for(square, back, most))
        )
        latest = list({square for square in found if square not in turns and on_sea(square, size)})
        turns |= dict.fromkeys(latest, count)
    return turns


def turns_onward(turns: Mapping[Square, int], at: Square, heading: int, rig: Rig, wind: int) -> int:
    """Count the fewest turns that would be left after her next move, if this one ends so."""
    courses = [(heading + turn) % 360 for turn in TURNS]
    ends = (
        ahead(at, course, steps)
        for course in courses
        for steps in range(rig.afloat_for(at, course, rig.allowance(course, wind)) + 1)
    )
    return min((turns[end] for end in ends if end in turns), default=len(turns))


def way_round(
    scenario: DeGreScenario, start: Square, mark: Square, rig: Rig, wind: int, within: int
) -> dict[Square, int]:
    """Count the turns to come `within` so many squares of a mark, with no land between, or as near as she can.

    It is empty if no danger lies near her way, or if there is no way in this wind.
    """
    if not (rig.mobility and any(among(rig.dangers, start, mark, _LAND_NEAR))):
        return {}
    size, goals = scenario.sea.size, list[Square]()
    for far, ring in enumerate(chain([[mark]], rings(mark))):
        if far > max(within, distance(start, mark)) or far > within + len(scenario.tables.hits_on):
            break
        afloat = (at for at in ring if on_sea(at, size) and at not in rig.dangers)
        goals += (at for at in afloat if not stops_shot(scenario, at, mark))
        if far >= within and start in (turns := turns_to(goals, start, rig, wind, size)):
            return turns
    return {}
