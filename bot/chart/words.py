"""Write on a palette picture. Letters must be blended in RGB, so the piece under them is taken out and put back."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.chart import lettering
from bot.chart.colours import Colour, Palette
from bot.chart.lettering import Type
from bot.chart.pieces import Piece, around, overlap


class Words(NamedTuple):
    """One line, with its top left corner in the picture's own pixels."""

    text: str
    style: Type
    x: int
    y: int
    colour: Colour
    halo: Colour | None

    @property
    def piece(self) -> Piece:
        left, top, right, bottom = lettering.extent(self.text, self.style)
        fat = lettering.halo_width(self.style) if self.halo else 0
        return self.x + left - fat, self.y + top - fat, self.x + right + fat, self.y + bottom + fat


_Group = tuple[Piece, list[Words]]


def write_all(image: Image.Image, palette: Palette, lines: Sequence[Words]) -> None:
    """Write these lines, with every halo under every letter."""
    for (left, top, right, bottom), group in _overlapping(lines):
        piece = image.crop((left, top, right, bottom)).convert("RGB")
        pen = ImageDraw.Draw(piece)
        for text, style, x, y, _, halo in group:
            if halo:
                margin = lettering.margin(style)
                pen.bitmap((x - left - margin, y - top - margin), lettering.halo_mask(text, style), halo)
        for text, style, x, y, colour, _ in group:
            lettering.write(pen, text, style, (x - left, y - top), colour)
        image.paste(palette.matched(piece), (left, top))


def _overlapping(lines: Iterable[Words]) -> list[_Group]:
    groups: list[_Group] = []
    for words in lines:
        piece, group = words.piece, [words]
        while met := next((other for other in groups if overlap(piece, other[0])), None):
            groups.remove(met)
            piece, group = around((met[0], piece)), met[1] + group
        groups.append((piece, group))
    return groups
