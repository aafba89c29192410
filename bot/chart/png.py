"""Join strips of picture into a palette PNG."""

from collections.abc import Sequence
from io import BytesIO

from PIL import Image

_COMPRESSION = 4  # a fifth smaller than at level 1, for 2 ms more


def stacked(strips: Sequence[Image.Image], foot: int = 0) -> Image.Image:
    """Put pictures of one width and palette one under another, over `foot` rows of the palette's first colour."""
    sheet = Image.new("P", (strips[0].width, sum(strip.height for strip in strips) + foot))
    sheet.putpalette(strips[0].getpalette() or ())
    top = 0
    for strip in strips:
        sheet.paste(strip, (0, top))
        top += strip.height
    return sheet


def as_png(strips: Sequence[Image.Image], foot: int = 0) -> bytes:
    file = BytesIO()
    stacked(strips, foot).save(file, "PNG", compress_level=_COMPRESSION)
    return file.getvalue()
