"""The squares of the sea. A square is (column, row) from the north-west corner; headings are degrees."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from rules.core.scene import column_name
from rules.orders.clause import Cursor
from rules.orders.intent import Destination
from rules.sea.geometry import Point
from rules.sea.neighbours import Neighbours
from rules.sea.wind import WINDS

Square = tuple[int, int]
Size = tuple[int, int]

LARGEST_SEA = 120
STEPS = dict(zip(WINDS, ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)), strict=True))
_HEADINGS = {step: heading for heading, step in STEPS.items()}
_SQUARE = re.compile(r"\s*([A-Z]{1,2})\s*([0-9]{1,3})\s*")


def square_name(square: Square) -> str:
    return f"{column_name(square[0])}{square[1] + 1}"


def read_square(text: str) -> Square | None:
    found = _SQUARE.fullmatch(text.upper())
    if not found:
        return None
    column = 0
    for letter in found[1]:
        column = column * 26 + ord(letter) - 64
    return column - 1, int(found[2]) - 1


def read_destination(cursor: Cursor) -> Destination | None:
    """Read the square of a `go to`, whose column and row are two words."""
    square = read_square(" ".join(cursor.rest[:2]))
    if square is None:
        return None
    cursor.rest = cursor.rest[2:]
    return Destination(square, square_name(square))


def centre(square: Square) -> Point:
    """Give a square's place in a scene, where y runs north."""
    return square[0], -square[1]


def ahead(square: Square, heading: int, steps: int = 1) -> Square:
    east, south = STEPS[heading]
    return square[0] + east * steps, square[1] + south * steps


def offset(start: Square, end: Square) -> Square:
    return end[0] - start[0], end[1] - start[1]


def distance(start: Square, end: Square) -> int:
    """Count the squares between two. A diagonal step is one square (G4, G8)."""
    return max(abs(end[0] - start[0]), abs(end[1] - start[1]))


def bearing(start: Square, end: Square) -> int:
    """Find a bearing to the nearest 45° (G7), exactly: tan 22.5° is √2 − 1. A square bears north of itself."""
    east, south = offset(start, end)
    sum_squared = (abs(east) + abs(south)) ** 2
    step = (
        0 if sum_squared < 2 * south * south else (east > 0) - (east < 0),
        0 if sum_squared < 2 * east * east else (south > 0) - (south < 0),
    )
    return _HEADINGS.get(step, 0)


@cache  # a captain asks for each square that he weighs
def squares_between(to: Square) -> tuple[Square, ...]:
    """List the squares that a line from (0, 0) crosses. Touching a corner is not crossing."""
    east, south = to
    return tuple(
        (column, row)
        for column in range(min(east, 0), max(east, 0) + 1)
        for row in range(min(south, 0), max(south, 0) + 1)
        if (column, row) not in ((0, 0), to) and 2 * abs(column * south - row * east) < abs(east) + abs(south)
    )


def on_sea(square: Square, size: Size) -> bool:
    return 0 <= square[0] < size[0] and 0 <= square[1] < size[1]


def rings(centre: Square) -> Iterator[list[Square]]:
    """The squares at a distance of 1, 2, 3 and so on, as far as any sea reaches."""
    column, row = centre
    for far in range(1, LARGEST_SEA):
        edges = [(column + along, row + side) for side in (-far, far) for along in range(-far, far + 1)]
        yield edges + [(column + side, row + along) for side in (-far, far) for along in range(1 - far, far)]


class Zone(NamedTuple):
    """A rectangle of squares, with both its corners."""

    first: Square
    last: Square

    @property
    def columns(self) -> range:
        return range(self.first[0], self.last[0] + 1)

    @property
    def rows(self) -> range:
        return range(self.first[1], self.last[1] + 1)

    @property
    def told(self) -> str:
        return f"{square_name(self.first)} to {square_name(self.last)}"

    def holds(self, square: Square) -> bool:
        return square[0] in self.columns and square[1] in self.rows


def whole_sea(size: Size) -> Zone:
    return Zone((0, 0), (size[0] - 1, size[1] - 1))


def read_zone(text: str) -> Zone | None:
    """Read a zone from two opposite corners, such as `A1:P4`."""
    corners = [read_square(part) for part in re.split(r"[:\-–—]| to ", text)]
    if len(corners) != 2 or corners[0] is None or corners[1] is None:
        return None
    (west, east), (north, south) = map(sorted, zip(corners[0], corners[1], strict=True))
    return Zone((west, north), (east, south))


def neighbours(places: Mapping[str, Square]) -> Neighbours:
    """Index ships by their squares, to be searched by the grid's own distance."""
    return Neighbours(places, measure=distance)
