"""The shape and the bounds of `tables.toml`."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.base.model import Model
from rules.core.land import CoastTable
from rules.core.morale import MoraleTable
from rules.core.visibility import SightTable

Setting = Literal["fast", "medium", "slow"]
SETTINGS: tuple[Setting, ...] = ("fast", "medium", "slow")
MOST_SALVOES = 6
WIDEST_SPREAD = 90

Scatter = Annotated[int, Field(ge=0, le=10_000)]
_Share = Annotated[float, Field(ge=0, le=1)]
_Error = Annotated[float, Field(ge=0, le=0.5)]
_Turn = Annotated[int, Field(ge=5, le=180)]
_Step = Annotated[int, Field(ge=1, le=2000)]
_Calibres = Annotated[float, Field(ge=0, le=10)]
_Place = Annotated[float, Field(ge=-0.5, le=0.5)]


class Start(Model):
    degrees: Annotated[int, Field(ge=0, le=180)]
    knots: Annotated[int, Field(ge=0, le=30)]


class Move(Model):
    yards_a_knot: Annotated[int, Field(ge=10, le=500)]
    turn: _Turn
    light_turn: _Turn
    light_tons: Annotated[int, Field(ge=0, le=1_000_000)]
    speed_change: Annotated[int, Field(ge=1, le=60)]


class Hull(Model):
    oversize: Annotated[float, Field(ge=1, le=20)]
    length_to_beam: Annotated[float, Field(ge=1, le=20)]


class Salvo(Model):
    a_turn: Annotated[int, Field(ge=1, le=MOST_SALVOES)]
    step: _Step
    least_step: _Step
    most_step: _Step
    blind_arc: Annotated[int, Field(ge=0, le=80)]

    @model_validator(mode="after")
    def _step_in_bounds(self) -> Self:
        if not self.least_step <= self.step <= self.most_step:
            raise ValueError("expected step to lie between least_step and most_step")
        return self


class Shell(Model):
    points_a_pound: Annotated[float, Field(ge=0.01, le=1000)]
    weight: Annotated[float, Field(ge=0.01, le=10)]
    range_base: Annotated[int, Field(ge=1000, le=50_000)]
    range_an_inch: Annotated[int, Field(ge=0, le=5000)]


class Armour(Model):
    belt: tuple[_Calibres, _Calibres]
    deck: tuple[_Calibres, _Calibres]
    unpierced: _Share


class Turrets(Model):
    forward: tuple[_Place, _Place]
    midships: tuple[_Place, _Place]
    aft: tuple[_Place, _Place]
    length: _Share


class Run(Model):
    knots: Annotated[int, Field(ge=5, le=200)]
    yards: Annotated[int, Field(ge=500, le=50_000)]


class Torpedo(Model):
    points: Annotated[int, Field(ge=0, le=1_000_000)]
    share: _Share
    spread: Annotated[int, Field(ge=0, le=WIDEST_SPREAD)]
    fast: Run
    medium: Run
    slow: Run

    def run(self, setting: Setting) -> Run:
        return {"fast": self.fast, "medium": self.medium, "slow": self.slow}[setting]


class Lookout(Model):
    range_error: _Error
    bearing_error: Annotated[float, Field(ge=0, le=20)]
    course_step: Annotated[int, Field(ge=1, le=180)]
    speed_step: Annotated[int, Field(ge=1, le=30)]


class Eye(Model):
    poor: tuple[_Error, _Error]
    opening: _Error
    larger: Annotated[float, Field(ge=1, le=5)]


class SmokeTable(Model):
    width: Annotated[int, Field(ge=10, le=5000)]
    turns: Annotated[int, Field(ge=1, le=10)]
    moves: Annotated[int, Field(ge=0, le=1000)]


class AircraftTable(Model):
    turns: Annotated[int, Field(ge=1, le=1000)]
    error: Annotated[float, Field(ge=0.1, le=1)]


class MagazineTable(Model):
    explodes_on: Annotated[int, Field(ge=0, le=6)]


class LightTable(Model):
    searchlight: Annotated[int, Field(ge=100, le=50_000)]
    glare: Annotated[float, Field(ge=1, le=10)]
    star_shell: Annotated[int, Field(ge=1000, le=50_000)]
    burst: Annotated[int, Field(ge=100, le=10_000)]


class GroundingTable(Model):
    slow: Annotated[float, Field(ge=0, le=60)]
    a_knot: _Share


class Tables(Model):
    scatter: Scatter
    start: Start
    move: Move
    hull: Hull
    salvo: Salvo
    shell: Shell
    armour: Armour
    turrets: Turrets
    torpedo: Torpedo
    lookout: Lookout
    eye: Eye | None = None
    smoke: SmokeTable | None = None
    aircraft: AircraftTable | None = None
    magazines: MagazineTable | None = None
    sight: SightTable | None = None
    lights: LightTable | None = None
    coast: CoastTable | None = None
    grounding: GroundingTable | None = None
    morale: MoraleTable | None = None
