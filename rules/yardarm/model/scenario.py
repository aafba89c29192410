"""A Yardarm scenario, and lining up fleets that come without one."""

import math
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from rules.base.model import Model
from rules.core.entries import SideEntry
from rules.core.scenario import Scenario
from rules.sea.collisions import Size
from rules.sea.edge import Sea
from rules.sea.neighbours import touching_boxes
from rules.sea.wind import WindSource
from rules.yardarm.model.option_tables import Boarding, FirstBroadside, Rigging, Weather
from rules.yardarm.model.ships import Rating, YardarmShip, rate
from rules.yardarm.model.tables import Tables
from rules.yardarm.model.vocabulary import Strength, read_strength

_BETWEEN_LINES, _BETWEEN_SHIPS = 180, 110


class Wind(Model):
    source: WindSource = Field(
        "N", alias="from", description="roll, cards, or the compass point that it blows from"
    )
    shifts: bool = Field(False, description="Whether a die is rolled after each turn for a shift of wind")
    strength: Annotated[Strength, BeforeValidator(read_strength)] = Field(
        "fresh", description="With the `weather` option, how it blows at first: light, fresh or strong"
    )


class YardarmSide(SideEntry):
    ships: Annotated[Sequence[YardarmShip], Field(min_length=1)]


class YardarmScenario(Scenario):
    latest_edition = 2

    rules: Literal["yardarm"]
    wind: Wind = Wind()
    sea: Sea | None = None
    scatter: Annotated[int, Field(ge=0, le=5000)] | None = Field(
        None, description="The most yards by which dice shift each side from its listed place"
    )
    sides: Annotated[Sequence[YardarmSide], Field(min_length=2, max_length=6)]
    tables: Tables

    @property
    def rigging(self) -> Rigging | None:
        """The option's table if it is on, as with the next three."""
        return self.tables.rigging if "rigging" in self.options else None

    @property
    def boarding(self) -> Boarding | None:
        return self.tables.boarding if "boarding" in self.options else None

    @property
    def weather(self) -> Weather | None:
        return self.tables.weather if "weather" in self.options else None

    @property
    def first_broadside(self) -> FirstBroadside | None:
        return self.tables.first_broadside if "first-broadside" in self.options else None

    @cached_property
    def ratings(self) -> dict[str, Rating]:
        return {ship.name: rate(ship, side.name, self.tables) for side in self.sides for ship in side.ships}

    @cached_property
    def sizes(self) -> dict[str, Size]:
        return {name: rating.size for name, rating in self.ratings.items()}

    @model_validator(mode="after")
    def _room_for_all(self) -> Self:
        """Refuse ships that start off the sea or in one place. Those that merely touch are eased apart."""
        places = {name: rating.entry.at for name, rating in self.ratings.items()}
        radii = {name: size.beam / 2 for name, size in self.sizes.items()}
        for name, place in places.items():
            if self.sea and self.sea.room(place) < 0:
                east, north = self.sea.box[2:]
                raise ValueError(
                    f"{name} starts off the sea; expected her within {east:g} yards east or west "
                    f"and {north:g} north or south of [0, 0]"
                )
        boxes = {n: (x - radii[n], y - radii[n], x + radii[n], y + radii[n]) for n, (x, y) in places.items()}
        boxes = {name: box for name, box in boxes.items() if not self.ratings[name].entry.comes_late}
        for first, second in touching_boxes(boxes):
            if math.dist(places[first], places[second]) < radii[first] + radii[second]:
                raise ValueError(f"{first} and {second} start on top of each other; expected them apart")
        return self


def line_up(fleets: Mapping[str, Sequence[Mapping[str, Any]]], /) -> dict[str, Any]:
    """Place fleets in parallel lines ahead, just in range, running before a north wind."""
    sides = []
    for line, (name, rows) in enumerate(fleets.items()):
        van = -_BETWEEN_SHIPS * (len(rows) - 1) // 2
        ships = [
            {"at": [line * _BETWEEN_LINES, van + place * _BETWEEN_SHIPS], **row}
            for place, row in enumerate(rows)
        ]
        sides.append({"name": name, "ships": ships})
    return {"wind": {"from": "N"}, "sides": sides}
