"""What is on the sea between two turns: ships, sightings of them, smoke, aircraft and torpedoes."""

from pydantic import Field

from rules.base.model import Model
from rules.core.view import KnownShip
from rules.pratt.model.tables import Setting
from rules.pratt.model.warship import Warship
from rules.sea.collisions import Pose
from rules.sea.geometry import Point, advance, whole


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


class Ship(KnownShip):
    """What a contact shows by eye, where nothing may give a range (P15)."""

    damage: int = 0  # hundredths
    silenced: tuple[str, ...] = ()  # turrets
    launched: int = 0  # torpedoes
    smoked: int = 0  # moves
    flown: int = 0  # aircraft


class TrackedShip(Ship):
    """What a contact shows where ranges are told (P14)."""

    wake: tuple[Position, ...] = ()  # where she stood at the last few turns' fire, the latest last
    reckoning: Position  # where she is if she held on


class ShipState(TrackedShip):
    """A ship as the state stores her, beside her `Station`. A field added here is known to her side alone."""


class Station(Model):
    """Where a ship is now, which only her own side knows."""

    name: str
    position: Position = Field(alias="fix")
    running: int = 0  # C7: moves on end made away from the fight


class OwnShip(ShipState, Station):
    """All about one of a side's own ships."""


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
    vague: bool = False  # C11: she is not identified, so her course and speed are only those made good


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
