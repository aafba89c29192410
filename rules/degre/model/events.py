"""What happened in a turn. Each event holds all that the report needs to tell it."""

from typing import Annotated, Literal

from pydantic import Field

from rules.base.model import Model
from rules.core.mooring import HoldChanged
from rules.degre.model.grid import Square
from rules.degre.model.vocabulary import Battery
from rules.sea.wind import WindFound, WindShift

# Why a move is not the one that was ordered or held (C3, C4).
Hindrance = Literal[
    "wind",
    "turn",
    "edge",
    "turned from edge",
    "leader gone",
    "circle",
    "at rest",
    "shore",
    "turned from shore",
    "held",
]
WhyNoShot = Literal["gone", "friend", "out of range", "does not bear", "masked", "unseen", "land"]
UNSEEN = "an unseen ship"  # in a view, in place of a name


class Displaced(Model):
    """She could not be placed where she was ordered."""

    kind: Literal["displaced"] = "displaced"
    ship: str
    wanted: Square
    at: Square
    by: str = ""  # the ship that has the square; none if it is outside her zone
    rolls: tuple[int, ...] = ()  # hers and the other's, if they diced for it


class Arrived(Model):
    """She has come on to the sea, and takes orders for the coming turn (C15)."""

    kind: Literal["arrived"] = "arrived"
    ship: str
    at: Square


class Sailed(Model):
    kind: Literal["sailed"] = "sailed"
    ship: str
    start: Square
    end: Square  # off the grid if she withdrew
    opening: int  # degrees to starboard
    course: int
    closing: int
    allowed: int  # squares, on that course in that wind
    in_irons: bool = False  # head to wind
    leader: str = ""
    hindrances: tuple[Hindrance, ...] = ()
    stopped_by: str = ""  # the ship that she would have run into
    grounds: Square | None = None  # the square that she struck (C12)
    withdrew: bool = False
    escaped: bool = False  # she withdrew as an objective asks (C10)

    @property
    def heading(self) -> int:
        return (self.course + self.closing) % 360


class Broadside(Model):
    kind: Literal["broadside"] = "broadside"
    ship: str
    battery: Battery
    target: str
    range: int
    full: bool
    needs: int
    dice: tuple[int, ...]
    crippled: bool = False  # G10
    rake: bool = False  # G11
    in_line: bool = False  # G12
    unidentified: bool = False  # her target (C11)

    @property
    def hits(self) -> int:
        return sum(die >= self.needs for die in self.dice)


class Cannonade(Model):
    """Another side's broadside, as a view has it at night or in fog (C11). A name that is not known is empty."""

    kind: Literal["cannonade"] = "cannonade"
    ship: str
    target: str
    hits: int
    side: str = ""  # that fired


class NoShot(Model):
    """She could not fire at the target that was named (C4)."""

    kind: Literal["balked"] = "balked"
    ship: str
    target: str
    why: WhyNoShot
    masked_by: str = ""


class Damaged(Model):
    kind: Literal["damaged"] = "damaged"
    ship: str
    hits: int
    hull: int  # what is left; at none she has struck


Event = Annotated[
    Displaced
    | Arrived
    | Sailed
    | Broadside
    | Cannonade
    | NoShot
    | Damaged
    | HoldChanged
    | WindFound
    | WindShift,
    Field(discriminator="kind"),
]
