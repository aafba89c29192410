"""What one side, or the channel, may know. This is the only way from the state to a player (P16)."""

from functools import cached_property
from typing import Any

from pydantic import Field, SerializeAsAny

from rules.base.model import Model
from rules.core.knowledge import Knowledge, Report
from rules.core.victory import Outcome
from rules.core.view import View, Waters, still_fighting
from rules.pratt.mechanics.knowledge import (
    events_by_eye,
    known_flight,
    known_screen,
    known_spread,
    shoot_by_eye,
)
from rules.pratt.mechanics.lookout import Reports
from rules.pratt.mechanics.movement import escaped_ships, speed_limits
from rules.pratt.mechanics.witness import NOWHERE, Witness
from rules.pratt.model.afloat import (
    Flight,
    OwnShip,
    Position,
    Screen,
    Ship,
    ShipState,
    Sighting,
    Spread,
    TrackedShip,
)
from rules.pratt.model.events import Event, Hindered, Shoot
from rules.pratt.model.scenario import PrattScenario
from rules.pratt.model.state import PrattState
from rules.pratt.model.warship import Battery, Mount
from rules.sea.compass import seen_from_deck
from rules.sea.geometry import Point, bearing_to, whole


class FloorPicture(Model):
    """The true places that the picture by eye draws (P15). No figure from here may reach a player.

    It is read only to draw that picture, to put its directions into words, and for the computer to judge it.
    """

    others: dict[str, Position]  # where the ships that are not the side's stand now
    fired_from: dict[str, Position]  # where every ship stood at the last fire
    shoots: tuple[Shoot, ...]  # that fire
    spreads: tuple[Spread, ...]
    screens: tuple[Screen, ...]


class PublishedView(Model):
    """The channel's view as a game's record holds it."""

    turn: int
    outcome: Outcome | None
    ships: tuple[ShipState, ...]
    events: tuple[Event, ...]
    spreads: tuple[Spread, ...]
    screens: tuple[Screen, ...] = ()
    flights: tuple[Flight, ...] = ()
    # Released records have these keys, always empty.
    stations: tuple[()] = ()
    sightings: tuple[()] = ()
    log: tuple[()] = ()
    record: tuple[()] = ()
    floor: dict[str, Any] = {}


class PrattView(View[PrattScenario, OwnShip, Ship]):
    arrives_within = 1500

    contacts: tuple[SerializeAsAny[Ship], ...]  # each a `TrackedShip`, unless ranges are judged by eye
    events: tuple[Event, ...]
    spreads: tuple[Spread, ...]
    screens: tuple[Screen, ...]
    flights: tuple[Flight, ...]
    escaped: tuple[str, ...] = ()  # the ships that have got clear, as every side was told
    # These three are the side's own, and empty for the channel.
    sightings: tuple[Sighting, ...] = ()
    log: tuple[Hindered, ...] = ()
    record: tuple[Shoot, ...] = ()
    strikes: tuple[tuple[int, int], ...] = ()  # where torpedoes hit, which only `full_view` knows
    floor_picture: FloorPicture | None = Field(None, exclude=True, repr=False)

    def place(self, ship: str, /) -> Point:
        return (self.own[ship] if ship in self.own else self.reports.of[ship]).position.at

    @property
    def is_measured(self) -> bool:
        return not self.by_eye

    def published(self) -> PublishedView:
        ships = tuple(
            ShipState.taken_from(ship, reckoning=ship.reckoning if isinstance(ship, TrackedShip) else NOWHERE)
            for ship in self.contacts
        )
        return PublishedView.taken_from(self, ships=ships)

    @cached_property
    def tracked(self) -> dict[str, TrackedShip]:
        """The ships whose wakes the side knows: all of them, or by eye only its own."""
        return {name: ship for name, ship in self.known.items() if isinstance(ship, TrackedShip)}

    @cached_property
    def reports(self) -> Reports:
        """The side's sightings of the enemies that still fight."""
        return Reports(seen for seen in self.sightings if seen.ship in self.fighting)

    @cached_property
    def enemies(self) -> Reports:
        return self.reports

    def direction_of(self, enemy: str, start: Point) -> int:
        """Say in which eighth of the compass the picture by eye shows an enemy, in degrees."""
        return whole(self._bearing_pictured(enemy, start) / 45) * 45

    def where_to_look(self, name: str, enemy: str) -> str:
        """Say how the picture by eye shows an enemy to lie from one of the side's ships: `ahead to port`."""
        return seen_from_deck(self.own[name].position.heading, self._bearing_pictured(enemy, self.bow(name)))

    def heading_of(self, enemy: str) -> float:
        """Give an enemy's heading as the side's picture draws it: true by eye, and otherwise as reported."""
        return (
            self.floor_picture.others[enemy] if self.floor_picture else self.reports.of[enemy].position
        ).heading

    def _bearing_pictured(self, enemy: str, start: Point) -> float:
        assert self.floor_picture
        return bearing_to(start, self.floor_picture.others[enemy].at)

    @cached_property
    def record_of(self) -> dict[str, list[Shoot]]:
        shoots: dict[str, list[Shoot]] = {}
        for shoot in self.record:
            shoots.setdefault(shoot.ship, []).append(shoot)
        return shoots

    @cached_property
    def enemy_names(self) -> tuple[str, ...]:
        """The names of the enemy's ships, afloat or not."""
        return tuple(ship.name for ship in self.contacts)

    @property
    def by_eye(self) -> bool:
        return self.scenario.by_eye

    def colour(self, ship: str) -> int:
        """Give a ship's side as a scene numbers it. One that was not seen is taken for the first enemy's."""
        sides = self.scenario.side_names
        return self.scenario.side_index(ship) if ship else int(sides[0] == self.side)

    def guns(self, name: str, battery: Mount, off_bow: float | None = None) -> int:
        ship = self.known[name]
        return self.scenario.warships[name].guns(battery, ship.damage, ship.silenced, off_bow)

    def batteries(self, name: str) -> list[Battery]:
        """List her batteries that have a gun left."""
        return [gun for gun in self.scenario.warships[name].batteries.values() if self.guns(name, gun.name)]

    def speeds(self, name: str) -> tuple[float, float]:
        """Give the least and the most that one of the side's ships can make this move."""
        knots = self.scenario.warships[name].knots(self.known[name].damage)
        return speed_limits(self.own[name].position.speed, knots, self.scenario.tables)

    def bow(self, name: str) -> Point:
        return self.own[name].position.bow(self.scenario.warships[name])

    def torpedoes(self, name: str) -> int:
        ship = self.known[name]
        return self.scenario.warships[name].torpedoes(ship.damage, ship.launched)


