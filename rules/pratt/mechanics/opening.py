"""The start of a battle. A scenario file is public, so hidden rolls vary what it says (P14)."""

import math
from collections.abc import Collection, Iterable, Mapping
from statistics import fmean

from rules.core.view import still_fighting
from rules.dice.rolls import Dice
from rules.pratt.mechanics import night
from rules.pratt.mechanics.aircraft import spotting
from rules.pratt.mechanics.lookout import hidden_error, sight, sight_in_the_dark
from rules.pratt.mechanics.smoke import standing
from rules.pratt.model.afloat import Position, ShipState, Station
from rules.pratt.model.events import Hindered
from rules.pratt.model.scenario import PrattScenario
from rules.pratt.model.ships import PrattShip
from rules.pratt.model.state import PrattState
from rules.sea.coast import between
from rules.sea.collisions import ease_apart
from rules.sea.compass import swing
from rules.sea.geometry import advance, bearing_to, stable_round, whole
from rules.sea.neighbours import Neighbours
from rules.sea.water import Helming

# A ship is in line if a friend on the same heading is listed within so many yards, and degrees of dead ahead.
_NEXT_AHEAD = 4000
_OUT_OF_LINE = 10


def start(scenario: PrattScenario, dice: Dice) -> PrattState:
    listed = {name: _as_listed(ship) for name, ship in sorted(scenario.entries.items())}
    varied: dict[str, Position] = {}
    for line in _lines(scenario, _nearer_or_farther(scenario, listed, dice)):
        varied |= _varied(scenario, line, dice)
    ships = tuple(_as_she_begins(scenario, name, position) for name, position in listed.items())
    for ship in ships:
        placed = (
            listed[ship.name]
            if ship.is_held
            else _afloat(scenario, ship.name, listed[ship.name], varied[ship.name])
        )
        varied[ship.name] = _within_her_powers(scenario, ship, placed)
    varied = dict(sorted(varied.items()))
    positions, fouls = eased(scenario, {name: varied[name] for name in still_fighting(ships)}, ships, turn=0)
    state = PrattState(
        turn=1,
        ships=ships,
        stations=tuple(
            Station(name=name, position=position) for name, position in (varied | positions).items()
        ),
        sightings=(),
        events=tuple(foul for foul in fouls if is_open(scenario, foul)),
    )
    return with_sightings(scenario, None, state, dice)


def with_sightings(
    scenario: PrattScenario, before: PrattState | None, state: PrattState, dice: Dice
) -> PrattState:
    """Add the lookouts' reports to the state that follows a start or a turn."""
    if scenario.visibility:
        # A ship that has just left the fight was there to see, as she is for the logs.
        ships = still_fighting(state.ships).keys() | still_fighting((before or state).ships).keys()
        lines = night.sight(scenario, state, ships)
        sightings = sight_in_the_dark(scenario, state, lines, before.logs if before else {}, dice)
    else:
        positions = {one.name: one.position for one in state.stations}
        screens = standing(scenario, state.screens, state.turn)
        spotted = spotting(scenario, state.flights, state.turn)
        sightings = sight(scenario, state.ships, positions, dice, screens, spotted)
    return state.model_copy(update={"sightings": sightings})


def _as_she_begins(scenario: PrattScenario, name: str, listed: Position) -> ShipState:
    """Give her with any earlier damage, and still expected if she arrives late (C15)."""
    entry, full = scenario.entries[name], 100 * scenario.warships[name].points
    ship = ShipState(
        name=name,
        fate="expected" if entry.comes_late else "fighting",
        damage=min(full - 1, whole(full * (entry.damage or 0))),
        hold=entry.hold,
        reckoning=listed,
    )
    return ship.model_copy(update={"reckoning": _within_her_powers(scenario, ship, listed)})


def _afloat(scenario: PrattScenario, name: str, listed: Position, varied: Position) -> Position:
    """Take back as much of the scatter as would put her beyond the ground, or leave her no room to turn."""
    if not scenario.water_for(name):
        return varied
    yards = varied.speed * scenario.tables.move.yards_a_knot
    for share in (1, 0.5, 0.25):
        position = Position.of(between(listed.at, varied.at, share), varied.heading, varied.speed)
        water = scenario.water_for(name)
        if water.is_safe([listed.pose, position.pose], yards, Helming(scenario.warships[name].turn)):
            return position
    return listed


def _within_her_powers(scenario: PrattScenario, ship: ShipState, position: Position) -> Position:
    knots = scenario.warships[ship.name].knots(ship.damage)
    return position.model_copy(update={"speed": min(position.speed, knots)}) if ship.damage else position


def free_berth(
    scenario: PrattScenario, name: str, wanted: Position, taken: Mapping[str, Position]
) -> Position:
    """Find the nearest place to her own at which a late arrival is a length clear of every ship (C15)."""
    warships = scenario.warships
    room = warships[name].hull.length
    places = (advance(wanted.at, 45 * way, ring * room) for ring in range(1000) for way in range(8))
    free = (
        at
        for at in places
        if not (scenario.sea and scenario.sea.room(at) < 0)
        and scenario.water_for(name).is_clear(wanted.at, at)
        and all(
            stable_round(math.dist(at, there.at)) > (room + warships[other].hull.length) / 2
            for other, there in taken.items()
        )
    )
    return Position.of(next(free, wanted.at), wanted.heading, wanted.speed)


