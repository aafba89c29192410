"""The start of a battle, and finding a place for a ship that joins it (C15) or floats off (C12)."""

from collections.abc import Iterator, Mapping
from math import sqrt

from rules.core.mooring import hauled_off
from rules.core.view import still_fighting
from rules.dice.rolls import Dice
from rules.sea.collisions import Pose, ease_apart, hull_at
from rules.sea.compass import POINT, nearest_point
from rules.sea.geometry import Point, advance, whole
from rules.sea.wind import find_wind
from rules.yardarm.mechanics.damage import company_of
from rules.yardarm.mechanics.movement import side_of_wind
from rules.yardarm.model.scenario import YardarmScenario
from rules.yardarm.model.ships import Rating, ShipState
from rules.yardarm.model.state import YardarmState

_GOLDEN_ANGLE = 137.5  # degrees; a spiral that turns by it tries every direction evenly
_MOST_BERTHS = 2000


def start(scenario: YardarmScenario, dice: Dice, /) -> YardarmState:
    found = find_wind(scenario.wind.source, dice)
    wind, places, poses = nearest_point(found.wind), dict(_scattered(scenario, dice)), {}
    for name in sorted(scenario.ratings):
        entry = scenario.ratings[name].entry
        heading = nearest_point(found.wind + 180 if entry.heading is None else entry.heading)
        poses[name] = Pose(whole(places[name][0]), whole(places[name][1]), heading * POINT)
    present = {name: pose for name, pose in poses.items() if not scenario.ratings[name].entry.comes_late}
    poses |= _eased(scenario, present)
    ships = tuple(_fitted_out(scenario.ratings[name], pose, wind) for name, pose in poses.items())
    strength = scenario.wind.strength if scenario.weather else "fresh"
    return YardarmState(turn=1, wind=wind, strength=strength, ships=ships, events=(found,))


def _eased(scenario: YardarmScenario, poses: Mapping[str, Pose]) -> dict[str, Pose]:
    """Part the hulls that touch, moving none that is held and putting none aground."""
    eased = ease_apart(poses, scenario.sizes, [n for n in poses if scenario.entry_of[n].hold != "free"])
    return {
        name: Pose(*scenario.water_for(name).last_afloat(poses[name][:2], pose[:2]), pose.heading)
        for name, pose in eased.items()
    }


def _scattered(scenario: YardarmScenario, dice: Dice) -> Iterator[tuple[str, Point]]:
    """Give each ship's place. `scatter` shifts a side as one, so that it keeps its formation (C11)."""
    for side in scenario.sides:
        bearing, yards, first = 0, 0.0, min(ship.name for ship in side.ships)
        if scenario.scatter:
            bearing = dice.roll(360, first, "scatter bearing")
            # The root spreads the places evenly over the circle.
            yards = scenario.scatter * sqrt(dice.roll(100, first, "scatter distance") / 100)
        for ship in side.ships:
            place = ship.at
            if yards and ship.hold == "free":
                place = advance(place, bearing, yards)
                place = scenario.sea.nearest_on(place) if scenario.sea else place
                place = scenario.water_for(ship.name).last_afloat(ship.at, place)
            yield ship.name, place


def _fitted_out(rating: Rating, pose: Pose, wind: int) -> ShipState:
    """Make her first state. Earlier damage brings its casualties' points, and no critical hit."""
    entry, heading, whole_ship = rating.entry, nearest_point(pose.heading), rating.defense.hundredths
    damage = min(whole((entry.damage or 0) * whole_ship), whole_ship - 1)
    return ShipState(
        name=rating.name,
        fate="expected" if entry.comes_late else "fighting",
        hold=entry.hold,
        x=whole(pose.x),
        y=whole(pose.y),
        heading=heading,
        falls_to=side_of_wind(heading, wind, 1),
        damage=damage,
        points=company_of(rating).twentieths(damage),
    )


def with_arrivals(scenario: YardarmScenario, state: YardarmState) -> YardarmState:
    """Bring on the ships that are due in the turn that now awaits orders."""
    due = [s for s in state.ships if s.fate == "expected" and scenario.entry_of[s.name].arrives == state.turn]
    if not due:
        return state
    afloat = still_fighting(state.ships)
    for ship in due:
        x, y = _free_berth(scenario, ship, afloat)
        afloat[ship.name] = ship.model_copy(update={"fate": "fighting", "x": x, "y": y})
    ships = tuple(afloat.get(ship.name, ship) for ship in state.ships)
    return state.model_copy(update={"ships": ships})


def floated_off(
    scenario: YardarmScenario, ship: ShipState, wind: int, fleet: Mapping[str, ShipState]
) -> ShipState:
    """Haul a ship that has floated off astern, and round to seaward (C12). One that is grappled stays as she is."""
    if ship.grappled:
        return ship
    (x, y), seaward = hauled_off(
        scenario, ship.name, ship.at, ship.pose.heading, scenario.sizes[ship.name].length
    )
    heading = nearest_point(seaward)
    ship = ship.model_copy(
        update={"x": x, "y": y, "heading": heading, "falls_to": side_of_wind(heading, wind, 1)}
    )
    x, y = _free_berth(scenario, ship, {name: other for name, other in fleet.items() if name != ship.name})
    return ship.model_copy(update={"x": x, "y": y})


def _free_berth(
    scenario: YardarmScenario, ship: ShipState, others: Mapping[str, ShipState]
) -> tuple[int, int]:
    """Find her own place, or the nearest that is free. No other ship gives way, which would betray her."""
    size, sea, water = scenario.sizes[ship.name], scenario.sea, scenario.water_for(ship.name)
    hulls = [hull_at(other.pose, scenario.sizes[name]) for name, other in others.items()]
    for tries in range(_MOST_BERTHS):
        x, y = map(whole, advance(ship.at, tries * _GOLDEN_ANGLE, size.beam * sqrt(tries)))
        hull = hull_at(Pose(x, y, ship.pose.heading), size)
        afloat = not (sea and sea.room((x, y)) < 0) and water.is_clear(ship.at, (x, y))
        if afloat and all(hull.gap(other) >= 0 for other in hulls):
            return x, y
    return ship.at
