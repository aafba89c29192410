"""Write on a palette picture. Letters must be blended in RGB, so the piece under them is taken out and put back."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from PIL import Image, ImageDraw

from bot.chart import lettering
from bot.chart.colours import Colour, Palette
from bot.chart.lettering import Stencil, Type

_Box = tuple[int, int, int, int]


class Words(NamedTuple):
    """One line, in the picture's own pixels."""

    text: str
    style: Type
    x: int
    y: int
    colour: Colour
    halo: Colour | None


class _Coat(NamedTuple):
    """Masks that are to be filled with one colour."""

    stencils: Sequence[Stencil]
    colour: Colour


class _Piece(NamedTuple):
    box: _Box
    halos: list[_Coat]
    letters: list[_Coat]

    @classmethod
    def under(cls, words: Words) -> Self:
        text, style, x, y, colour, halo = words
        stencils, halos = lettering.laid(text, style, x, y), []
        letters = [_Coat(stencils, colour)]
        if halo:
            margin = lettering.margin(style)
            stencils = [((x - margin, y - margin), lettering.halo_mask(text, style))]
            halos.append(_Coat(stencils, halo))
        return cls(
            _round([(x, y, x + mask.width, y + mask.height) for (x, y), mask in stencils]), halos, letters
        )

    def overlaps(self, other: Self) -> bool:
        (left, top, right, bottom), box = self.box, other.box
        return left < box[2] and box[0] < right and top < box[3] and box[1] < bottom


def _round(boxes: Iterable[_Box]) -> _Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def _joined(pieces: Iterable[_Piece]) -> list[_Piece]:
    """Make one of pieces that overlap, so that no line's halo goes over another's letters."""
    apart: list[_Piece] = []
    for piece in pieces:
        while other := next(filter(piece.overlaps, apart), None):
            apart = [one for one in apart if one is not other]
            piece = _Piece(
                _round((other.box, piece.box)), other.halos + piece.halos, other.letters + piece.letters
            )
        apart.append(piece)
    return apart


def write_all(image: Image.Image, palette: Palette, lines: Sequence[Words]) -> None:
    """Write these lines, with every halo under every letter."""
    pieces = _joined(_Piece.under(words) for words in lines if words.halo)
    pieces += [_Piece.under(words) for words in lines if not words.halo]
    for box, halos, letters in pieces:
        piece = image.crop(box).convert("RGB")
        pen = ImageDraw.Draw(piece)
        for stencils, colour in halos + letters:
            for (x, y), mask in stencils:
                pen.bitmap((x - box[0], y - box[1]), mask, colour)
        image.paste(palette.matched(piece), box)
