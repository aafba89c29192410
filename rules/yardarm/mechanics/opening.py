"""The start of a battle: the wind, and the ships as listed."""

from rules.dice.rolls import Dice
from rules.sea.collisions import Pose, ease_apart
from rules.sea.compass import POINT, nearest_point
from rules.sea.geometry import whole
from rules.sea.wind import find_wind
from rules.yardarm.mechanics.movement import side_of_wind
from rules.yardarm.model.scenario import YardarmScenario
from rules.yardarm.model.ships import ShipState
from rules.yardarm.model.state import YardarmState


def start(scenario: YardarmScenario, dice: Dice, /) -> YardarmState:
    found = find_wind(scenario.wind.source, dice)
    wind, poses = nearest_point(found.wind), {}
    for name in sorted(scenario.ratings):
        entry = scenario.ratings[name].entry
        heading = nearest_point(found.wind + 180 if entry.heading is None else entry.heading)
        poses[name] = Pose(whole(entry.at[0]), whole(entry.at[1]), heading * POINT)
    ships = []
    for name, pose in ease_apart(poses, scenario.sizes).items():
        heading = nearest_point(pose.heading)
        falls_to = side_of_wind(heading, wind, 1)
        ships.append(
            ShipState(name=name, x=whole(pose.x), y=whole(pose.y), heading=heading, falls_to=falls_to)
        )
    strength = scenario.wind.strength if scenario.weather else "fresh"
    return YardarmState(turn=1, wind=wind, strength=strength, ships=tuple(ships), events=(found,))
