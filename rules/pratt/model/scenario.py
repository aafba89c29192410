"""A scenario of Fletcher Pratt's game, and a line of battle for a fleet that comes without places."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from rules.core.entries import SideEntry
from rules.core.scenario import Scenario
from rules.pratt.model.ships import PrattShip
from rules.pratt.model.tables import (
    AircraftTable,
    Eye,
    LightTable,
    MagazineTable,
    Scatter,
    SmokeTable,
    Tables,
)
from rules.pratt.model.warship import Warship
from rules.sea.edge import Sea
from rules.sea.geometry import advance, whole

_COLUMN = 12  # ships
_INTERVAL = 1500
_OPENING_RANGE = 14_000


def _lower(given: object) -> object:
    return given.strip().lower() if isinstance(given, str) else given


class PrattSide(SideEntry):
    ships: Annotated[list[PrattShip], Field(min_length=1)]


class PrattScenario(Scenario):
    latest_edition = 2

    rules: Literal["pratt"]
    plot: Annotated[Literal["lookout", "floor"], BeforeValidator(_lower)] = Field(
        "lookout",
        description="lookout, for ranges with errors in them, or floor, the same as the option by-eye",
    )
    scatter: Scatter | None = Field(
        None, description="The most yards that a ship starts from her listed place, if not the tables' figure"
    )
    sea: Sea | None = None
    sides: Annotated[list[PrattSide], Field(min_length=2, max_length=6)]
    tables: Tables

    @model_validator(mode="after")
    def _all_at_sea(self) -> Self:
        ashore = [name for name, ship in self.entries.items() if self.sea and self.sea.room(ship.at) < 0]
        if ashore:
            raise ValueError(
                f"{', '.join(ashore)}: expected `at` to be on the sea, which is centred on [0, 0]"
            )
        return self

    @cached_property
    def entries(self) -> dict[str, PrattShip]:
        return {ship.name: ship for side in self.sides for ship in side.ships}

    @cached_property
    def warships(self) -> dict[str, Warship]:
        tables = self.tables
        if self.eye:
            hull = tables.hull.model_copy(update={"oversize": tables.hull.oversize * self.eye.larger})
            tables = tables.model_copy(update={"hull": hull})
        ships = {name: Warship.of(ship, tables) for name, ship in self.entries.items()}
        return ships | {
            name: replace(ships[name], arc=self.coast_table.battery_arc, blind_arc=0, full_speed=0)
            for name, ship in self.entries.items()
            if ship.shore
        }

    @property
    def by_eye(self) -> bool:
        return self.plot == "floor" or "by-eye" in self.options

    def has_option(self, name: str) -> bool:
        return self.by_eye if name == "by-eye" else super().has_option(name)

    @property
    def eye(self) -> Eye | None:
        """P15's table, if it is in force. The first edition's floor had only a picture with no scale."""
        return self.tables.eye if self.by_eye and self.edition > 1 else None

    @property
    def withholds_ranges(self) -> bool:
        return self.eye is not None

    @property
    def rounds_reports(self) -> bool:
        """P14: whether a lookout rounds course and speed, where now he errs by hidden rolls."""
        return self.edition == 1

    @property
    def plots_ranges(self) -> bool:
        return not self.rounds_reports and not self.by_eye

    @property
    def conceals_orders(self) -> bool:
        return self.withholds_ranges or super().conceals_orders

    @property
    def smoke(self) -> SmokeTable | None:
        return self.tables.smoke if "smoke" in self.options else None

    @property
    def aircraft(self) -> AircraftTable | None:
        return self.tables.aircraft if "aircraft" in self.options else None

    @property
    def magazines(self) -> MagazineTable | None:
        return self.tables.magazines if "magazines" in self.options else None

    @property
    def by_night(self) -> bool:
        return self.visibility is not None and self.visibility.kind == "night"

    @property
    def lights(self) -> LightTable | None:
        return self.tables.lights if self.by_night else None

    @property
    def divides_fire(self) -> bool:
        return self.edition > 1

    @property
    def picks_targets(self) -> bool:
        """Whether main guns at will look for a ship worth their shells, and not just the nearest (P18)."""
        return self.edition > 1

    @property
    def starts_in_line(self) -> bool:
        return self.edition > 1

    @property
    def forgives_lost_speed(self) -> bool:
        """Whether a speed that damage denies her means all that she has left, and is no failure (P18)."""
        return self.edition > 1

    @property
    def scatter_yards(self) -> int:
        return self.tables.scatter if self.scatter is None else self.scatter


def line_up(fleets: Mapping[str, Sequence[Mapping[str, Any]]]) -> dict[str, Any]:
    """Place each fleet in columns, broadside to the middle of the sea. Two fleets steer the same way."""
    longest = min(_COLUMN, max(map(len, fleets.values()), default=0)) * _INTERVAL
    radius = _OPENING_RANGE / 2
    if len(fleets) > 2:
        radius = max(radius, (longest / 2 + 4000) / math.tan(math.pi / len(fleets)))
    sides = []
    for index, (side, rows) in enumerate(fleets.items()):
        outward = (180 + 360 * index / len(fleets)) % 360
        heading = 90 if len(fleets) == 2 else whole(outward - 90) % 360
        ships = []
        for number, row in enumerate(rows):
            column, place = divmod(number, _COLUMN)
            centre = advance((0, 0), outward, radius + 2 * _INTERVAL * column)
            x, y = advance(centre, heading, ((min(len(rows), _COLUMN) - 1) / 2 - place) * _INTERVAL)
            ships.append({"at": [whole(x), whole(y)], "heading": heading} | dict(row))
        sides.append({"name": side, "ships": ships})
    return {"sides": sides}