def eased(
    scenario: PrattScenario, positions: Mapping[str, Position], ships: Iterable[ShipState], turn: int
) -> tuple[dict[str, Position], list[Hindered]]:
    """Move the ships clear of one another, and tell which had to be moved (C6)."""
    sizes = {name: scenario.warships[name].hull for name in positions}
    held = {ship.name for ship in ships if ship.is_held}
    poses = ease_apart({name: position.pose for name, position in positions.items()}, sizes, held)
    for name, position in positions.items() if scenario.coast else ():
        if name not in held:
            at = scenario.water_for(name).last_afloat(position.at, poses[name][:2])
            poses[name] = poses[name]._replace(x=at[0], y=at[1])
    clear = {
        name: Position.of(poses[name][:2], position.heading, position.speed)
        for name, position in positions.items()
    }
    return clear, easings(clear, [name for name in positions if clear[name] != positions[name]], turn)


def easings(positions: Mapping[str, Position], moved: Collection[str], turn: int) -> list[Hindered]:
    """Make an event for each ship that was eased apart, naming the one now nearest to her."""
    places = Neighbours({name: position.at for name, position in positions.items()})
    return [
        Hindered(turn=turn, ship=name, how="eased", by=places.nearest(positions[name].at, 2)[-1])
        for name in sorted(moved)
    ]


def is_open(scenario: PrattScenario, event: Hindered) -> bool:
    """Tell whether a hindrance is public at once: it is between enemies, who both know it."""
    return event.by is not None and scenario.side_of[event.by] != scenario.side_of[event.ship]


def _as_listed(ship: PrattShip) -> Position:
    if ship.hold != "free":
        return Position.of(ship.at, ship.heading, 0)
    return Position.of(
        ship.at, ship.heading, whole(ship.knots * 0.75) if ship.speed is None else round(ship.speed, 2)
    )


def _nearer_or_farther(
    scenario: PrattScenario, listed: Mapping[str, Position], dice: Dice
) -> Mapping[str, Position]:
    """P15: move each fleet bodily towards or away from the others, or the file would give the first range."""
    if scenario.eye is None:
        return listed
    stretch = scenario.eye.opening * hidden_error(dice, "", "opening range")
    middles = {
        side: [fmean(listed[name].at[axis] for name in scenario.ships_of(side)) for axis in (0, 1)]
        for side in scenario.side_names
    }
    east, north = (fmean(middle[axis] for middle in middles.values()) for axis in (0, 1))
    placed = {}
    for name, position in listed.items():
        x, y = middles[scenario.side_of[name]]
        at = position.x + (x - east) * stretch, position.y + (y - north) * stretch
        placed[name] = Position.of(
            scenario.sea.nearest_on(at) if scenario.sea else at, position.heading, position.speed
        )
    return placed


def _lines(scenario: PrattScenario, listed: Mapping[str, Position]) -> list[dict[str, Position]]:
    """Group the ships that are listed in line ahead (P18). Any other is a line by herself."""
    lines: list[dict[str, Position]] = []
    for name, position in listed.items():
        joined = [
            line
            for line in lines
            if scenario.starts_in_line
            and scenario.side_of[min(line)] == scenario.side_of[name]
            and any(_in_line(position, other) for other in line.values())
        ]
        lines = [line for line in lines if line not in joined]
        lines.append({name: position} | {other: at for line in joined for other, at in line.items()})
    return lines


def _in_line(one: Position, other: Position) -> bool:
    if one.heading != other.heading or not 0 < stable_round(math.dist(one.at, other.at)) <= _NEXT_AHEAD:
        return False
    off_bow = stable_round(abs(swing(one.heading, bearing_to(one.at, other.at))))
    return min(off_bow, 180 - off_bow) <= _OUT_OF_LINE


def _varied(scenario: PrattScenario, line: dict[str, Position], dice: Dice) -> dict[str, Position]:
    """Shift a line as one. It keeps its heading, since to swing it would throw its ends beyond the scatter."""
    if not scenario.scatter_yards:
        return line
    name, most, sea = min(line), scenario.tables.start, scenario.sea
    # The root spreads the places evenly over the circle; the yard held back is for rounding.
    yards = (scenario.scatter_yards - 1) * math.sqrt(abs(hidden_error(dice, name, "scatter distance")))
    bearing, turn = 180 * hidden_error(dice, name, "scatter bearing"), 0
    if len(line) == 1:
        turn = dice.roll(2 * most.degrees + 1, name, "scatter heading", hidden=True) - 1 - most.degrees
    change = dice.roll(2 * most.knots + 1, name, "scatter speed", hidden=True) - 1 - most.knots
    spare = min(scenario.entries[ship].knots - position.speed for ship, position in line.items())
    varied = {}
    for ship, position in line.items():
        at = advance(position.at, bearing, yards)
        speed = position.speed + (change if len(line) == 1 else min(change, spare))
        speed = min(scenario.entries[ship].knots, max(0, round(speed, 2)))
        varied[ship] = Position.of(sea.nearest_on(at) if sea else at, position.heading + turn, speed)
    return varied
