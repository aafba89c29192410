"""C11: what one side saw of a turn at night or in fog, under the names by which it knows the ships.

Only the kinds of event that are listed here reach a view. A ship that the side cannot name is called "".
"""

from collections import Counter
from collections.abc import Iterator
from math import dist
from typing import TypeVar

from rules.base.model import Model
from rules.core.knowledge import Knowledge, in_known_order
from rules.core.mooring import HoldChanged
from rules.pratt.model.afloat import Flight, Position, Screen, ShipState, Sighting, Spread
from rules.pratt.model.events import (
    Arrived,
    Damaged,
    Event,
    FlewOff,
    Hindered,
    Hit,
    Launch,
    MadeSmoke,
    Magazine,
    NoShot,
    RunEnded,
    Searchlit,
    Shelled,
    Shoot,
    StarBurst,
    TorpedoHit,
    Withdrew,
)
from rules.pratt.model.scenario import PrattScenario
from rules.pratt.model.state import PrattState

NOWHERE = Position(x=0, y=0, heading=0, speed=0)
_ModelT = TypeVar("_ModelT", bound=Model)


def _but(model: _ModelT, **changes: object) -> _ModelT:
    return model.model_copy(update=changes)


def known_wake(ship: ShipState, named: int | None, turn: int) -> tuple[Position, ...]:
    """Give her wake since the turn in which she was identified."""
    return ship.wake[-(turn - named) :] if named and named < turn else ()


