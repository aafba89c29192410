"""How a battle stands between two turns."""

from rules.core.state import State
from rules.yardarm.model.events import Event
from rules.yardarm.model.ships import ShipState
from rules.yardarm.model.vocabulary import Strength


class YardarmState(State):
    wind: int  # the point that it comes from
    ships: tuple[ShipState, ...]
    events: tuple[Event, ...] = ()
    strength: Strength = "fresh"
