"""From a coast that was traced on a map and saved as GeoJSON, to a scenario's land at its true scale."""

import json
import textwrap
from collections.abc import Iterator, Sequence
from itertools import groupby
from math import ceil, cos, radians, sin, sqrt
from typing import Annotated, Any, NamedTuple

from pydantic import Field, TypeAdapter, ValidationError

from rules.base.errors import ScenarioError
from rules.base.text import escape_markdown, quote, shorten, tidy
from rules.core.entries import FARTHEST, LONGEST_NAME
from rules.core.land import MOST_GROUNDS, MOST_POINTS
from rules.core.scene import column_name
from rules.scenario.numbers import read_number
from rules.scenario.shapes import Shape
from rules.sea.coast import Coast, Ground, Ring
from rules.sea.geometry import Point, whole
from rules.sea.outlines import area_of, ring_of, tangles, thinned

LARGEST_MAP = 10_000_000  # bytes
MOST_TRACED = 100_000  # points, before they are thinned
_LARGEST_GRID = 120
_EQUATOR, _ECCENTRICITY_SQUARED = 6_378_137 / 0.9144, 0.00669438  # WGS 84, in yards
_DEPTH = Shape({"number"}, "feet", low=0, high=200)
_POSITIONS = TypeAdapter(
    list[tuple[Annotated[float, Field(ge=-360, le=360)], Annotated[float, Field(ge=-90, le=90)]]]
)


class _Tracing(NamedTuple):
    name: str
    depth: float | None
    points: Sequence[Point]  # one alone is a marker

    @property
    def told(self) -> str:
        return quote(self.name) if self.name else "A shape with no name"


def land_from(content: bytes, centre: Point | None = None, square: float | None = None) -> str:
    """Give TOML to add to a scenario. `centre` is a longitude and latitude, and `square` a grid's, in yards."""
    notes: list[str] = []
    traced = _read(content, notes)
    everywhere = [point for one in traced for point in one.points]
    origin = centre or _middle(everywhere)
    placed = [one._replace(points=[_in_yards(point, origin) for point in one.points]) for one in traced]
    reach = [max(abs(point[axis]) for one in placed for point in one.points) for axis in (0, 1)]
    if max(reach) > FARTHEST or any(cos(radians(lon - origin[0])) < 0 for lon, _ in everywhere):
        raise ScenarioError(
            f"This map reaches more than {FARTHEST:,} yards from its centre. Trace only the waters of the battle."
        )
    grounds, markers = _grounds(placed, notes), [one for one in placed if len(one.points) == 1]
    notes.insert(0, f"The middle of the sea is at latitude {origin[1]:.5f}, longitude {origin[0]:.5f}.")
    grid = _Grid(reach, square) if square else None
    size = grid.size if grid else [max(200, 2 * whole(yards)) for yards in reach]
    notes.append(f"To fit the map, put this under [sea]: size = {size}")
    for marker in markers:
        at = f'"{grid.name_at(marker.points[0])}"' if grid else list(map(whole, marker.points[0]))
        notes.append(f"{marker.name or 'A marker'}: at = {at}")
    tables = [_table(ground, grid, notes) for ground in grounds]
    return "\n".join(["", *(f"# {note}" for note in notes), *filter(None, tables), ""])


def _read(content: bytes, notes: list[str]) -> list[_Tracing]:
    if len(content) > LARGEST_MAP:
        raise ScenarioError(f"This file is larger than {LARGEST_MAP // 10**6} MB, which is the limit.")
    try:
        traced = list(_tracings(json.loads(content), {}, notes))
    except ValidationError:
        raise ScenarioError(
            "Expected each position as a longitude and then a latitude, in degrees. Save the map in WGS 84."
        ) from None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise ScenarioError("This file is not GeoJSON. Expected a map saved as .geojson.") from None
    shapes = sum(len(one.points) > 2 for one in traced)
    if not 0 < shapes <= MOST_GROUNDS:
        raise ScenarioError(f"This map has {shapes:,} polygons or lines. Expected 1 to {MOST_GROUNDS}.")
    if sum(len(one.points) for one in traced) > MOST_TRACED:
        raise ScenarioError(f"This map has more than {MOST_TRACED:,} points, which is the limit.")
    return traced


def _tracings(shape: Any, properties: dict[str, Any], notes: list[str]) -> Iterator[_Tracing]:
    kind = shape["type"]
    if kind in ("FeatureCollection", "GeometryCollection"):
        for part in shape["features" if kind == "FeatureCollection" else "geometries"]:
            yield from _tracings(part, properties, notes)
    elif kind == "Feature":
        given = {key.lower(): value for key, value in (shape.get("properties") or {}).items()}
        yield from _tracings(shape["geometry"], given, notes) if shape["geometry"] else ()
    elif kind.startswith("Multi"):
        for part in shape["coordinates"]:
            yield from _tracings({"type": kind.removeprefix("Multi"), "coordinates": part}, properties, notes)
    else:
        name = shorten(tidy(str(properties.get("name") or properties.get("title") or "")), LONGEST_NAME)
        given = shape["coordinates"]
        first, *holes = {"Point": [[given]], "LineString": [given], "Polygon": given}[kind]
        points = _POSITIONS.validate_python([position[:2] for position in first])
        if holes:
            notes.append(
                f"{name or 'A polygon'}: its holes are filled. Trace each shore of a lake by itself."
            )
        if kind == "LineString" and len(points) > 2 and points[0] != points[-1]:
            notes.append(
                f"{name or 'A line'}: its ends are joined. If that cuts off water, trace on round the land."
            )
        if points:
            yield _Tracing(name, _feet(name, properties.get("depth")), points)