class Witness:
    """Cuts a state down to the parts that one side, or the channel, knows of."""

    def __init__(self, known: Knowledge[PrattScenario], state: PrattState) -> None:
        self.known, self.state, self.ours, self.scenario = known, state, known.ours, known.scenario
        fighting = {ship.name for ship in state.ships if ship.fate == "fighting"}
        self.lookouts = [one.position.at for one in state.stations if one.name in self.ours & fighting]

    def name(self, ship: str | None) -> str:
        return (ship and self.known.name_lately(ship)) or ""

    def plain(self, ship: str) -> bool:
        """Tell whether she is identified, or was as the last turn opened."""
        return self.name(ship) == ship

    def state_as_known(self) -> PrattState:
        """Give the state with no thing or event that was not seen. It still has every ship, for `Knowledge`."""
        state, sightings = self.state, self._sightings()
        return _but(
            state,
            ships=tuple(self._ship(ship, sightings.get(ship.name)) for ship in state.ships),
            sightings=tuple(sightings[name] for name in sorted(sightings)),
            events=in_known_order(filter(None, self._events())),
            log=tuple(_but(one, by=self.name(one.by) or None) for one in state.log if one.ship in self.ours),
            earlier=tuple(self._record()),
            spreads=tuple(filter(self._sees_tracks, state.spreads)),
            screens=in_known_order(self._screens()),
            flights=in_known_order(self._flights()),
        )

    def _sightings(self) -> dict[str, Sighting]:
        ours = (seen for seen in self.state.sightings if seen.side == self.known.side)
        return {name: _but(seen, ship=name) for seen in ours if (name := self.known.name(seen.ship))}

    def _ship(self, ship: ShipState, seen: Sighting | None) -> ShipState:
        if ship.name in self.ours or ship.name not in self.known.held:
            return ship
        wake = known_wake(ship, self.known.held[ship.name].named, self.state.turn)
        reckoning = ship.reckoning if wake else seen.position if seen else NOWHERE
        return _but(ship, wake=wake, reckoning=reckoning, launched=0, smoked=0, flown=0)

    def _is_told_in_full(self, shoot: Shoot) -> bool:
        if shoot.ship in self.ours:
            return shoot.target != shoot.ship and bool(self.name(shoot.target))
        # Whom an arrow on a bearing is judged against would tell whom the enemy can see.
        return self.plain(shoot.ship) and self.plain(shoot.target) and shoot.laid != "bearing"

    def _shoot(self, shoot: Shoot) -> Shoot:
        hits = tuple(self._hit(hit) for hit in shoot.hits if self.name(hit.ship))
        return _but(shoot, target=self.name(shoot.target), hits=hits)

    def _hit(self, hit: Hit) -> Hit:
        """Give a hit on a contact as a flash, with nothing of what it did."""
        if self.plain(hit.ship):
            return hit
        blank = {"armour": "belt", "pierced": False, "damage": 0, "turret": None, "silences": False}
        return _but(hit, ship=self.name(hit.ship), **blank)

    def _record(self) -> Iterator[Shoot]:
        """Give the side's earlier fire at ships held ever since. Any other would link an old contact to a new."""
        for shoot in self.state.earlier:
            contact = self.known.held.get(shoot.target)
            if shoot.ship in self.ours and contact and contact.found <= shoot.turn:
                yield self._shoot(_but(shoot, hits=tuple(h for h in shoot.hits if h.ship == shoot.target)))

    def _shellfire(self) -> Iterator[Event]:
        """Tell of fire in full where both ends were plain, and else only who was seen to fire or be hit."""
        shells, silenced = Counter[tuple[str, str]](), dict[tuple[str, str], set[str]]()
        for shoot in self.state.happened(Shoot):
            if self._is_told_in_full(shoot):
                yield self._shoot(shoot)
                continue
            by = self.name(shoot.ship)
            shells[by, shoot.target if shoot.laid != "bearing" and self.plain(shoot.target) else ""] += 0
            for hit in (hit for hit in shoot.hits if self.plain(hit.ship)):
                shells[by, hit.ship] += hit.shells
                if hit.silences and hit.turret:
                    silenced.setdefault((by, hit.ship), set()).add(hit.turret)
        aimed = {by for by, ship in shells if ship}
        for (by, ship), hits in shells.items():
            if ship or (by and by not in aimed):
                turrets = tuple(sorted(silenced.get((by, ship), ())))
                yield Shelled(ship=ship, by=by, shells=hits, silenced=turrets)

    def _events(self) -> Iterator[Event | None]:
        yield from self._shellfire()
        yield from map(self._star_shell, self.state.happened(StarBurst))
        yield from map(self._torpedo_hit, self.state.happened(TorpedoHit))
        yield from map(self._event, self.state.events)

    def _event(self, event: Event) -> Event | None:
        own, name = event.ship in self.ours, self.known.name(event.ship)
        match event:
            case NoShot(why="target gone") if own:  # whether she still fights is not known
                return _but(event, why="unseen")
            case NoShot() | RunEnded() | Arrived() if own:
                return event
            case Launch() if own or self._sees_launch(event.ship, self.state.turn - 1):
                return event
            case Damaged() | Magazine() | HoldChanged() if name == event.ship:
                return event
            case Damaged(sunk=True) if name:
                return Damaged(ship=name, damage=0, sunk=True)
            case Withdrew() if name:  # that a contact escaped would tell which ship she is
                return event if name == event.ship else Withdrew(ship=name, how="edge")
            case MadeSmoke() if self.name(event.ship):
                return MadeSmoke(ship=self.name(event.ship))
            case Hindered() if own:
                return _but(event, by=self.name(event.by) or None)
            case FlewOff() | Searchlit() if own:
                return _but(event, target=self.name(event.target))
            case FlewOff() | Searchlit() if self.name(event.ship) and self.plain(event.target):
                return _but(event, ship=self.name(event.ship))
        return None

    def _star_shell(self, burst: StarBurst) -> StarBurst | None:
        lights, name = self.scenario.lights, self.name(burst.ship)
        assert lights
        if burst.ship in self.ours or (burst.at and self._near(burst.at, lights.star_shell + lights.burst)):
            return StarBurst(ship=name, at=burst.at)
        return StarBurst(ship=name, at=None) if name else None

    def _torpedo_hit(self, hit: TorpedoHit) -> TorpedoHit | None:
        """Tell of a hit that was seen. The side that launched it hears the explosion even if it was not."""
        traced, ship = hit.by in self.ours or self._sees_launch(hit.by, hit.launched), self.name(hit.ship)
        if not (ship or traced):
            return None
        hit = _but(hit, ship=ship, damage=hit.damage if ship == hit.ship else 0)
        return hit if traced else _but(hit, by="", launched=0, bearing=0.0)

    def _sees_launch(self, ship: str, turn: int) -> bool:
        """Tell whether her torpedoes of that turn are seen: never at night, and in fog while she stays identified."""
        contact = self.known.held.get(ship)
        return not self.scenario.by_night and bool(contact and contact.named and contact.named <= turn)

    def _sees_tracks(self, spread: Spread) -> bool:
        return spread.ship in self.ours or self._sees_launch(spread.ship, spread.launched)

    def _screens(self) -> Iterator[Screen]:
        """Give another side's smoke as far as it is in sight, without saying whose it is."""
        assert self.scenario.visibility
        reach = self.scenario.visibility.range_in(self.state.turn)
        for screen in self.state.screens:
            laid = screen.track if screen.laid < self.state.turn - 1 else screen.track[:1]
            if screen.ship in self.ours:
                yield screen
            elif track := tuple(at for at in laid if self._near(at, reach)):
                yield Screen(ship="", laid=screen.laid, track=track)

    def _flights(self) -> Iterator[Flight]:
        for flight in self.state.flights:
            if flight.ship in self.ours and self.plain(flight.target):
                yield flight
            elif flight.target in self.ours:
                yield _but(flight, ship="")

    def _near(self, at: tuple[int, int], reach: int) -> bool:
        return any(dist(at, lookout) <= reach for lookout in self.lookouts)
