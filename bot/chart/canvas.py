"""Something to draw on, in the pixels of the full-size chart whatever its own scale.

Pillow smooths no edges, and a whole sheet at double size is slow. So flat washes go straight on the picture,
while shapes go on a double-size layer of one byte a pixel, which is reduced only where they are. Words go last.
The picture has a palette from the start, so that only those pieces of it are ever blended and matched to one.
"""

from collections.abc import Sequence
from itertools import chain
from math import floor
from typing import Literal, Protocol

from PIL import Image, ImageDraw

from bot.chart import lettering
from bot.chart.cells import CELL
from bot.chart.colours import Colour, Palette
from bot.chart.lettering import Type
from bot.chart.pieces import holding
from bot.chart.shapes import Rect, bounds, clipped_line, clipped_polygon, dashes, grown, is_upright
from bot.chart.words import Words, write_all
from rules.sea.geometry import Point

Dash = tuple[float, float]  # pixels on and off
Align = Literal["left", "centre", "right"]

_SAMPLE = 4  # shapes are looked for at every fourth pixel of the double-size layer
_FRINGE = 2  # pixels of the picture by which a shape may reach beyond the cells in which it is found
_FIRST_SHAPE_INK = 128  # those below are for washes, and turn black when the layer is made one bit a pixel
_ANY = [0] + [255] * 255


class Surface(Protocol):
    """What figures are drawn on, so that the picture and the page's SVG have the same ones."""

    def polygon(
        self, points: Sequence[Point], fill: Colour | None, edge: Colour | None = None, weight: float = 3
    ) -> None: ...

    def disc(
        self, at: Point, radius: float, fill: Colour | None, edge: Colour | None = None, weight: float = 3
    ) -> None: ...

    def line(
        self, points: Sequence[Point], colour: Colour, weight: float, dash: Dash | None = None
    ) -> None: ...

    def write(self, text: str, at: Point, style: Type, colour: Colour, align: Align = "left") -> None: ...


