"""The position between two turns."""

from rules.core.state import State
from rules.degre.model.events import Event
from rules.degre.model.ships import ShipState


class DeGreState(State):
    wind: int | None  # None until the fleets are placed
    ships: tuple[ShipState, ...]
    events: tuple[Event, ...] = ()
