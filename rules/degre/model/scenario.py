"""A scenario for de Gre's game: a grid, a wind, and each side's zone and ships."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import product
from math import ceil, isqrt
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from rules.base.model import Model
from rules.core.entries import SideEntry
from rules.core.scenario import Scenario
from rules.degre.model.grid import LARGEST_SEA, Square, Zone, read_square, read_zone, square_name, whole_sea
from rules.degre.model.ships import DeGreShip
from rules.degre.model.tables import Figures, Fleet, Tables
from rules.degre.model.vocabulary import EIGHT_POINTS
from rules.sea.compass import read_point
from rules.sea.geometry import Box, advance, whole
from rules.sea.wind import WindSource

_LONGEST_LINE = 16  # a larger fleet forms several lines
_OPEN_WATER = 8  # squares between zones, more than two ships close in a turn


def _zone(given: object) -> str:
    zone = read_zone(str(given))
    if zone is None:
        raise ValueError('expected two opposite corners, such as "A1:P4"')
    return ":".join(map(square_name, zone))


def _grid_wind(source: str) -> str:
    if (read_point(source) or 0) % 45:
        raise ValueError(f'expected "roll", "cards", {EIGHT_POINTS}')
    return source


class DeGreSide(SideEntry):
    zone: Annotated[str, BeforeValidator(_zone)] | None = Field(
        None, description="Where the side may place its ships, such as A1:P4"
    )
    ships: Annotated[Sequence[DeGreShip], Field(min_length=1)]


_Length = Annotated[int, Field(ge=2, le=LARGEST_SEA)]


class Grid(Model):
    size: tuple[_Length, _Length] = Field((16, 16), description="Columns and rows")


class Wind(Model):
    source: Annotated[WindSource, AfterValidator(_grid_wind)] = Field(
        "roll", alias="from", description=f"roll, cards, {EIGHT_POINTS}"
    )


class DeGreScenario(Scenario):
    latest_edition = 2
    unit: ClassVar[str] = "square"

    rules: Literal["degre"]
    sea: Grid = Grid()
    wind: Wind = Wind()
    sides: Annotated[Sequence[DeGreSide], Field(min_length=2, max_length=6)]
    tables: Tables

    @property
    def fleet(self) -> Fleet | None:
        """The table of the `fleet` option, if that is on."""
        return self.tables.fleet if "fleet" in self.options else None

    @staticmethod
    def squares_in(text: str) -> list[tuple[int, int]]:
        block = read_zone(text) or read_zone(f"{text}:{text}")
        if block is None or not all(map(whole_sea((LARGEST_SEA, LARGEST_SEA)).holds, block)):
            raise ValueError('expected a square such as "P7", or two opposite corners such as "N1:P6"')
        return [(column, -row) for column, row in product(block.columns, block.rows)]

    @property
    def sea_box(self) -> Box:
        columns, rows = self.sea.size
        return -0.5, 0.5 - rows, columns - 0.5, 0.5

    @cached_property
    def entries(self) -> dict[str, DeGreShip]:
        return {ship.name: ship for side in self.sides for ship in side.ships}

    @cached_property
    def zones(self) -> dict[str, Zone]:
        return {side.name: zone for side in self.sides if (zone := read_zone(side.zone or ""))}

    @cached_property
    def figures(self) -> dict[str, Figures]:
        """Each ship's own figures over those of her class. A battery's walls multiply its hull (C14)."""
        figures, keys = {}, list(Figures.model_fields)
        for name, ship in self.entries.items():
            usual = getattr(self.tables.classes, ship.rate.replace(" ", "_"))
            own = {key: value for key in keys if (value := getattr(ship, key)) is not None}
            if ship.shore:
                own["hull"] = max(whole(own.get("hull", usual.hull) / self.coast_table.battery_damage), 1)
            figures[name] = usual.model_copy(update=own) if own else usual
        return figures

    @model_validator(mode="after")
    def _fits_the_grid(self) -> Self:
        if faults := list(self._misfits()):
            raise ValueError("\n".join(faults))
        return self

    def _misfits(self) -> Iterator[str]:
        sea = whole_sea(self.sea.size)
        for side, corners in self.zones.items():
            if not all(map(sea.holds, corners)):
                yield f"the zone of {side} is {corners.told}; expected it within the sea, {sea.told}"
        taken: dict[str, str] = {}
        for name, ship in self.entries.items():
            zone = self.zones.get(self.side_of[name], sea)
            if not sea.holds(ship.square):
                yield f"{name} is at {ship.at}; expected a square of the sea, {sea.told}"
            elif ship.comes_late:
                continue  # she comes on wherever there is room
            elif not (zone.holds(ship.square) or ship.shore):
                yield f"{name} is at {ship.at}; expected a square in her side's zone, {zone.told}"
            elif taken.setdefault(ship.at, name) != name:
                yield f"{taken[ship.at]} and {name} are both at {ship.at}; expected one ship to a square"


def line_up(fleets: Mapping[str, Sequence[Mapping[str, Any]]]) -> dict[str, Any]:
    """Place fleets round a circle. They get zones to place in only if no ship has a square of her own."""
    given = {at for rows in fleets.values() for row in rows if (at := read_square(str(row.get("at"))))}
    zones = _zones(max(len(fleets), 1), max(map(len, fleets.values()), default=1))
    corners = [*given, *(zone.last for zone in zones)]
    if all(row.get("at") not in (None, "") for rows in fleets.values() for row in rows):
        corners = [*given, (13, 13)]
    columns, rows = (min(max(corner[axis] for corner in corners) + 3, LARGEST_SEA) for axis in (0, 1))
    taken, sides = set(given), []
    for (side, ships), zone in zip(fleets.items(), zones, strict=False):
        berths = _berths(zone, len(ships), whole_sea((columns, rows)), taken)
        heading = "E" if zone.first[1] + zone.last[1] < rows - 1 else "W"
        sides.append(
            {"name": side, "ships": [_berthed(ship, berths, heading) for ship in ships]}
            | ({} if given else {"zone": ":".join(map(square_name, zone))})
        )
    return {"sea": {"size": [columns, rows]}, "wind": {"from": "roll"}, "sides": sides}


def _berthed(row: Mapping[str, Any], berths: Iterator[Square], heading: str) -> dict[str, Any]:
    ship = {"heading": heading} | {key: value for key, value in row.items() if value not in (None, "")}
    return ship if "at" in ship else ship | {"at": square_name(next(berths, (0, 0)))}


def _zones(sides: int, most_ships: int) -> list[Zone]:
    line = min(most_ships, max(_LONGEST_LINE, isqrt(most_ships)))
    width, depth = max(line + 2, 12), ceil(most_ships / max(line, 1)) + 2
    radius = (depth + _OPEN_WATER) / 2 if sides <= 2 else (max(width, depth) + _OPEN_WATER) * (sides + 1) / 7
    centres = [advance((0, 0), 360 * place / sides, radius) for place in range(sides)]
    west, north = min(x for x, _ in centres), max(y for _, y in centres)
    firsts = [(whole(x - west) + 2, whole(north - y) + 2) for x, y in centres]
    return [Zone(first, (first[0] + width - 1, first[1] + depth - 1)) for first in firsts]


def _berths(zone: Zone, ships: int, sea: Zone, taken: set[Square]) -> Iterator[Square]:
    """Free squares: lines in the middle of the zone, and should those be taken, anywhere."""
    line = min(ships, len(zone.columns) - 2)
    columns = zone.columns[(len(zone.columns) - line) // 2 :][:line]
    for rows, across in ((zone.rows[1:], columns), (sea.rows, sea.columns)):
        for row, column in product(rows, across):
            if (column, row) not in taken:
                taken.add((column, row))
                yield column, row
