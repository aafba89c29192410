"""The referee's corrections. No refusal depends on where any ship is."""

from rules.base.errors import Refusal
from rules.base.text import escape_markdown, quote
from rules.core.entries import FARTHEST
from rules.core.mooring import hauled_off, set_free
from rules.core.ruleset import Adjustable
from rules.core.view import still_fighting
from rules.orders.clause import YARDS, Cursor, clause_of
from rules.orders.position import read_position
from rules.pratt.mechanics.lookout import as_reported
from rules.pratt.mechanics.opening import eased, is_open
from rules.pratt.model.afloat import Position, ShipState, Sighting
from rules.pratt.model.scenario import PrattScenario
from rules.pratt.model.state import PrattState
from rules.sea.geometry import Point, advance, whole

_FARTHEST_SHIFT = 50_000


def adjust(scenario: PrattScenario, state: PrattState, name: str, what: Adjustable, to: str) -> PrattState:
    if what == "wind":
        raise Refusal("There is no wind in this game. Adjust a ship's position, heading or damage.")
    ship = still_fighting(state.ships).get(name)
    if ship is None:
        raise Refusal(f"No ship called {quote(name)} is still fighting. Name one that is.")
    position = next(station.position for station in state.stations if station.name == name)
    reckoned = ship.reckoning
    # The change is announced, so the reckoning and the lookouts take in what was said, and nothing more.
    if what == "position":
        at = _shifted(scenario, position, to) if scenario.withholds_ranges else _position(scenario, to)
        _check_ground(scenario, ship, at)
        ship = ship.model_copy(update={"hold": "free"}) if ship.is_aground else ship
        position, reckoned = (Position.of(at, old.heading, old.speed) for old in (position, reckoned))
    elif what in ("grounding", "anchor"):
        was, ship = ship, set_free(scenario, ship, what, to)
        if was.is_aground and not ship.is_aground:
            length = scenario.warships[name].hull.length
            position = Position.of(*hauled_off(scenario, name, position.at, position.heading, length), 0)
    elif what == "heading":
        heading = _heading(to)
        position, reckoned = (Position.of(old.at, heading, old.speed) for old in (position, reckoned))
    else:
        ship = ship.model_copy(update={"damage": _damage(scenario, name, to)})
        knots = scenario.warships[name].knots(ship.damage)
        position, reckoned = (
            Position.of(old.at, old.heading, min(old.speed, knots)) for old in (position, reckoned)
        )
    ship = ship.model_copy(update={"reckoning": reckoned})
    return _with_ship(scenario, state, ship, position, what)


def _check_ground(scenario: PrattScenario, ship: ShipState, at: Point) -> None:
    name = escape_markdown(ship.name)
    if ship.hold == "ashore":
        raise Refusal(f"{name} is a battery, and cannot be moved.")
    if ground := scenario.water_for(ship.name).ground_at(at):
        raise Refusal(
            f"That would put {name} on {escape_markdown(ground.told)}. Give a place where she floats."
        )


def _with_ship(
    scenario: PrattScenario, state: PrattState, ship: ShipState, position: Position, what: Adjustable
) -> PrattState:
    ships = tuple(ship if other.name == ship.name else other for other in state.ships)
    fighting = still_fighting(ships)
    afloat = {station.name: station.position for station in state.stations if station.name in fighting}
    positions, fouls = eased(scenario, afloat | {ship.name: position}, ships, state.turn - 1)
    sightings = tuple(
        _told(scenario, seen, ship, position, afloat[ship.name], what) if seen.ship == ship.name else seen
        for seen in state.sightings
    )
    return state.model_copy(
        update={
            "ships": ships,
            "stations": tuple(
                s.model_copy(update={"position": positions.get(s.name, s.position)}) for s in state.stations
            ),
            "sightings": sightings,
            "events": (*state.events, *(foul for foul in fouls if is_open(scenario, foul))),
        }
    )


def _told(
    scenario: PrattScenario,
    seen: Sighting,
    ship: ShipState,
    position: Position,
    was: Position,
    what: Adjustable,
) -> Sighting:
    """Take the announced change into a sighting, which keeps its other errors."""
    moved = what == "position"
    if scenario.visibility and not moved:  # the enemy is not told of it
        return seen
    if scenario.rounds_reports and not scenario.visibility:
        rounded = as_reported(position.at if moved else seen.position.at, position, scenario.tables.lookout)
        return seen.model_copy(update={"position": rounded})

    def changed(old: Position) -> Position:
        at = (
            (old.x + position.x - was.x, old.y + position.y - was.y)
            if scenario.by_eye or scenario.visibility
            else position.at
            if moved
            else old.at
        )
        knots = scenario.warships[ship.name].knots(ship.damage)
        return Position.of(at, position.heading if what == "heading" else old.heading, min(old.speed, knots))

    report, doubt = (
        seen.report and changed(seen.report),
        (0, 0) if moved and not scenario.visibility else seen.doubt,
    )
    return seen.model_copy(update={"position": changed(seen.position), "report": report, "doubt": doubt})


def _shifted(scenario: PrattScenario, position: Position, to: str) -> Point:
    """Read how far to move her, and which way. A correction is public, and two places would give a range (P15)."""
    words = Cursor(clause_of(to))
    yards = words.number()
    words.take(*YARDS)
    bearing = None if read_position(to, longest_range=0) else words.bearing()
    if yards is None or bearing is None or words.rest or not 0 < yards <= _FARTHEST_SHIFT:
        raise Refusal(
            f"{quote(to)} will not do by eye, where no place is told. Say how far to move her, up to "
            f"{_FARTHEST_SHIFT:,} yards, and towards which point of the compass, as in `500 yards NE`."
        )
    at = advance(position.at, bearing, yards)
    return scenario.sea.nearest_on(at) if scenario.sea else at


def _position(scenario: PrattScenario, to: str) -> tuple[int, int]:
    at = read_position(to, longest_range=100_000)
    if at is None or max(map(abs, at)) > FARTHEST:
        raise Refusal(
            f"{quote(to)} is no position. Give yards east and north, each within {FARTHEST:,}, "
            "as in `2000 -14000`."
        )
    east, north = at
    if scenario.sea and scenario.sea.room((whole(east), whole(north))) < 0:
        width, height = scenario.sea.size
        raise Refusal(f"{quote(to)} is off the sea, which is {width:,} by {height:,} yards about 0 0.")
    return whole(east), whole(north)


def _heading(to: str) -> float:
    words = Cursor(clause_of(to))
    heading = words.bearing()
    if heading is None or words.rest:
        raise Refusal(f"{quote(to)} is no heading. Give degrees, as in `120`, or a point such as `SW`.")
    return heading


def _damage(scenario: PrattScenario, name: str, to: str) -> int:
    words, full = Cursor(clause_of(to)), scenario.warships[name].points
    number = words.number()
    words.take("points", "pts")
    damage = -1 if number is None or words.rest else whole(number * (full if "%" in to else 100))
    if not 0 <= damage < 100 * full:
        raise Refusal(
            f"{quote(to)} is no damage for {escape_markdown(name)}. Give all that she has taken, from 0 to under her "
            f"{full:,} points, or a share such as `40%`."
        )
    return damage
