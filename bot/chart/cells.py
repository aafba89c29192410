"""Sets of small squares of the picture. Each set is one integer, so that a test for overlap is one `&`."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from operator import or_

from bot.chart.shapes import Rect
from rules.sea.geometry import Point

CELL = 8  # pixels
_ROW = 208  # bits: a little wider than any chart
_WIDEST = _ROW * CELL
_BAND = 8 * _ROW


@dataclass(slots=True)  # quicker to make than a named tuple, and a chart makes a thousand
class Patch:
    """Some cells close together, kept apart from their place so that the number stays small."""

    offset: int
    bits: int

    @property
    def cells(self) -> int:
        return self.bits << self.offset

    def within(self, cells: int) -> int:
        """How many of its cells are among those."""
        return ((cells >> self.offset) & self.bits).bit_count()


def joined(rows: Sequence[int]) -> int:
    return int.from_bytes(b"".join(row.to_bytes(_ROW // 8, "little") for row in rows), "little")


@lru_cache(maxsize=1024)
def _block(columns: int, rows: int) -> int:
    return sum(((1 << columns) - 1) << row * _ROW for row in range(rows))


@lru_cache(maxsize=1024)
def _stroke(across: int, down: int) -> int:
    """A line with no gaps, even at the corners of its cells, so that two which cross share a cell."""
    steps, bits = 2 * (abs(across) + abs(down)) + 1, 0
    left, top, row = min(across, 0), min(down, 0), 0
    for step in range(steps + 1):
        column = round(across * step / steps)
        bits |= 1 << (row - top) * _ROW + column - left
        row = round(down * step / steps)
        bits |= 1 << (row - top) * _ROW + column - left
    return bits


def block(rect: Rect) -> Patch:
    """Every cell that a rectangle touches."""
    left, top, right, bottom = rect
    column, row = int(left) // CELL if left > 0 else 0, int(top) // CELL if top > 0 else 0
    columns = (int(right) // CELL + 1 if right < _WIDEST else _ROW) - column
    return Patch(row * _ROW + column, _block(columns if columns > 0 else 0, int(bottom) // CELL + 1 - row))


def stroke(start: Point, end: Point) -> Patch:
    x0, y0, x1, y1 = [int(pixel) // CELL if pixel > 0 else 0 for pixel in start + end]
    return Patch((y0 if y0 < y1 else y1) * _ROW + (x0 if x0 < x1 else x1), _stroke(x1 - x0, y1 - y0))


def covering(rects: Iterable[Rect]) -> int:
    """Every cell that any of these rectangles touches. Neighbours are joined first, while their numbers are small."""
    bands: dict[int, int] = {}
    for patch in map(block, rects):
        within = patch.offset % _BAND
        start = patch.offset - within
        bands[start] = bands.get(start, 0) | patch.bits << within
    return reduce(or_, (bits << offset for offset, bits in bands.items()), 0)


def capsule(start: Point, end: Point, radius: float) -> list[Rect]:
    """Rectangles that hold all within a radius of a line."""
    x, y = start
    if start == end:
        return [(x - radius, y - radius, x + radius, y + radius)]
    steps = int(math.dist(start, end) / max(radius * 0.7, CELL)) + 1
    across, down = (end[0] - x) / steps, (end[1] - y) / steps
    wide, high = abs(across) / 2 + radius, abs(down) / 2 + radius
    middles = [(x + across * (step + 0.5), y + down * (step + 0.5)) for step in range(steps)]
    return [(x - wide, y - high, x + wide, y + high) for x, y in middles]
