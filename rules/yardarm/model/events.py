"""What can happen in a turn. Places are in yards, headings in points and damage in hundredths."""

from typing import Annotated, Literal

from pydantic import Field

from rules.base.model import Model
from rules.core.mooring import HoldChanged
from rules.sea.wind import WindFound, WindShift
from rules.yardarm.model.vocabulary import Attitude, Strength

Place = tuple[int, int]
# To `stop` is to turn into the no-way arc (Y4); to `fill` is the second turn of a tack (Y5).
# A ship that is at anchor or aground, and a battery, can only `lie` where they are (C12 to C14).
Manoeuvre = Literal["sail", "stop", "tack", "fill", "fall off", "drift", "lie"]
# Why she did not do just as she was told (C3, C4).
Hitch = Literal["allowance", "eye", "not beating", "no helm", "edge", "shoal"]
Silence = Literal["held", "out of range", "out of arc", "masked", "gone", "saved", "repelling", "land"]


class Sailed(Model):
    kind: Literal["sailed"] = "sailed"
    ship: str
    manoeuvre: Manoeuvre
    attitude: Attitude
    easy: bool
    yards: int
    turned: int  # to starboard
    heading: int
    track: tuple[Place, ...]
    hitch: Hitch | None = None
    stopped_by: str | None = None
    eased: bool = False


class Broadside(Model):
    kind: Literal["broadside"] = "broadside"
    ship: str
    target: str
    moment: int  # tenths of the turn
    heading: int
    start: Place
    end: Place
    hand: int
    yards: int
    half: bool
    rake: bool
    dispute: int | None  # the average die
    bracket: int
    dice: tuple[int, int] | None  # none if the dispute put the target out of range
    damage: int
    high: bool = False
    # The optional rules' multipliers: for a first broadside, her heel, and a target under full sail.
    care: float = 1
    heel: float = 1
    exposure: float = 1
    clearness: float = 1  # less at a contact that is not identified (C11)
    steadiness: float = 1  # from a ship at anchor (C13)
    walls: float = 1  # against a battery (C14)


class DimShot(Model):
    """A broadside as it is seen when one of the two ships is not identified (C11). Only a view has these."""

    kind: Literal["dim shot"] = "dim shot"
    ship: str | None  # a name or a label; none if she is unseen
    target: str | None
    high: bool
    damage: int | None  # none unless the target is identified


class NoShot(Model):
    """She did not fire, or not at the ship that her captain named."""

    kind: Literal["no shot"] = "no shot"
    ship: str
    target: str | None
    why: Silence


class Damaged(Model):
    """The reckoning of one turn's damage to one ship."""

    kind: Literal["harm"] = "harm"
    ship: str
    taken: int
    damage: int  # all so far
    criticals: tuple[tuple[int, int], ...]  # one pair of dice for each new 5% lost
    points: int  # all so far
    checks: tuple[int, ...]
    strikes: bool
    reprieved: bool = False  # she would have struck, but so would everyone (Y17)
    carried: bool = False  # boarders overwhelm her crew (Y21)


class DamagedAloft(Model):
    """The reckoning of one turn's high damage to one ship (Y18, Y19)."""

    kind: Literal["aloft"] = "aloft"
    ship: str
    taken: int
    damage: int  # all so far
    masts: int  # that fall now
    points: int  # for those masts


class Grapple(Model):
    kind: Literal["grapple"] = "grapple"
    ship: str
    target: str
    die: int | None  # none if it could not fail
    holds: bool


class Cut(Model):
    kind: Literal["cut"] = "cut"
    ship: str
    die: int | None  # none if it could not fail
    parts: bool


class Melee(Model):
    """One crew's blows against another (Y21)."""

    kind: Literal["melee"] = "melee"
    ship: str
    target: str
    men: int
    repelling: bool
    dice: tuple[int, int]
    felled: int


class WindStrength(Model):
    kind: Literal["strength"] = "strength"
    die: int
    old: Strength
    new: Strength


class Leaving(Model):
    """A ship running from the fight or, with no turns counted, sailing off the sea (C7)."""

    kind: Literal["leaving"] = "leaving"
    ship: str
    turns: int
    withdrawn: bool


Event = Annotated[
    Sailed
    | Broadside
    | DimShot
    | HoldChanged
    | NoShot
    | Damaged
    | Leaving
    | WindFound
    | WindShift
    | DamagedAloft
    | Grapple
    | Cut
    | Melee
    | WindStrength,
    Field(discriminator="kind"),
]
