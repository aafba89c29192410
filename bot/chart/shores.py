"""Land and shoals as a chart has them: buff land in a firm coastline, and tinted shoals with their depths."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from bot.chart.canvas import Canvas
from bot.chart.cells import CELL, block, joined
from bot.chart.colours import COAST, DANGER, FIRE, LAND, SEA, SHOAL, SOUNDING, Colour
from bot.chart.frame import Frame
from bot.chart.layout import NEAR, Anchor, Layout, Request
from bot.chart.lettering import Type, legible, width, wrapped
from bot.chart.shapes import Rect, bounds, clipped_polygon, grown, inside, nearest_in, thinned
from bot.chart.water import sea_rect
from rules.core.scene import Scene, Shore
from rules.sea.geometry import Point
from rules.sea.outlines import area_of

_NAME, _DEPTH = Type(40), Type(42, True)
_WIDEST_NAME = 380  # pixels
_MOST_NAMED = 16
_STIPPLE = 3  # cells from dot to dot
_TONES = {"land": (LAND, COAST), "shoal": (SHOAL, SOUNDING), "danger": (DANGER, FIRE)}  # a fill, and its ink


class Shape(NamedTuple):
    """A shore as it is drawn, in pixels."""

    shore: Shore
    rings: list[list[Point]]
    rows: list[int]  # for each row of cells, a bit for each cell of it that shows, the leftmost lowest


def shapes(scene: Scene, frame: Frame) -> list[Shape]:
    """Lay the shores on the picture in the order of drawing, the deepest first and the land last."""
    near, covered = grown((0, 0, frame.width, frame.height), 20), [0] * (frame.height // CELL)
    if sea := sea_rect(scene, frame):  # or a name might be written on land that is painted out
        west, north, east, south = grown(sea, 10)
        near = *nearest_in((west, north), near), *nearest_in((east, south), near)
    laid = []
    for shore in sorted(scene.shores, key=lambda shore: -1 if shore.depth is None else shore.depth):
        cut = (clipped_polygon(thinned(frame.pixels(ring), 3), near) for ring in shore.rings)
        if rings := [ring for ring in cut if len(ring) > 1]:
            rows = [row & ~above for row, above in zip(_cells(rings, frame), covered, strict=True)]
            covered = [row | above for row, above in zip(rows, covered, strict=True)]
            laid.append(Shape(shore, rings, rows))
    return laid[::-1]


def _cells(rings: Sequence[Sequence[Point]], frame: Frame) -> list[int]:
    """Find the cells whose middles the rings enclose: each crossing of a row flips all that lie beyond it."""
    rows: defaultdict[int, int] = defaultdict(int)
    for ring in rings:
        for (x0, y0), (x1, y1) in pairwise((*ring, ring[0])):
            for row in range(*sorted(ceil(y / CELL - 0.5) for y in (y0, y1))):
                x = x0 + (x1 - x0) * ((row + 0.5) * CELL - y0) / (y1 - y0)
                rows[row] ^= -1 << round(min(max(x, 0), frame.width) / CELL)
    return [rows[row] for row in range(frame.height // CELL)]


def fill(canvas: Canvas, shape: Shape) -> None:
    # With y downwards, the ring round a lagoon has an area above nought. A slit joins it to the outer one.
    lagoons = [ring for ring in shape.rings if area_of(ring) > 0]
    for ring in (ring for ring in shape.rings if ring not in lagoons):
        within = (one for one in lagoons if inside(one[0], bounds(ring)))
        slits = [point for one in within for point in (ring[0], *one, one[0], ring[0])]
        canvas.wash([*ring, *slits], _TONES[shape.shore.style][0])


def outline(canvas: Canvas, shape: Shape) -> None:
    """Draw a coastline or a shoal's contour. A dangerous shoal is stippled too, so it shows without colour."""
    style = shape.shore.style
    for ring in shape.rings:
        _edge(canvas, ring, style)
    for row in range(1, len(shape.rows), _STIPPLE) if style == "danger" else ():
        for column in range(row % 2 * 2, shape.rows[row].bit_length(), _STIPPLE + 1):
            if shape.rows[row] >> column & 1:
                canvas.block(grown((column * CELL + 4, row * CELL + 4) * 2, 2.5), FIRE)


