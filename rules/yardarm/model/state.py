"""How a battle stands between two turns. Only the orders are secret, so every side sees all of it."""

from rules.base.model import Model
from rules.core.fate import Fate
from rules.core.ruleset import Eventful, State
from rules.sea.collisions import Pose
from rules.sea.compass import POINT
from rules.yardarm.model.events import Event, Place
from rules.yardarm.model.vocabulary import Strength


class ShipState(Model):
    name: str
    x: int
    y: int
    heading: int  # in points
    falls_to: int = 1  # from the wind's eye she would swing clockwise (1) or the other way (-1)
    tacking: bool = False
    easy: bool = False
    damage: int = 0  # in hundredths
    points: int = 0
    speed_lost: int = 0  # per cent
    helm_lost: int = 0
    turns_away: int = 0
    fate: Fate = "fighting"
    high: bool = False  # whether she fires high (Y18)
    high_damage: int = 0  # in hundredths
    grappled: tuple[str, ...] = ()  # the enemies to which she is fast (Y20)
    fired: bool = False  # kept only under `first-broadside` (Y25)
    saved_for: int | None = None  # the bracket for which she saves her broadside

    @property
    def at(self) -> Place:
        return self.x, self.y

    @property
    def pose(self) -> Pose:
        return Pose(self.x, self.y, self.heading * POINT)


class YardarmState(State, Eventful):
    wind: int  # the point that it comes from
    ships: tuple[ShipState, ...]
    events: tuple[Event, ...] = ()
    strength: Strength = "fresh"
