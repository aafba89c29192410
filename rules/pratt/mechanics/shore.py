"""C12: keeping a steamer off the ground."""

from rules.pratt.model.scenario import PrattScenario
from rules.sea.collisions import Pose
from rules.sea.geometry import Point
from rules.sea.water import Helming

_STEERAGE = 8  # knots: the least at which a ship is reckoned to go on


def sea_room(scenario: PrattScenario, name: str, path: list[Pose], knots: float) -> float:
    """Rate a move: -1 if she grounds, and up to 1 as it leaves her room to go on, slowing if she must."""
    water, move = scenario.water_for(name), scenario.tables.move
    if water.strike(path):
        return -1
    onward = max(min(knots, _STEERAGE), knots - move.speed_change / 2) * move.yards_a_knot
    return water.sea_room(path[-1], onward, Helming(scenario.warships[name].turn))


def land_between(scenario: PrattScenario, start: Point, end: Point) -> bool:
    return bool(scenario.land) and scenario.coast.land.blocks(start, end)


def grounding_damage(scenario: PrattScenario, name: str, knots: float) -> int:
    """Work out what striking the ground at this speed costs her, in hundredths."""
    table = scenario.tables.grounding
    assert table
    return round(100 * scenario.warships[name].points * table.a_knot * max(0, knots - table.slow))
