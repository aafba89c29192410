"""The sea itself: its edge, its ruling or grid, the border round it and the scale."""

import math
from itertools import compress

from bot.chart.canvas import Canvas
from bot.chart.colours import BEYOND, FADED, GRID, INK, PAPER, RULING, SEA, WHITE
from bot.chart.frame import Frame, grid_box, round_number
from bot.chart.layout import Layout
from bot.chart.lettering import Type, fitted, legible, width
from bot.chart.shapes import Rect, grown
from rules.core.scene import Scene, column_name
from rules.sea.geometry import Point

BORDER = 10
_FIGURES = Type(36, True)
_SCALE = Type(34)


def square_name(at: Point) -> str:
    return f"{column_name(max(round(at[0]), 0))}{1 - round(at[1])}"


def sea_rect(scene: Scene, frame: Frame) -> Rect | None:
    box = grid_box(scene.grid) if scene.grid else scene.edge
    return box and frame.rect_of(box)


def _rulings(scene: Scene, frame: Frame) -> tuple[list[float], list[float]]:
    """Where the lines fall across and down, to beyond the frame each way, starting with an even one."""
    if scene.grid:
        step, offset = (1 if frame.zoom >= 12 else round_number(60 / frame.zoom)), (-0.5, 0.5)
    elif scene.unit:
        step, offset = _scale_step(frame), (0, 0)
    else:
        return [], []
    west, south, east, north = frame.box
    across = range(math.floor(west / step / 2 - 1) * 2, math.ceil(east / step) + 2)
    down = range(math.ceil(north / step / 2 + 1) * 2, math.floor(south / step) - 2, -1)
    return (
        [frame.pixel((n * step + offset[0], 0))[0] for n in across],
        [frame.pixel((0, n * step + offset[1]))[1] for n in down],
    )


def _scale_step(frame: Frame) -> float:
    return round_number(min(380, frame.width * 0.36) / frame.zoom)


def draw_ruling(canvas: Canvas, scene: Scene, frame: Frame) -> None:
    """Rule the sea over any washes, so that squares can still be counted."""
    across, down = _rulings(scene, frame)
    half, shade = (1.5 if canvas.scale == 1 else 1, GRID) if scene.grid and frame.zoom > 30 else (1, RULING)
    for x in across:
        canvas.block((x - half, 0, x + half, frame.height), shade)
    for y in down:
        canvas.block((0, y - half, frame.width, y + half), shade)


def draw_edge(canvas: Canvas, scene: Scene, frame: Frame) -> None:
    """Paint out whatever is off the sea."""
    if sea := sea_rect(scene, frame):
        canvas.frame(grown(sea, 5), grown(sea, 1), FADED)
        canvas.frame(canvas.rect, grown(sea, 5), BEYOND)


def draw_scale(canvas: Canvas, unit: str, frame: Frame, layout: Layout) -> None:
    """Draw the scale in the clearest corner, or not at all if ships lie in all four."""
    step = _scale_step(frame)
    words = fitted(f"{step:,.10g} {legible(unit)}", _SCALE, 300)
    length = step * frame.zoom
    wide = max(length, width(words, _SCALE))
    lefts, tops = (24, frame.width - 24 - wide), (frame.height - 80, 16)
    clear = [rect for y in tops for x in lefts if layout.is_clear(rect := (x, y, x + wide, y + 60))]
    if not clear:
        return
    left, top, _, bottom = rect = min(clear, key=layout.clutter)
    layout.reserve_words(grown(rect, 6))
    canvas.write(words, (left, top + 20), _SCALE, INK, halo=SEA)
    parts = 4 if f"{step:e}"[0] == "2" else 5
    for part in range(parts):
        piece = left + length * part / parts, bottom - 14, left + length * (part + 1) / parts, bottom
        canvas.plate(piece, WHITE if part % 2 else INK, INK)


def mount(scene: Scene) -> Rect:
    """The paper on each side of the sea, which on a grid holds its letters and numbers."""
    return (68, 56, 16, 16) if scene.grid else (16, BORDER, 16, 16)


def draw_border(canvas: Canvas, scene: Scene, frame: Frame) -> None:
    """The paper and the neat line round the sea, chequered if there is a scale."""
    right, bottom = frame.width, frame.height
    for by, colour in ((99, PAPER), (BORDER, INK), (BORDER - 2, PAPER), (2, INK)):
        canvas.frame(grown(canvas.rect, by), canvas.rect, colour)
    if scene.grid:
        _letter_grid(canvas, scene.grid, frame)
        _close_border(canvas, frame.rect_of(grid_box(scene.grid)), frame)
        return
    across, down = _rulings(scene, frame)
    for start, end in zip(across[::2], across[1::2], strict=False):
        for y in (-BORDER, bottom):
            canvas.block((max(start, 0), y, min(end, frame.width), y + BORDER), INK)
    for start, end in zip(down[::2], down[1::2], strict=False):
        for x in (-BORDER, right):
            canvas.block((x, max(start, 0), x + BORDER, min(end, frame.height)), INK)


def _close_border(canvas: Canvas, sea: Rect, frame: Frame) -> None:
    """Draw the border solid where the sea ends, leaving it open where the grid goes on."""
    x0, y0, x1, y1 = grown(canvas.rect, BORDER)
    ends = sea[0] > -2, sea[1] > -2, sea[2] < frame.width + 2, sea[3] < frame.height + 2
    sides = (x0, y0, 0, y1), (x0, y0, x1, 0), (frame.width, y0, x1, y1), (x0, frame.height, x1, y1)
    for side in compress(sides, ends):
        canvas.block(side, INK)


def _letter_grid(canvas: Canvas, grid: tuple[int, int], frame: Frame) -> None:
    west, south, east, north = frame.box
    columns = range(max(math.ceil(west + 0.2), 0), min(math.floor(east - 0.2) + 1, grid[0]))
    rows = range(max(math.ceil(0.2 - north), 0), min(math.floor(-0.2 - south) + 1, grid[1]))
    style = _FIGURES if frame.zoom >= 56 and rows.stop < 100 else Type(30, True)
    widest = len(column_name(max(columns.stop - 1, 0))) * style.size * 0.72 + 4
    for column in columns[:: math.ceil(widest / frame.zoom)]:
        canvas.write(column_name(column), (frame.pixel((column, 0))[0], -BORDER - 22), style, INK, "centre")
    for row in rows[:: math.ceil(style.size / frame.zoom)]:
        canvas.write(str(row + 1), (-BORDER - 28, frame.pixel((0, -row))[1]), style, INK, "centre")
