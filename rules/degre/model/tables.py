"""The shape and bounds of `tables.toml`."""

from typing import Annotated

from pydantic import Field

from rules.base.model import Model
from rules.core.land import CoastTable
from rules.core.morale import MoraleTable
from rules.core.visibility import SightTable

MOST_MOBILITY = 4

BroadsideDice = Annotated[int, Field(ge=0, le=24)]
HullPoints = Annotated[int, Field(ge=1, le=999)]
Mobility = Annotated[int, Field(ge=0, le=MOST_MOBILITY)]
_Face = Annotated[int, Field(ge=1, le=6)]
_Feet = Annotated[float, Field(gt=0, le=100)]
_Shift = Annotated[int, Field(ge=-180, le=180, multiple_of=45)]


class Figures(Model):
    dice: BroadsideDice
    hull: HullPoints
    mobility: Mobility


class Classes(Model):
    ship_of_the_line: Figures
    frigate: Figures
    sloop: Figures


class Fleet(Model):
    turn_at_rest: Annotated[int, Field(ge=45, le=180, multiple_of=45)]
    crippled_percent: Annotated[int, Field(ge=0, le=99)]
    crippled_squares: Annotated[int, Field(ge=0, le=3)]
    rake_dice: Annotated[int, Field(ge=0, le=6)]
    line_dice: Annotated[int, Field(ge=0, le=6)]
    light_squares: Annotated[int, Field(ge=0, le=2)]


class Draughts(Model):
    ship_of_the_line: _Feet
    frigate: _Feet
    sloop: _Feet


class GridCoast(CoastTable):
    draught: float = Field(1, exclude=True)  # the grid goes by class
    draughts: Draughts
    springs: Annotated[int, Field(ge=0, le=180, multiple_of=45)]
    battery_damage: Annotated[float, Field(ge=0.1, le=10)]


class Tables(Model):
    hits_on: Annotated[tuple[_Face, ...], Field(min_length=1, max_length=6)]
    wind_shifts: Annotated[tuple[_Shift, ...], Field(min_length=6, max_length=6)]
    classes: Classes
    fleet: Fleet | None = None
    sight: SightTable | None = None
    coast: GridCoast | None = None
    morale: MoraleTable | None = None
