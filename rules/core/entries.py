"""A scenario's ships and sides, and the names, headings and places that describe them."""

from collections.abc import Sequence
from typing import Annotated, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    field_validator,
)

from rules.base.model import Model
from rules.base.text import tidy
from rules.core.land import CoastTable, Hold
from rules.orders.names import KEYWORDS, name_key
from rules.orders.words import words_of
from rules.sea.compass import read_point
from rules.sea.geometry import stable_round

MOST_SHIPS = 250
LONGEST_NAME = 40
FARTHEST = 500_000  # yards east, west, north or south of [0, 0]


def _name(given: str) -> str:
    name = tidy(given)
    if not words_of(name) or len(name) > LONGEST_NAME:
        raise ValueError(
            f"expected a name of at most {LONGEST_NAME} characters, with a letter or digit in it"
        )
    return name


def _ship_name(name: str) -> str:
    if name_key(words_of(name)) in KEYWORDS:
        raise ValueError("that word has a meaning in orders, so expected another name")
    return name


def _heading(given: object) -> float:
    bearing = read_point(given) if isinstance(given, str) else None
    if bearing is None:
        try:
            bearing = float(str(given).strip().rstrip("°º"))
        except ValueError:
            bearing = -1
    if not 0 <= bearing <= 360:
        raise ValueError('expected a compass point such as "SW", or degrees from 0 to 360')
    return bearing % 360


Name = Annotated[str, AfterValidator(_name)]
Heading = Annotated[float, BeforeValidator(_heading)]  # degrees
Yards = Annotated[float, Field(ge=-FARTHEST, le=FARTHEST)]


class ShipEntry(Model):
    name: Annotated[Name, AfterValidator(_ship_name)]
    division: Annotated[Name, AfterValidator(_ship_name)] | None = Field(
        None, description="A name, such as van, by which orders can address her group"
    )
    arrives: Annotated[int, Field(ge=1, le=1000)] | None = Field(
        None, description="The turn in which she comes on to the sea, if not at the start"
    )
    damage: Annotated[float, Field(ge=0, lt=1)] | None = Field(
        None, description="The share that she has lost before the battle, such as 0.2"
    )
    draught: Annotated[float, Field(gt=0, le=100)] | None = Field(
        None, description="Feet of water that she needs, if not the usual for her size"
    )
    anchored: bool | None = Field(None, description="Whether she starts at anchor")
    springs: bool | None = Field(None, description="Whether she can turn at her anchor")
    shore: bool | None = Field(None, description="Whether this is a battery, which stands on land")

    @property
    def comes_late(self) -> bool:
        return (self.arrives or 1) > 1

    @property
    def hold(self) -> Hold:
        return "ashore" if self.shore else "anchored" if self.anchored else "free"

    def usual_draught(self, table: CoastTable) -> float:
        return stable_round(table.draught * float(dict(self)["tons"]) ** (1 / 3))

    @property
    def is_large(self) -> bool:
        """Whether a lookout who cannot identify her reports a large ship."""
        return False

    @property
    def listed_at(self) -> tuple[float, float] | None:
        """The place that the scenario gives her, in the game's own units."""
        at = getattr(self, "at", None)
        return at if isinstance(at, tuple) else None

    def as_enemies_know_her(self) -> Self:
        """Give her figures without where, when and in what state she starts. A game blanks its own keys too."""
        return self.model_copy(update={"division": None, "arrives": None, "damage": None, "anchored": None})


class SideEntry(Model):
    name: Name
    briefing: Annotated[str, Field(max_length=1000)] | None = None  # told to this side alone
    ships: Annotated[Sequence[ShipEntry], Field(min_length=1)]

    @field_validator("ships")
    @classmethod
    def _one_spelling_a_division(cls, ships: Sequence[ShipEntry]) -> Sequence[ShipEntry]:
        """Spell each division as its first ship does."""
        spellings: dict[str, str] = {}

        def respelled(ship: ShipEntry) -> ShipEntry:
            first = ship.division and spellings.setdefault(name_key(words_of(ship.division)), ship.division)
            return ship if first == ship.division else ship.model_copy(update={"division": first})

        return tuple(map(respelled, ships)) if isinstance(ships, tuple) else list(map(respelled, ships))
