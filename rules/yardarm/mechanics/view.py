"""What a side knows of a battle."""

from collections.abc import Collection, Mapping
from functools import cached_property

from rules.core.knowledge import Knowledge
from rules.core.sight import Sight
from rules.core.view import PublishedState, View, still_fighting
from rules.sea.compass import nearest_point
from rules.sea.geometry import Point, whole
from rules.sea.neighbours import Neighbours
from rules.yardarm.mechanics.movement import Handling
from rules.yardarm.mechanics.witness import witnessed
from rules.yardarm.model.events import Broadside, Event, Melee, Place
from rules.yardarm.model.scenario import YardarmScenario
from rules.yardarm.model.ships import Ship, ShipState
from rules.yardarm.model.state import YardarmState
from rules.yardarm.model.waters import WindyWaters


class YardarmView(View[YardarmScenario, ShipState, Ship]):
    arrives_within = 75

    waters: WindyWaters
    events: tuple[Event, ...]

    def place(self, ship: str, /) -> Place:
        return self.known[ship].at

    def published(self) -> PublishedState:
        ships, waters = tuple(map(ShipState.taken_from, self.contacts)), self.waters
        state = YardarmState.taken_from(self, ships=ships, wind=waters.wind, strength=waters.strength)
        return PublishedState(turn=self.turn, state=state)

    @cached_property
    def own(self) -> dict[str, ShipState]:
        """The side's fighting ships, as the scenario lists them."""
        fighting = still_fighting(self.ships)
        return {name: fighting[name] for name in self.scenario.ships_of(self.side) if name in fighting}

    def handling(self, ship: str) -> Handling:
        return Handling(self.scenario, self.known[ship], self.waters)

    def enemies_of(self, ship: Ship, most: int) -> list[Ship]:
        """Find the nearest fighting enemies of any side's ship, nearest first."""
        names = self._enemies_by_side[self.scenario.side_of[ship.name]].nearest(ship.at, most)
        return [self.fighting[name] for name in names]

    @cached_property
    def _enemies_by_side(self) -> dict[str, Neighbours]:
        return enemies_by_side(self.scenario, {name: ship.at for name, ship in self.fighting.items()})


def view(scenario: YardarmScenario, state: YardarmState, side: str | None, /) -> YardarmView:
    known = Knowledge(scenario, state, side)
    events = witnessed(known, state.events)
    seen = YardarmView.of(known, Ship, _stand_in, waters=waters_of(scenario, state), events=events)
    if not any(ship.grappled for ship in seen.contacts):
        return seen
    # A ship in sight may be fast to one that is not.
    contacts = (
        ship.model_copy(update={"grappled": tuple(filter(known.identified, ship.grappled))})
        for ship in seen.contacts
    )
    return seen.but(contacts=tuple(contacts))


def _stand_in(scenario: YardarmScenario, name: str, at: Point, heading: float) -> Ship:
    return Ship(name=name, x=whole(at[0]), y=whole(at[1]), heading=nearest_point(heading))


def sight(scenario: YardarmScenario, state: YardarmState, ships: Collection[str], /) -> Sight:
    places = {ship.name: ship.at for ship in state.ships if ship.name in ships}
    fired = {shot.ship for shot in state.happened(Broadside) if shot.dice}
    # However thick the weather, a crew knows the ship that it is fighting hand to hand.
    foes = [(ship.name, foe) for ship in state.ships for foe in ship.grappled]
    foes += [(melee.ship, melee.target) for melee in state.happened(Melee)]
    return Sight(
        scenario, state.turn, places, fired=fired, lit={(scenario.side_of[n], foe) for n, foe in foes}
    )


def waters_of(scenario: YardarmScenario, state: YardarmState) -> WindyWaters:
    edge = scenario.sea.box if scenario.sea else None
    return WindyWaters(edge=edge, wind=state.wind, strength=state.strength)


def enemies_by_side(scenario: YardarmScenario, places: Mapping[str, Place]) -> dict[str, Neighbours]:
    return {
        side: Neighbours({name: at for name, at in places.items() if scenario.side_of[name] != side})
        for side in scenario.side_names
    }