class Canvas:
    def __init__(
        self,
        width: int,
        height: int,
        ground: Colour,
        palette: Palette,
        scale: float = 1,
        mount: Rect = (0, 0, 0, 0),
    ) -> None:
        """Make a blank canvas. `mount` is the margin on each side, which blocks and words can reach."""
        self.rect: Rect = (0, 0, width, height)
        self.scale = scale
        self._cell = round(CELL * scale)
        self._near = grown(self.rect, 30)
        self._size = round(width * scale), round(height * scale)
        self._left, self._top, right, bottom = (round(side * scale) for side in mount)
        self._palette = palette
        self._image = palette.blank(
            (self._left + self._size[0] + right, self._top + self._size[1] + bottom), ground
        )
        self._washes = ImageDraw.Draw(self._image)
        self._shapes = Image.new("L", (2 * self._size[0], 2 * self._size[1]))
        self._pen = ImageDraw.Draw(self._shapes)
        self._wash_inks = {ground: 0}
        self._inks: dict[Colour, int] = {}
        self._words: list[Words] = []

    def _ink(self, colour: Colour) -> int:
        return self._inks.setdefault(colour, _FIRST_SHAPE_INK + len(self._inks))

    def _wash_ink(self, colour: Colour) -> int:
        return self._wash_inks.setdefault(colour, len(self._wash_inks))

    def _doubled(self, point: Point) -> tuple[int, int]:
        """Return the nearest pixel of the double-size layer."""
        return floor(2 * self.scale * point[0] + 0.5), floor(2 * self.scale * point[1] + 0.5)

    def _thickness(self, weight: float) -> int:
        return max(2, round(2 * self.scale * weight))

    def wash(self, points: Sequence[Point], colour: Colour) -> None:
        """Fill a polygon of any size whose edges need no smoothing."""
        seen = clipped_polygon(points, self._near)
        if is_upright(seen):
            self.block(bounds(seen), colour)  # a polygon would spill a pixel into the next square
        elif len(seen) > 2:
            self._washes.polygon(
                [(x * self.scale + self._left, y * self.scale + self._top) for x, y in seen],
                self._palette.index(colour),
            )
            self._pen.polygon(
                [(2 * x * self.scale, 2 * y * self.scale) for x, y in seen], self._wash_ink(colour)
            )

    def rule(self, points: Sequence[Point], colour: Colour, weight: float, dash: Dash | None = None) -> None:
        """Draw a line so pale that it needs no smoothing, which for a long one is most of its cost."""
        scale, ink, left, top = self.scale, self._wash_ink(colour), self._left, self._top
        index = self._palette.index(colour)
        thin, thick = round(weight * scale), round(2 * weight * scale)
        segments = clipped_line(points, self._near)
        for (x0, y0), (x1, y1) in dashes(segments, *dash) if dash else segments:
            x0, y0, x1, y1 = x0 * scale, y0 * scale, x1 * scale, y1 * scale
            self._washes.line((x0 + left, y0 + top, x1 + left, y1 + top), index, thin)
            self._pen.line((2 * x0, 2 * y0, 2 * x1, 2 * y1), ink, thick)

    def plate(self, rect: Rect, fill: Colour, edge: Colour, weight: float = 2) -> None:
        """Fill an upright rectangle that has an edge."""
        self.block(grown(rect, weight / 2), edge)
        self.block(grown(rect, -weight / 2), fill)

    def frame(self, outer: Rect, inner: Rect, colour: Colour) -> None:
        """Fill what lies between two upright rectangles."""
        x0, y0, x1, y1 = outer
        for side in (
            (x0, y0, x1, inner[1]),
            (x0, inner[3], x1, y1),
            (x0, y0, inner[0], y1),
            (inner[2], y0, x1, y1),
        ):
            self.block(side, colour)

    def block(self, rect: Rect, colour: Colour) -> None:
        """Fill an upright rectangle."""
        scale, x, y = self.scale, self._left, self._top
        left, top, right, bottom = [floor(min(max(part, -999), 30_000) * scale + 0.5) for part in rect]
        if right > left and bottom > top:
            self._washes.rectangle(
                (left + x, top + y, right + x - 1, bottom + y - 1), self._palette.index(colour)
            )
            self._pen.rectangle((2 * left, 2 * top, 2 * right - 1, 2 * bottom - 1), self._wash_ink(colour))

    def polygon(
        self, points: Sequence[Point], fill: Colour | None, edge: Colour | None = None, weight: float = 3
    ) -> None:
        path = [self._doubled(point) for point in points]
        if fill:
            self._pen.polygon(path, self._ink(fill))
        if edge:
            self._pen.line(path + path[:1], self._ink(edge), self._thickness(weight))

    def disc(
        self, at: Point, radius: float, fill: Colour | None, edge: Colour | None = None, weight: float = 3
    ) -> None:
        (x, y), reach = self._doubled(at), round(2 * self.scale * radius)
        box = x - reach, y - reach, x + reach, y + reach
        self._pen.ellipse(box, fill and self._ink(fill), edge and self._ink(edge), self._thickness(weight))

    def line(self, points: Sequence[Point], colour: Colour, weight: float, dash: Dash | None = None) -> None:
        """Draw a line of any length. Dashes of no length are dots."""
        segments = clipped_line(points, self._near)
        rounded = dash[0] == 0 if dash else weight > 4 and len(segments) > 1
        for start, end in dashes(segments, dash[0] or 0.01, dash[1]) if dash else segments:
            self._pen.line(
                [self._doubled(start), self._doubled(end)], self._ink(colour), self._thickness(weight)
            )
            if rounded:
                self.disc(end, weight / 2 - 0.4, colour)

    def write(
        self,
        text: str,
        at: Point,
        style: Type,
        colour: Colour,
        align: Align = "left",
        halo: Colour | None = None,
    ) -> None:
        """Write one legible line over all the shapes; `at` is halfway up it."""
        if text:
            small = Type(round(style.size * self.scale), style.bold)
            back = lettering.width(text, small) * {"left": 0, "centre": 0.5, "right": 1}[align]
            x, y = round(at[0] * self.scale - back), round(at[1] * self.scale - small.height / 2)
            self._words.append(Words(text, small, x + self._left, y + self._top, colour, halo))

    def inked(self) -> list[int]:
        """For each row of cells, a bit for each cell that has a shape in it, the leftmost lowest."""
        size = -(-self._shapes.width // _SAMPLE), -(-self._shapes.height // _SAMPLE)
        inks = self._shapes.transform(size, Image.Transform.AFFINE, (_SAMPLE, 0, -1, 0, _SAMPLE, -1))
        cells = inks.convert("1", dither=Image.Dither.NONE).convert("L").reduce(self._cell * 2 // _SAMPLE)
        packed, stride = cells.point(_ANY, "1").tobytes("raw", "1;R"), (cells.width + 7) // 8
        return [int.from_bytes(packed[at : at + stride], "little") for at in range(0, len(packed), stride)]

    def finish(self) -> Image.Image:
        """Flatten the layers, and return the picture so far. Blocks and words can still go over it."""
        self._flatten()
        write_all(self._image, self._palette, self._words)
        self._words = []
        return self._image

    def _flatten(self) -> None:
        """Smooth the shapes into the picture. Only blocks and words can follow."""
        if not self._inks:
            return
        rows, shapes = self.inked(), self._shapes
        unused = [(0, 0, 0)] * (_FIRST_SHAPE_INK - len(self._wash_inks))
        shapes.putpalette(bytes(chain(*self._wash_inks, *unused, *self._inks)))
        self._shapes, self._inks = Image.new("L", (1, 1)), {}
        self._pen = ImageDraw.Draw(self._shapes)
        for left, top, right, bottom in holding(rows, self._cell, _FRINGE):
            piece = shapes.crop((2 * left, 2 * top, 2 * right, 2 * bottom)).convert("RGB").reduce(2)
            self._image.paste(self._palette.matched(piece), (left + self._left, top + self._top))
