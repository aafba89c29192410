"""The shape and bounds of `tables.toml`."""

from functools import cached_property
from itertools import pairwise
from typing import Annotated, Self

from pydantic import AfterValidator, BeforeValidator, Field, field_validator, model_validator

from rules.base.model import Model
from rules.base.text import tidy
from rules.core.land import CoastTable
from rules.core.morale import MoraleTable
from rules.core.visibility import SightTable
from rules.yardarm.model.option_tables import Boarding, FirstBroadside, Rigging, Weather
from rules.yardarm.model.vocabulary import OTHER_NAVIES, by_nation

Speed = Annotated[int, Field(ge=0, le=1000)]
Allowance = Annotated[int, Field(ge=1, le=16)]
Gunnery = Annotated[float, Field(ge=0, le=20)]
_Arc = Annotated[float, Field(ge=0, le=8)]
_ByBracket = Annotated[tuple[Annotated[float, Field(ge=0, le=10)], ...], Field(min_length=4, max_length=4)]


class RigSpeeds(Model):
    beating: Speed
    beam: Speed
    quarter: Speed
    running: Speed


class Speeds(Model):
    square: RigSpeeds
    fore_and_aft: RigSpeeds = Field(alias="fore-and-aft")
    easy_sail: Annotated[float, Field(ge=0, le=1)]


class Turning(Model):
    up_to_tons: Annotated[tuple[Annotated[int, Field(ge=1, le=10_000)], ...], Field(max_length=12)]
    points: tuple[Allowance, ...]
    fewer_beating: Annotated[int, Field(ge=0, le=16)]

    @model_validator(mode="after")
    def _in_step(self) -> Self:
        if len(self.points) != len(self.up_to_tons) + 1 or not _rising(self.up_to_tons):
            raise ValueError("expected rising tonnages, and one entry more of points than of tonnages")
        return self


class HullShape(Model):
    length_factor: Annotated[float, Field(ge=1, le=10)]
    length_to_beam: Annotated[float, Field(ge=2, le=10)]


class Shifts(Model):
    points: Annotated[tuple[Annotated[int, Field(ge=-16, le=16)], ...], Field(min_length=6, max_length=6)]


class Ranges(Model):
    ends: Annotated[tuple[Annotated[int, Field(ge=1, le=2000)], ...], Field(min_length=4, max_length=4)]
    disputed_within: Annotated[int, Field(ge=0, le=100)]

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if not _rising(self.ends):
            raise ValueError("expected each bracket to end farther off than the one before")
        return self

    @property
    def reach(self) -> int:
        """The longest range at which a shot may tell."""
        return self.ends[-1] + self.disputed_within

    @cached_property
    def brackets(self) -> tuple[tuple[int, int], ...]:
        """For each yard up to `reach`, the nearer and the farther bracket: the same unless disputed (Y10)."""
        # Kept, since a captain reads the whole of it for every enemy that she weighs.
        return tuple(map(self._brackets_at, range(self.reach + 1)))

    def _brackets_at(self, yards: int) -> tuple[int, int]:
        off, boundary = min((abs(yards - end), index) for index, end in enumerate(self.ends))
        if self.disputed_within and off <= self.disputed_within:
            return boundary, boundary + 1
        bracket = sum(yards > end for end in self.ends)
        return bracket, bracket


class FireFactor(Model):
    per_pound: Annotated[float, Field(ge=0, le=10)]


class Modifiers(Model):
    long: _ByBracket
    carronades: _ByBracket


class Arcs(Model):
    full_within: _Arc
    half_within: _Arc
    rake_within: _Arc
    rake: Annotated[float, Field(ge=1, le=10)]

    @model_validator(mode="after")
    def _nested(self) -> Self:
        if self.half_within < self.full_within:
            raise ValueError("expected the half arc to be at least as wide as the full one")
        return self


class Critical(Model):
    name: Annotated[str, Field(min_length=1, max_length=40), AfterValidator(tidy)]
    points: Annotated[int, Field(ge=1, le=10)]
    speed: Annotated[int, Field(ge=0, le=100)] = 0
    helm: Annotated[int, Field(ge=0, le=16)] = 0


class Crippled(Model):
    speed: Annotated[int, Field(ge=0, le=100)]
    helm: Allowance


class Resolve(Model):
    """How long a navy's ships fight on."""

    level: Annotated[int, Field(ge=1, le=250)]
    holds_on: Annotated[int, Field(ge=1, le=101)]


class Tables(Model):
    speeds: Speeds
    turning: Turning
    hull: HullShape
    shifts: Shifts
    ranges: Ranges
    fire_factor: FireFactor
    gunnery: Annotated[dict[str, Gunnery], BeforeValidator(by_nation), Field(max_length=50)]
    modifiers: Modifiers
    arcs: Arcs
    criticals: dict[str, Critical]
    crippled: Crippled
    surrender: Annotated[dict[str, Resolve], BeforeValidator(by_nation), Field(max_length=50)]
    rigging: Rigging | None = None
    boarding: Boarding | None = None
    weather: Weather | None = None
    first_broadside: FirstBroadside | None = None
    sight: SightTable | None = None
    coast: CoastTable | None = None
    morale: MoraleTable | None = None

    @field_validator("criticals")
    @classmethod
    def _one_for_each_roll(cls, criticals: dict[str, Critical]) -> dict[str, Critical]:
        if set(criticals) != {str(roll) for roll in range(2, 13)}:
            raise ValueError("expected one entry for each roll from 2 to 12, and no other")
        return criticals

    def gunnery_of(self, nation: str) -> float:
        return self.gunnery.get(nation, self.gunnery[OTHER_NAVIES])

    def resolve_of(self, nation: str) -> Resolve:
        return self.surrender.get(nation, self.surrender[OTHER_NAVIES])


def _rising(numbers: tuple[int, ...]) -> bool:
    return all(first < second for first, second in pairwise(numbers))
