"""Smoke and aircraft as a captain is told of them, and as they are drawn (P19, P20)."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from rules.base.text import count, escape_markdown, listed
from rules.core.scene import Area, Mark
from rules.pratt.mechanics.aircraft import aircraft_left, turns_aloft
from rules.pratt.mechanics.smoke import screen_along, smoke_left, standing
from rules.pratt.mechanics.view import PrattView
from rules.pratt.model.afloat import Screen
from rules.pratt.model.orders import ShipOrders
from rules.sea.collisions import Pose
from rules.sea.geometry import Point, advance, bearing_to


def smoke_and_aircraft(view: PrattView, name: str, sheet: ShipOrders) -> Iterator[str]:
    """Forecast her orders to make smoke and to launch an aircraft."""
    scenario, ship = view.scenario, view.known[name]
    if sheet.smoke:
        moves = smoke_left(scenario, ship)
        yield f"Makes smoke, leaving {count(moves - 1, 'move')} of it." if moves else "She has no smoke left."
    if sheet.aircraft and scenario.aircraft and aircraft_left(scenario, ship):
        turns = count(scenario.aircraft.turns, "turn")
        yield f"Launches an aircraft, to spot on {escape_markdown(sheet.aircraft)} for the next {turns}."
    elif sheet.aircraft:
        yield "She has no aircraft to launch."


def stores(view: PrattView, name: str) -> Iterator[str]:
    """Tell how much smoke and how many aircraft she has left."""
    moves, aircraft = (left(view.scenario, view.known[name]) for left in (smoke_left, aircraft_left))
    if moves:
        yield f"smoke for {count(moves, 'move')}"
    if aircraft:
        yield f"{aircraft} aircraft"


def overhead(view: PrattView, ships: Sequence[str]) -> Iterator[str]:
    """Warn a captain of the enemy's aircraft over his ships."""
    flights = (flight for flight in view.flights if turns_aloft(view.scenario, flight, view.turn))
    if watched := dict.fromkeys(f.target for f in flights if f.target in ships and f.target in view.own):
        yield f"An enemy **aircraft** is over {listed(map(escape_markdown, watched), most=4)}."


def flights_told(view: PrattView) -> Iterator[str]:
    for flight in view.flights:
        if (turns := turns_aloft(view.scenario, flight, view.turn)) and view.known[
            flight.target
        ].fate == "fighting":
            whose, whom = escape_markdown(flight.ship) or "The enemy", escape_markdown(flight.target)
            yield f"{whose}'s aircraft is over {whom} for {count(turns, 'turn')}."


def smoke_areas(view: PrattView, screens: Iterable[Screen], turn: int) -> list[Area]:
    """Draw those of the screens that stand at that turn's fire."""
    return _areas(view, standing(view.scenario, screens, turn))


def planned_smoke(view: PrattView, name: str, sheet: ShipOrders, path: Sequence[Pose]) -> list[Area]:
    table = view.scenario.smoke
    if table and sheet.smoke and smoke_left(view.scenario, view.known[name]):
        return _areas(view, [screen_along(table, name, view.turn, path)])
    return []


def _areas(view: PrattView, screens: Iterable[Screen]) -> list[Area]:
    half = view.scenario.smoke.width / 2 if view.scenario.smoke else 0
    return [
        Area(
            tuple(
                advance(centre, bearing_to(start, end) + first + 30 * n, half)
                for centre, first in ((start, 90), (end, 270))
                for n in range(7)
            ),
            view.colour(screen.ship),
            "smoke",
        )
        for screen in screens
        for start, end in pairwise((screen.track[0], *screen.track))
    ]


def aircraft_marks(view: PrattView, turn: int, places: Mapping[str, Point], yards: float) -> list[Mark]:
    """Draw each aircraft that spots at that turn's fire, so far off the place at which her enemy is drawn."""
    return [
        Mark(advance(places[flight.target], 315 + 60 * side, yards), "aircraft", side)
        for flight in view.flights
        if flight.launched < turn and turns_aloft(view.scenario, flight, turn) and flight.target in places
        for side in [view.colour(flight.ship)]
    ]
