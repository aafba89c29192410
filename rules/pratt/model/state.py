"""The whole truth between two turns."""

from pydantic import Field

from rules.base.model import Model
from rules.core.fate import Fate
from rules.core.ruleset import Eventful, State
from rules.pratt.model.events import Event, Hindered, Shoot
from rules.pratt.model.tables import Setting
from rules.pratt.model.warship import Warship
from rules.sea.collisions import Pose
from rules.sea.geometry import Point, advance, whole

TURNS_REMEMBERED = 3  # of each ship's wake and gunnery record


class Position(Model):
    """Where a ship's centre is, and how she is going."""

    x: int
    y: int
    heading: float
    speed: float

    @classmethod
    def of(cls, at: Point, heading: float, speed: float) -> "Position":
        return cls(x=whole(at[0]), y=whole(at[1]), heading=round(heading % 360, 2) % 360, speed=speed)

    @property
    def at(self) -> Point:
        return self.x, self.y

    @property
    def pose(self) -> Pose:
        return Pose(self.x, self.y, self.heading)

    def bow(self, ship: Warship) -> Point:
        """Find her real bow, from which every range runs (P4)."""
        return advance((self.x, self.y), self.heading, ship.hull.length / 2)


class ShipState(Model):
    """All that is public about her."""

    name: str
    fate: Fate = "fighting"
    damage: int = 0  # hundredths
    silenced: tuple[str, ...] = ()  # turrets
    launched: int = 0  # torpedoes
    smoked: int = 0  # moves
    flown: int = 0  # aircraft
    wake: tuple[Position, ...] = ()  # where she stood at the last few turns' fire, the latest last
    reckoning: Position  # where she is if she held on


class Station(Model):
    """What only her own side knows."""

    name: str
    position: Position = Field(alias="fix")
    running: int = 0  # C7: moves on end made away from the fight


class Sighting(Model):
    """P14: one side's report of one enemy, with its errors in it."""

    side: str
    ship: str
    lookout: str  # the ship that made it
    origin: tuple[int, int]  # where she stood
    position: Position = Field(alias="fix")  # where the side takes her to be
    report: Position | None = None  # the lookout's own word, if the plot has improved on it
    doubt: tuple[int, int] = (0, 0)  # yards by which the plot may be out, along the line of sight and across
    screened: tuple[str, ...] = ()  # P19: the side's ships from which smoke hides her
    hidden: bool = False  # from them all, so that there is no report but her reckoning
    spotted: bool = False  # P20: by an aircraft


class Screen(Model):
    ship: str
    laid: int  # in that turn's move
    track: tuple[tuple[int, int], ...]


class Flight(Model):
    ship: str
    target: str
    launched: int  # the turn


class Spread(Model):
    ship: str
    launched: int  # the turn
    origin: tuple[int, int]
    tracks: tuple[float, ...]  # the bearings of those still running
    setting: Setting | None  # None in the view of those who may not know it


class PrattState(State, Eventful):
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
