"""A scenario's `[[land]]` and `[[shoals]]`, and the house numbers for coasts, anchors and batteries (C12 to C14)."""

from collections.abc import Callable
from functools import lru_cache
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from rules.base.model import Model
from rules.base.text import tidy
from rules.sea.coast import Ground
from rules.sea.outlines import ring_of, rings_round

MOST_POINTS = 10_000  # in all a scenario's outlines together
MOST_GROUNDS = 200  # pieces of land, and as many shoals
# What keeps a ship in her place, if anything. She has only `touched` if she grounded slowly.
Hold = Literal["free", "anchored", "weighing", "aground", "touched", "ashore"]
_Yards = Annotated[float, Field(ge=-1_000_000, le=1_000_000)]
_Face = Annotated[int, Field(ge=1, le=7)]


class Land(Model):
    name: Annotated[str, Field(max_length=40), AfterValidator(tidy)] = ""
    outline: (
        Annotated[tuple[tuple[_Yards, _Yards], ...], Field(min_length=3, max_length=MOST_POINTS)] | None
    ) = Field(None, description="Its corners in order, each in yards east and north")
    squares: (
        Annotated[
            tuple[str, ...],
            Field(min_length=1, max_length=1000),
            BeforeValidator(lambda given: given.split(",") if isinstance(given, str) else given),
        ]
        | None
    ) = Field(None, description='On de Gre\'s grid, in place of an outline: ["N1:P6", "P7"]')

    @model_validator(mode="after")
    def _drawn_one_way(self) -> Self:
        if (self.outline is None) == (self.squares is None):
            raise ValueError("expected either an `outline` or, on de Gre's grid, `squares`")
        return self


class Shoal(Land):
    depth: Annotated[float, Field(ge=0, le=200)] = Field(description="Feet of water over it")


@lru_cache(maxsize=16)  # each view has its own copy of the scenario, and 2,000 points take a millisecond
def grounds_of(
    entries: tuple[Land, ...], squares_in: Callable[[str], list[tuple[int, int]]]
) -> tuple[Ground, ...]:
    return tuple(
        Ground(
            entry.name,
            entry.depth if isinstance(entry, Shoal) else None,
            (ring_of(entry.outline),)
            if entry.outline
            else rings_round({square for block in entry.squares or () for square in squares_in(block)}),
        )
        for entry in entries
    )


class CoastTable(Model):
    """`[coast]` in each game's tables."""

    draught: Annotated[float, Field(gt=0, le=10)] = 1  # feet, times the cube root of her tons
    berth: Annotated[float, Field(gt=0, le=10_000)]  # that a pilot gives a headland, in yards or squares
    floats_on: _Face  # the least roll that gets her off
    floats_if_slow: _Face
    springs: Annotated[int, Field(ge=0, le=180)]  # degrees a turn
    anchored_fire: Annotated[float, Field(ge=0, le=10)]
    battery_damage: Annotated[float, Field(ge=0, le=10)]  # the share that it takes
    battery_arc: Annotated[int, Field(ge=1, le=180)]  # degrees to either side of its heading