def view(scenario: PrattScenario, state: PrattState, side: str | None, /) -> PrattView:
    """Build what a side knows, or with no side what the channel knows."""
    known, escaped = Knowledge(scenario, state, side), escaped_ships(scenario, state.ships, state.stations)
    if known.limited:
        known.state = state = Witness(known, state).state_as_known()
    scenario, ours = known.scenario, known.ours
    fighting = {known.name(name) for name in still_fighting(state.ships)}
    sightings = tuple(seen for seen in state.sightings if seen.side == side and seen.ship in fighting)
    ranged = not scenario.withholds_ranges
    screens = tuple(known_screen(one, state.turn, ours=one.ship in ours) for one in state.screens)
    record = tuple(shoot for shoot in state.shoots if shoot.ship in ours)
    return PrattView.of(
        known,
        TrackedShip if ranged else Ship,
        _stand_in,
        ships=_with_stations(state, ours),
        waters=_waters(scenario),
        events=state.events if ranged else tuple(events_by_eye(scenario, state.events, side)),
        spreads=tuple(known_spread(one, ours=one.ship in ours, placed=ranged) for one in state.spreads),
        screens=screens if ranged else (),
        flights=tuple(map(known_flight, state.flights)),
        escaped=tuple(sorted(filter(known.identified, escaped))),
        sighted=_as_plotted(known, state, sightings),
        sightings=sightings,
        log=tuple(entry for entry in state.log if entry.ship in ours),
        record=record if ranged else tuple(shoot_by_eye(scenario, shoot, side) for shoot in record),
        floor_picture=_floor_picture(known, state, screens) if scenario.by_eye else None,
    )


def _stand_in(scenario: PrattScenario, name: str, at: Point, heading: float) -> TrackedShip:
    return TrackedShip(name=name, reckoning=NOWHERE)  # her true place is what a captain must guess


def _as_plotted(
    known: Knowledge[PrattScenario], state: PrattState, sightings: tuple[Sighting, ...]
) -> tuple[Report, ...]:
    """Put each contact that is held where the plot has her, or for the channel where she last fired from."""
    if not known.side and known.scenario.withholds_ranges:  # its record must give no range
        return tuple(report.model_copy(update={"at": NOWHERE.at, "was": None}) for report in known.reports())
    places = {seen.ship: seen.position for seen in sightings} if known.side else _fired_from(known, state)
    afloat = {known.name(name) for name in still_fighting(state.ships)}
    return tuple(
        report.model_copy(update={"at": places.get(report.name, NOWHERE).at})
        if report.held and report.name in afloat
        else report
        for report in known.reports()
    )


def _fired_from(known: Knowledge[PrattScenario], state: PrattState) -> dict[str, Position]:
    return {ship.name: ship.wake[-1] for ship in state.ships if ship.wake and known.identified(ship.name)}


def full_view(scenario: PrattScenario, state: PrattState) -> PrattView:
    """Build the view of a finished game, in which every ship is known as her own side knew her."""
    ships = _with_stations(state, set(scenario.side_of))
    return PrattView.taken_from(
        state, scenario=scenario, side=None, ships=ships, contacts=(), waters=_waters(scenario)
    )


def _waters(scenario: PrattScenario) -> Waters:
    return Waters(edge=scenario.sea.box if scenario.sea else None)


def _with_stations(state: PrattState, names: set[str]) -> tuple[OwnShip, ...]:
    stations = {station.name: station for station in state.stations}
    return tuple(
        OwnShip(**dict(ship) | dict(stations[ship.name])) for ship in state.ships if ship.name in names
    )


def _floor_picture(
    known: Knowledge[PrattScenario], state: PrattState, screens: tuple[Screen, ...]
) -> FloorPicture:
    side, ours, fighting = known.side, known.ours, still_fighting(state.ships)
    # The channel is shown where the ships stand only at the opening, and afterwards where they fired from.
    shown = fighting.keys() - ours if side or state.turn == 1 else set()
    true = {
        one.name: one.position for one in state.stations if one.name in shown and known.identified(one.name)
    }
    unsure = (seen for seen in state.sightings if seen.side == side and (seen.hidden or seen.vague))
    held = {known.name(name) for name in shown}
    stood = _fired_from(known, state)
    return FloorPicture(
        others=true | {seen.ship: seen.position for seen in unsure if seen.ship in held},
        fired_from=stood,
        shoots=tuple(shoot for shoot in state.happened(Shoot) if shoot.ship in stood),
        spreads=tuple(known_spread(one, ours=one.ship in ours, placed=True) for one in state.spreads),
        screens=screens,
    )
