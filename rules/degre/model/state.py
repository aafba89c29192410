"""The position between two turns. Only orders are secret, so every side sees all of it."""

from rules.base.model import Model
from rules.core.fate import Fate
from rules.core.ruleset import Eventful, State
from rules.degre.model.events import Event
from rules.degre.model.grid import Square


class ShipState(Model):
    name: str
    side: str
    at: Square
    heading: int
    hull: int  # what is left
    speed: int | None = None  # the squares last ordered, which she holds (C3); None for all that she can make
    fate: Fate = "fighting"


class DeGreState(State, Eventful):
    wind: int | None  # None until the fleets are placed
    ships: tuple[ShipState, ...]
    events: tuple[Event, ...] = ()
