"""What a side knows of a battle. By day every ship is in plain sight, and every event is witnessed."""

from collections.abc import Iterable
from functools import cached_property

from rules.core.knowledge import Knowledge
from rules.core.mooring import cut_cables
from rules.core.view import PublishedState, View, Waters
from rules.degre.mechanics.fleet import consorts, is_crippled, rig_of
from rules.degre.mechanics.sailing import Rig
from rules.degre.mechanics.witness import witnessed
from rules.degre.model.events import Broadside, Cannonade, Event
from rules.degre.model.grid import Square, centre, distance, neighbours, square_name
from rules.degre.model.scenario import DeGreScenario
from rules.degre.model.ships import Ship, ShipState
from rules.degre.model.state import DeGreState
from rules.orders.order import Order
from rules.sea.geometry import Point, whole
from rules.sea.neighbours import Neighbours


class GridWaters(Waters):
    wind: int | None  # None until the fleets are placed


class DeGreView(View[DeGreScenario, ShipState, Ship]):
    waters: GridWaters
    events: tuple[Event, ...]

    def place(self, ship: str, /) -> Square:
        return self.known[ship].at

    def is_at(self, ship: str, place: Square, /) -> bool:
        """Next to a square is as near as she can come while another ship holds it."""
        return distance(self.place(ship), place) <= (1 if place in self.holders else 0)

    def charted(self, ship: str, /) -> Point:
        return centre(self.place(ship))

    def spelled(self, at: Point, /) -> str:
        return square_name((whole(at[0]), whole(-at[1])))

    def index(self, ships: Iterable[str]) -> Neighbours:
        return neighbours({name: self.place(name) for name in ships})

    def published(self) -> PublishedState:
        ships = tuple(map(ShipState.taken_from, self.contacts))
        return PublishedState(
            turn=self.turn, state=DeGreState.taken_from(self, ships=ships, wind=self.waters.wind)
        )

    def with_cables_cut(self, orders: Iterable[Order]) -> "DeGreView":
        """The view as the moves begin, for a ship that cuts her cable is free at once (C13)."""
        free, cut = cut_cables(self.own, orders)
        return self.but(ships=tuple(free.get(ship.name, ship) for ship in self.ships)) if cut else self

    @cached_property
    def holders(self) -> dict[Square, Ship]:
        return {ship.at: ship for ship in self.fighting.values()}

    @cached_property
    def shots(self) -> list[Broadside | Cannonade]:
        return [event for event in self.events if isinstance(event, Broadside | Cannonade)]

    @cached_property
    def rigs(self) -> dict[str, Rig]:
        return {name: rig_of(self.scenario, name, ship.hull, ship.hold) for name, ship in self.known.items()}

    @cached_property
    def crippled(self) -> set[str]:
        return {name for name, ship in self.fighting.items() if is_crippled(self.scenario, name, ship.hull)}

    @cached_property
    def in_line(self) -> set[str]:
        """The ships that are in line, if that counts for anything (G12)."""
        holders = {ship.at: ship for ship in self.plain.values()} if self.scenario.fleet else {}
        return {ship.name for ship in holders.values() if consorts(ship, holders)}


def view(scenario: DeGreScenario, state: DeGreState, side: str | None, /) -> DeGreView:
    waters = GridWaters(edge=scenario.sea_box, wind=state.wind)
    known = Knowledge(scenario, state, side)
    return DeGreView.of(known, Ship, _stand_in, waters=waters, events=witnessed(known, state))


def _stand_in(scenario: DeGreScenario, name: str, at: Point, heading: float) -> Ship:
    square, course = (whole(at[0]), whole(-at[1])), whole(heading / 45) % 8 * 45
    return Ship(
        name=name, side=scenario.side_of[name], at=square, heading=course, hull=scenario.figures[name].hull
    )
