"""The whole truth between two turns."""

from rules.core.state import State
from rules.pratt.model.afloat import Flight, Screen, ShipState, Sighting, Spread, Station
from rules.pratt.model.events import Event, Hindered, Shoot

TURNS_REMEMBERED = 3  # of each ship's wake and gunnery record


class PrattState(State):
    ships: tuple[ShipState, ...]
    stations: tuple[Station, ...]
    sightings: tuple[Sighting, ...]
    spreads: tuple[Spread, ...] = ()
    events: tuple[Event, ...] = ()
    log: tuple[Hindered, ...] = ()  # of the last move, and so far known only to each ship's side
    earlier: tuple[Shoot, ...] = ()  # the fire of the turns before the last
    strikes: tuple[tuple[int, int], ...] = ()  # where the last move's torpedoes hit, for the replay
    screens: tuple[Screen, ...] = ()  # those that stand, or stood at the last fire
    flights: tuple[Flight, ...] = ()  # likewise

    @property
    def shoots(self) -> tuple[Shoot, ...]:
        """All the fire that is remembered, the latest last."""
        return (*self.earlier, *self.happened(Shoot))