def _feet(name: str, depth: object) -> float | None:
    if depth in (None, ""):
        return None
    try:
        found = read_number(str(depth), "depth", _DEPTH, set())
    except ValueError:
        found = None
    if not (found and _DEPTH.fits(found.number)):
        raise ScenarioError(
            f"{escape_markdown(name) or 'A shoal'}: expected a `depth` from 0 to 200 feet, such as 12 or 4 m, "
            f"not {quote(str(depth))}."
        )
    return found.number


def _middle(points: list[Point]) -> Point:
    first = points[0][0]
    east = [(longitude - first + 180) % 360 - 180 for longitude, _ in points]  # even across the date line
    north = [latitude for _, latitude in points]
    return (first + (min(east) + max(east)) / 2 + 180) % 360 - 180, (min(north) + max(north)) / 2


def _in_yards(point: Point, origin: Point) -> Point:
    """Project a place on to the plane that touches the earth at the origin."""

    def from_axis(latitude: float) -> Point:
        radius = _EQUATOR / sqrt(1 - _ECCENTRICITY_SQUARED * sin(latitude) ** 2)
        return radius * cos(latitude), radius * (1 - _ECCENTRICITY_SQUARED) * sin(latitude)

    east, latitude = radians(point[0] - origin[0]), radians(origin[1])
    (out, up), (origin_out, origin_up) = from_axis(radians(point[1])), from_axis(latitude)
    return out * sin(east), (up - origin_up) * cos(latitude) - (out * cos(east) - origin_out) * sin(latitude)


def _grounds(placed: list[_Tracing], notes: list[str]) -> list[Ground]:
    shapes = [one for one in placed if len(one.points) > 2]
    notes += [
        f"{one.name or 'A line'} has only two points, and is left out."
        for one in placed
        if len(one.points) == 2
    ]
    rings = thinned([ring_of(one.points) for one in shapes], 1, MOST_POINTS - 3 * len(shapes))
    grounds = []
    for shape, thin in zip(shapes, rings, strict=True):
        ring = _untangled(ring_of([(whole(x), whole(y)) for x, y in thin]), shape)
        if area_of(ring) >= 1:
            grounds.append(Ground(shape.name, shape.depth, (ring,)))
        else:
            notes.append(f"{shape.name or 'A shape'} is too small to draw, and is left out.")
    kept = sum(len(ground.rings[0]) for ground in grounds)
    notes.append(f"{kept:,} points are kept, of {sum(len(one.points) for one in shapes):,}.")
    return grounds


def _untangled(ring: Ring, shape: _Tracing) -> Ring:
    """Drop the corners at which thinning, rounding or a slip of the hand has made a small loop."""
    area, first = area_of(ring), next(tangles(ring), None)
    for _ in range(5):
        if not (foul := {number for number, _ in tangles(ring)}) or len(ring) - len(foul) < 3:
            break
        ring = ring_of([point for number, point in enumerate(ring) if number not in foul])
    if first and (next(tangles(ring), None) or abs(area_of(ring) - area) > area / 100):
        east, north = map(whole, first[1])
        raise ScenarioError(
            f"{shape.told} crosses itself, {east:,} yards east and {north:,} north of the centre. "
            "Trace it again, once round."
        )
    return ring


class _Grid:
    """De Gre's squares, laid over the map."""

    def __init__(self, reach: list[float], square: float) -> None:
        self._square, self.size = square, [max(2, ceil(2 * yards / square)) for yards in reach]
        if max(self.size) > _LARGEST_GRID:
            least = ceil(2 * max(reach) / _LARGEST_GRID)
            raise ScenarioError(
                f"A grid is at most {_LARGEST_GRID} squares across. "
                f"Expected squares of {least:,} yards or more."
            )

    def name_at(self, place: Point) -> str:
        column, row = (
            min(size - 1, int(size / 2 + yards / self._square))
            for size, yards in zip(self.size, (place[0], -place[1]), strict=True)
        )
        return f"{column_name(column)}{row + 1}"

    def blocks(self, ground: Ground) -> Iterator[str]:
        """Name each run of squares in a row whose centres are on the ground."""
        coast, (columns, rows) = Coast([ground]), self.size
        for row in range(rows):
            north = ((rows - 1) / 2 - row) * self._square
            centres = [((column - (columns - 1) / 2) * self._square, north) for column in range(columns)]
            for under, some in groupby(centres, coast.ground_at):
                names = [self.name_at(centre) for centre in some]
                if under:
                    yield ":".join(dict.fromkeys((names[0], names[-1])))


def _table(ground: Ground, grid: _Grid | None, notes: list[str]) -> str:
    items = (
        [f'"{block}"' for block in grid.blocks(ground)]
        if grid
        else [f"[{x},{y}]" for x, y in ground.rings[0]]
    )
    if not items:
        notes.append(f"{ground.name or 'A shape'} covers the centre of no square, and is left out.")
        return ""
    lines = ["", "[[land]]" if ground.depth is None else "[[shoals]]"]
    if ground.name:
        lines.append(f"name = {json.dumps(ground.name, ensure_ascii=False)}")
    if ground.depth is not None:
        lines.append(f"depth = {ground.depth:g}")
    wrapped = textwrap.wrap(
        ", ".join(items), 100, initial_indent="  ", subsequent_indent="  ", break_on_hyphens=False
    )
    return "\n".join([*lines, f"{'squares' if grid else 'outline'} = [", *wrapped, "]"])
