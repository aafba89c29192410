"""What one side, or the channel, may know. This is the only way from the state to a player (P16)."""

from functools import cached_property
from typing import Any

from pydantic import Field

from rules.core.fighting import still_fighting
from rules.core.ruleset import Eventful, View
from rules.core.victory import Outcome
from rules.pratt.mechanics.lookout import Reports
from rules.pratt.mechanics.movement import speed_limits
from rules.pratt.mechanics.smoke import as_known
from rules.pratt.mechanics.veil import veiled_event, veiled_ship, veiled_shoot, veiled_spread
from rules.pratt.model.events import Event, Hindered, Shoot
from rules.pratt.model.scenario import PrattScenario
from rules.pratt.model.state import Flight, Position, PrattState, Screen, ShipState, Sighting, Spread, Station
from rules.pratt.model.warship import Battery, Mount
from rules.sea.geometry import Point


class PrattView(View[PrattScenario], Eventful):
    outcome: Outcome | None
    ships: tuple[ShipState, ...]
    events: tuple[Event, ...]
    spreads: tuple[Spread, ...]
    screens: tuple[Screen, ...] = ()
    flights: tuple[Flight, ...] = ()
    # The rest is empty for the channel.
    stations: tuple[Station, ...] = ()
    sightings: tuple[Sighting, ...] = ()
    log: tuple[Hindered, ...] = ()
    record: tuple[Shoot, ...] = ()
    floor: dict[str, Position] = {}  # P15: the enemy as she truly stands, to be drawn and never measured
    # P15: this view before its figures were struck out, for pictures alone. It is no part of the record.
    unveiled: "PrattView | None" = Field(None, exclude=True, repr=False)

    @property
    def pictured(self) -> "PrattView":
        return self.unveiled or self

    def but(self, **changes: Any) -> "PrattView":
        """A changed copy. `model_copy` would carry over what has been cached."""
        fields = {name: getattr(self, name) for name in PrattView.model_fields} | changes
        return PrattView.model_construct(**fields)

    @cached_property
    def ship(self) -> dict[str, ShipState]:
        return {ship.name: ship for ship in self.ships}

    @cached_property
    def own(self) -> dict[str, Station]:
        """The side's fighting ships."""
        return {station.name: station for station in self.stations}

    @cached_property
    def reports(self) -> Reports:
        return Reports(self.sightings)

    @cached_property
    def record_of(self) -> dict[str, list[Shoot]]:
        shoots: dict[str, list[Shoot]] = {}
        for shoot in self.record:
            shoots.setdefault(shoot.ship, []).append(shoot)
        return shoots

    @cached_property
    def enemy_names(self) -> tuple[str, ...]:
        """The names of the enemy's ships, afloat or not."""
        return tuple(name for name in self.ship if self.scenario.side_of[name] != self.side)

    @property
    def by_eye(self) -> bool:
        return self.scenario.by_eye

    def guns(self, name: str, battery: Mount, off_bow: float = 90) -> int:
        ship = self.ship[name]
        return self.scenario.warships[name].guns(battery, ship.damage, ship.silenced, off_bow)

    def batteries(self, name: str) -> list[Battery]:
        """Her batteries that have a gun left."""
        return [gun for gun in self.scenario.warships[name].batteries.values() if self.guns(name, gun.name)]

    def speeds(self, name: str) -> tuple[float, float]:
        """The least and the most that one of the side's ships can make this move."""
        knots = self.scenario.warships[name].knots(self.ship[name].damage)
        return speed_limits(self.own[name].position.speed, knots, self.scenario.tables)

    def bow(self, name: str) -> Point:
        return self.own[name].position.bow(self.scenario.warships[name])

    def torpedoes(self, name: str) -> int:
        ship = self.ship[name]
        return self.scenario.warships[name].torpedoes(ship.damage, ship.launched)


def view(scenario: PrattScenario, state: PrattState, side: str | None) -> PrattView:
    ours = set(scenario.ships_of(side))
    fighting = still_fighting(state.ships)
    afloat = [station for station in state.stations if station.name in fighting]
    on_the_floor = scenario.by_eye and side is not None
    hidden = {seen.ship: seen.position for seen in state.sightings if seen.side == side and seen.hidden}
    floor = {other.name: hidden.get(other.name, other.position) for other in afloat if other.name not in ours}
    whole = PrattView.model_construct(  # validation would run the scenario's own checks again
        scenario=scenario,
        side=side,
        turn=state.turn,
        outcome=state.outcome,
        ships=state.ships,
        events=state.events,
        spreads=tuple(
            spread if spread.ship in ours else spread.model_copy(update={"setting": None})
            for spread in state.spreads
        ),
        screens=tuple(as_known(one, state.turn, ours=one.ship in ours) for one in state.screens),
        flights=state.flights,
        stations=tuple(station for station in afloat if station.name in ours),
        sightings=tuple(seen for seen in state.sightings if seen.side == side and seen.ship in fighting),
        log=tuple(entry for entry in state.log if entry.ship in ours),
        record=tuple(shoot for shoot in state.shoots if shoot.ship in ours),
        floor=floor if on_the_floor else {},
    )
    if not scenario.withholds_ranges:
        return whole
    events = {id(event): veiled_event(scenario, event, side) for event in whole.events}
    veiled = {
        "ships": tuple(veiled_ship(scenario, ship, side) for ship in whole.ships),
        "events": tuple(events[id(event)] for event in whole.events),
        "record": tuple(events.get(id(one)) or veiled_shoot(scenario, one, side) for one in whole.record),
        "spreads": tuple(veiled_spread(spread, side) for spread in whole.spreads),
        "screens": (),
        "unveiled": whole.model_copy(update={"floor": floor}),
    }
    return whole.model_copy(update=veiled)
