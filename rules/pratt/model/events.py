"""What happens in a turn. An `Event` is public, so none may tell where a ship went in the move (P16)."""

from typing import Annotated, Literal

from pydantic import Field

from rules.base.model import Model
from rules.core.mooring import HoldChanged
from rules.pratt.model.tables import Setting
from rules.pratt.model.warship import BatteryName, Group

Fall = Literal["short", "straddle", "hit", "over", "wide"]


class Hit(Model):
    """One shell's hit, repeated in each salvo that was fired at the same estimate."""

    ship: str
    estimate: int
    range: int
    shells: int
    armour: Literal["belt", "deck"]
    pierced: bool
    damage: int  # hundredths, for each shell
    turret: str | None = None  # the one that it fell on
    silences: bool = False


class Shoot(Model):
    """One battery's fire."""

    kind: Literal["shoot"] = "shoot"
    turn: int
    ship: str
    battery: BatteryName
    laid: Literal["ship", "bearing", "at will"]
    target: str  # for an arrow laid on a bearing, the enemy nearest to where the shells fell
    bearing: float
    guns: int
    masked: int  # guns that could not bear
    estimates: tuple[int, ...]  # one for each salvo
    step: int
    range: int  # along the arrow, to abreast of the target's centre
    wide: int  # how far the arrow passed to the right of it
    hits: tuple[Hit, ...]
    turrets: Group | None = None  # if her fire was divided
    spotted: bool = False  # P20: by an aircraft of her side
    missed_by: tuple[int, ...] = ()  # P20: in a view by eye, the yards that it saw each salvo fall over
    unaimed: bool = False  # P15: nobody gave her an estimate
    fell: tuple[Fall, ...] = ()  # P15: in a view, for each salvo, in place of the figures


class NoShot(Model):
    """C4: an order to fire that could not be carried out."""

    kind: Literal["withheld"] = "withheld"
    ship: str
    weapon: Literal["main", "secondary", "torpedoes"]
    why: Literal[
        "no guns",
        "cannot bear",
        "target gone",
        "out of range",
        "no torpedoes",
        "smoke",
        "star shell",
        "unseen",
        "land",
    ]
    turrets: Group | None = None


class Launch(Model):
    kind: Literal["launch"] = "launch"
    ship: str
    torpedoes: int
    ordered: int
    bearing: float
    spread: float


class TorpedoHit(Model):
    """A torpedo's hit. It omits the place, which would give away the setting and the victim's move."""

    kind: Literal["torpedo hit"] = "torpedo hit"
    ship: str
    by: str
    launched: int  # the turn
    bearing: float
    damage: int


class RunEnded(Model):
    kind: Literal["run ended"] = "run ended"
    ship: str
    launched: int
    setting: Setting


class Damaged(Model):
    kind: Literal["damaged"] = "damaged"
    ship: str
    damage: int
    sunk: bool


class Withdrew(Model):
    kind: Literal["withdrew"] = "withdrew"
    ship: str
    how: Literal["edge", "ran", "escape"]


class Hindered(Model):
    """A move that did not go as ordered. Unless an enemy was the cause, it is made public a turn late."""

    kind: Literal["hindered"] = "hindered"
    turn: int
    ship: str
    how: Literal["stopped", "eased", "edge", "land", "speed", "helm"]
    by: str | None = None


class MadeSmoke(Model):
    kind: Literal["smoke"] = "smoke"
    ship: str


class FlewOff(Model):
    kind: Literal["aircraft"] = "aircraft"
    ship: str
    target: str


class Magazine(Model):
    """P21: the roll for a pierced turret."""

    kind: Literal["magazine"] = "magazine"
    ship: str
    turret: str
    roll: int
    explodes: bool


class Searchlit(Model):
    kind: Literal["searchlight"] = "searchlight"
    ship: str
    target: str


class StarBurst(Model):
    kind: Literal["star shell"] = "star shell"
    ship: str
    at: tuple[int, int] | None  # None in the view of those who did not see where


class Shelled(Model):
    """C11: in a view, fire with one end that was not made out. A ship that was not seen at all is called ""."""

    kind: Literal["shelled"] = "shelled"
    ship: str
    by: str
    shells: int  # that hit
    silenced: tuple[str, ...]  # turrets


class Arrived(Model):
    kind: Literal["arrived"] = "arrived"
    ship: str


Event = Annotated[
    Shoot
    | NoShot
    | Launch
    | TorpedoHit
    | RunEnded
    | Damaged
    | Withdrew
    | Hindered
    | MadeSmoke
    | FlewOff
    | Magazine
    | Searchlit
    | StarBurst
    | Shelled
    | Arrived
    | HoldChanged,
    Field(discriminator="kind"),
]
