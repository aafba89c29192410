"""Join strips of picture into a palette PNG."""

import struct
from collections.abc import Sequence

from isal import isal_zlib
from PIL import Image


def as_png(strips: Sequence[Image.Image], foot: int = 0) -> bytes:
    """Encode pictures of one width and palette, one under another, over `foot` rows of the palette's first colour.

    Pillow's own encoder takes several times as long as ISA-L, for a file no smaller.
    """
    width, height = strips[0].width, sum(strip.height for strip in strips) + foot
    # Each row begins with a zero, to say that it is not filtered. The padding of the row before provides it.
    rows = [b"\0", *(strip.tobytes("raw", "P", width + 1) for strip in strips)]
    rows += [bytes((width + 1) * foot)] * bool(foot)
    packer = isal_zlib.compressobj(1)
    packed = [*map(packer.compress, rows[:-1]), packer.compress(memoryview(rows[-1])[:-1]), packer.flush()]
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