def _edge(canvas: Canvas, ring: Sequence[Point], style: str) -> None:
    dash = {"shoal": (0, 11), "danger": (16, 8)}.get(style)
    canvas.line([*ring, ring[0]], _TONES[style][1], 4 if style == "land" else 5, dash)


def draw_swatch(canvas: Canvas, corners: Sequence[Point], style: str) -> None:
    canvas.wash(corners, _TONES[style][0])
    _edge(canvas, corners, style)


def name_shores(canvas: Canvas, laid: Sequence[Shape], layout: Layout) -> None:
    """Write names and depths where the ships have left room, for the dangerous shoals first and then by size."""
    shown = [(shape, cells) for shape in laid if (cells := joined(shape.rows))]
    shown.sort(key=lambda pair: (not pair[0].shore.dangerous, -pair[1].bit_count()))
    for shape, cells in shown[:_MOST_NAMED]:
        shore, (tint, ink) = shape.shore, _TONES[shape.shore.style]
        name = [(line, _NAME) for line in wrapped(legible(shore.name), _NAME, _WIDEST_NAME, 2)]
        depth = [] if shore.depth is None else [(f"{shore.depth:g} ft", _DEPTH)]
        if not (lines := name + depth):
            continue
        places = _places(shape.rows)
        if rect := _upon(cells, places, _size(lines), layout):
            _write(canvas, lines, rect, ink, tint)
        elif spot := layout.place(Request(_anchor(cells, places), _size(lines)), NEAR):
            canvas.line(spot.leader, ink, 3)
            _write(canvas, lines, spot.rect, ink, SEA)
        elif depth and (rect := _upon(cells, places, _size(depth), layout, share=0.2)):
            _write(canvas, depth, rect, ink, tint)


def _size(lines: Sequence[tuple[str, Type]]) -> Point:
    return max(width(*line) for line in lines), sum(style.height for _, style in lines)


def _places(rows: Sequence[int]) -> list[Point]:
    """Choose up to a few hundred places, spread evenly over these cells."""
    step = int((sum(row.bit_count() for row in rows) / 250) ** 0.5) + 1
    filled = [(number, row) for number, row in enumerate(rows) if row]
    return [
        ((column + 0.5) * CELL, (number + 0.5) * CELL)
        for number, row in filled[::step]
        for column in range((row & -row).bit_length() - 1, row.bit_length(), step)
        if row >> column & 1
    ]


def _upon(
    cells: int, places: Sequence[Point], size: Point, layout: Layout, share: float = 0.7
) -> Rect | None:
    """Take the clear spot that lies farthest within these cells, if this share of it lies on them."""
    rects = ((x - size[0] / 2, y - size[1] / 2, x + size[0] / 2, y + size[1] / 2) for x, y in places)
    fits = [
        rect
        for rect in rects
        if (patch := block(rect)).within(cells) >= share * patch.bits.bit_count() and layout.is_clear(rect)
    ]
    if not fits:
        return None
    best = max(fits, key=lambda rect: block(grown(rect, 64)).within(cells) - 4 * layout.clutter(rect))
    layout.reserve_words(best)
    return best


def _anchor(cells: int, places: Sequence[Point]) -> Anchor:
    middle = max(places, key=lambda at: block(grown((*at, *at), 48)).within(cells))
    return Anchor(middle, middle, min(cells.bit_count() ** 0.5 * CELL / 2, 50))


def _write(canvas: Canvas, lines: Sequence[tuple[str, Type]], rect: Rect, ink: Colour, halo: Colour) -> None:
    top = rect[1]
    for text, style in lines:
        canvas.write(text, ((rect[0] + rect[2]) / 2, top + style.height / 2), style, ink, "centre", halo)
        top += style.height
