"""Choose the pieces of a picture that are taken out to be blended: few, and with little in them that need not be."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from operator import or_

Piece = tuple[int, int, int, int]  # left, top, right, bottom

_TILE = 8  # cells each way, so that each of its rows is a byte
_HANDLING = 4000  # pixels: blending so many takes as long as taking out one more piece


def around(pieces: Iterable[Piece]) -> Piece:
    lefts, tops, rights, bottoms = zip(*pieces, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def overlap(one: Piece, other: Piece) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def as_one(one: Piece, other: Piece, spare: int) -> Piece | None:
    """Join two pieces, unless that takes in more than `spare` pixels more."""
    (x0, y0, x1, y1), (u0, v0, u1, v1) = one, other
    left, top = x0 if x0 < u0 else u0, y0 if y0 < v0 else v0
    right, bottom = x1 if x1 > u1 else u1, y1 if y1 > v1 else v1
    more = (right - left) * (bottom - top) - (x1 - x0) * (y1 - y0) - (u1 - u0) * (v1 - v0)
    return (left, top, right, bottom) if more <= spare else None


def holding(rows: Sequence[int], cell: int, fringe: int) -> list[Piece]:
    """Cover these rows' cells, each `cell` pixels wide, and a `fringe` of pixels round them."""
    tiles = (
        (left * cell - fringe, top * cell - fringe, right * cell + fringe, bottom * cell + fringe)
        for left, top, right, bottom in _tiles(rows)
    )
    # Like with like first, or a tall piece would swallow a long thin one a tile at a time.
    return _joined(_joined(tiles, _HANDLING // 8), _HANDLING)


def _joined(pieces: Iterable[Piece], spare: int) -> list[Piece]:
    joined: list[Piece] = []
    for piece in pieces:
        if joined and (both := as_one(joined[-1], piece, spare)):
            joined[-1] = both
        else:
            joined.append(piece)
    return joined


def _tiles(rows: Sequence[int]) -> Iterator[Piece]:
    """Yield the box round the cells in each tile that has any, in the order of reading."""
    for top in range(0, len(rows), _TILE):
        band = rows[top : top + _TILE]
        columns = reduce(or_, band)
        across = (columns.bit_length() + 7) // 8
        packed = b"".join([row.to_bytes(across, "little") for row in band])
        for index, used in enumerate(columns.to_bytes(across, "little")):
            if used:
                left, tile = index * _TILE, packed[index::across]
                above, through = len(tile) - len(tile.lstrip(b"\0")), len(tile.rstrip(b"\0"))
                yield (
                    left + (used & -used).bit_length() - 1,
                    top + above,
                    left + used.bit_length(),
                    top + through,
                )
