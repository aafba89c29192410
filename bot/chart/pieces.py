"""Choose the pieces of a picture that are taken out to be blended."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from operator import or_

Piece = tuple[int, int, int, int]  # left, top, right, bottom

_BAND = 6  # rows of cells
_RUN = re.compile("1(?:0{0,3}1)*")  # of cells in use, across small gaps


def around(pieces: Iterable[Piece]) -> Piece:
    lefts, tops, rights, bottoms = zip(*pieces, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def overlap(one: Piece, other: Piece) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def holding(rows: Sequence[int], cell: int, fringe: int) -> Iterator[Piece]:
    """Cover these rows' cells, each `cell` pixels wide, and a `fringe` of pixels round them."""
    for top in range(0, len(rows), _BAND):
        band = rows[top : top + _BAND]
        columns = f"{reduce(or_, band):b}"[::-1]  # the leftmost cell is the lowest bit
        for run in _RUN.finditer(columns):
            left, right, bottom = run.start(), run.end(), top + len(band)
            yield left * cell - fringe, top * cell - fringe, right * cell + fringe, bottom * cell + fringe
