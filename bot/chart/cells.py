"""Sets of small squares of the picture. Each set is one integer, so that a test for overlap is one `&`."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

from bot.chart.shapes import Rect
from rules.sea.geometry import Point

CELL = 8  # pixels
_ROW = 208  # bits: a little wider than any chart


class Patch(NamedTuple):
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


@lru_cache(maxsize=1024)  # saves 40 to 80 ms on a crowded chart of 60 ships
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


def _cell_at(pixel: float) -> int:
    return max(int(pixel), 0) // CELL


def block(rect: Rect) -> Patch:
    """Every cell that a rectangle touches."""
    left, top, right, bottom = rect
    column, row = _cell_at(left), _cell_at(top)
    columns = max(min(int(right) // CELL + 1, _ROW) - column, 0)
    rows = int(bottom) // CELL + 1 - row
    one_row = (1 << columns) - 1
    return Patch(row * _ROW + column, sum(one_row << down * _ROW for down in range(rows)))


def stroke(start: Point, end: Point) -> Patch:
    x0, y0, x1, y1 = map(_cell_at, start + end)
    return Patch(min(y0, y1) * _ROW + min(x0, x1), _stroke(x1 - x0, y1 - y0))


def covering(rects: Iterable[Rect]) -> int:
    """Every cell that any of these rectangles touches."""
    return reduce(or_, (block(rect).cells for rect in rects), 0)


def capsule(start: Point, end: Point, radius: float) -> list[Rect]:
    """Rectangles that hold all within a radius of a line."""
    x, y = start
    steps = int(math.dist(start, end) / max(radius * 0.7, CELL)) + 1
    across, down = (end[0] - x) / steps, (end[1] - y) / steps
    wide, high = abs(across) / 2 + radius, abs(down) / 2 + radius
    middles = [(x + across * (step + 0.5), y + down * (step + 0.5)) for step in range(steps)]
    return [(x - wide, y - high, x + wide, y + high) for x, y in middles]
