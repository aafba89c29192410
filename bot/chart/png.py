"""Join strips of picture into a palette PNG."""

import struct
from collections.abc import Iterator, Sequence

from isal import isal_zlib
from PIL import Image

_ROWS = 128  # at a time, which then stay in the processor's cache from one step to the next


def as_png(strips: Sequence[Image.Image], foot: int = 0) -> bytes:
    """Encode pictures of one width and palette, one under another, over `foot` rows of the palette's first colour.

    Pillow's own encoder takes several times as long as ISA-L, for a file no smaller.
    """
    width, height = strips[0].width, sum(strip.height for strip in strips) + foot
    packer = isal_zlib.compressobj(1)
    packed = [*map(packer.compress, _rows(strips, foot)), packer.flush()]
    chunks = (
        b"IHDR" + struct.pack(">2I5B", width, height, 8, 3, 0, 0, 0),
        b"PLTE" + bytes(strips[0].getpalette() or ()),
        b"".join((b"IDAT", *packed)),
        b"IEND",
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", isal_zlib.crc32(chunk))
        for chunk in chunks
    )


def _rows(strips: Sequence[Image.Image], foot: int) -> Iterator[bytes]:
    """Yield the rows of pixels, each after a zero to say that it is not filtered."""
    width = strips[0].width
    for strip in strips:
        for top in range(0, strip.height, _ROWS):
            yield strip.crop((-1, top, width, min(top + _ROWS, strip.height))).tobytes()
    yield bytes((width + 1) * foot)
