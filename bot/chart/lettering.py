"""Render words as masks. All use of FreeType is here, under one lock, since its faces are not thread-safe."""

import io
import math
import re
import threading
import unicodedata
import zlib
from functools import cache, lru_cache
from itertools import accumulate
from operator import add
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFilter, ImageFont, features

from bot.chart.colours import Colour
from rules.base.text import tidy

_FREETYPE = threading.Lock()
_LONGEST = 200  # characters: more than any line can show
_STAND_INS = str.maketrans({"−": "–", "→": "›", "←": "‹", "≥": ">=", "≤": "<=", "≈": "~"})
_SYLLABLES = re.compile("[ぁ-ゖァ-ヺ가-힣]+")  # kana and Hangul, which Unicode names by their sounds
_HALO = [min(255, level * 9) for level in range(256)]


class Type(NamedTuple):
    size: int
    bold: bool = False

    @property
    def height(self) -> int:
        """The height of a line, from the top of a capital to the foot of a descender, with a little air."""
        return round(self.size * 1.15)


class _Glyph(NamedTuple):
    mask: Image.Image
    left: int
    top: int
    right: int
    bottom: int
    advance: float


@cache  # unpacking a font takes 20 ms
def _font_file(name: str) -> bytes:
    import pymupdf_fonts  # large, and wanted only where pictures are drawn

    return bytes(pymupdf_fonts.myfont(name))


def _face(style: Type, shaped: bool) -> ImageFont.FreeTypeFont:
    """Load the font: Noto Sans, or FiraGO for Arabic, Hebrew, Thai and Devanagari, which must be shaped."""
    name = (("notos", "notosbo"), ("figo", "figbo"))[shaped][style.bold]
    engine = ImageFont.Layout.RAQM if shaped else ImageFont.Layout.BASIC
    return ImageFont.truetype(io.BytesIO(_font_file(name)), style.size, layout_engine=engine)


def margin(style: Type) -> int:
    """Room round a line's mask for accents, overhangs and the halo."""
    return style.size // 4 + 1


def halo_width(style: Type) -> int:
    return max(1, style.size // 9)


def _set(text: str, style: Type, shaped: bool = False) -> _Glyph:
    room = margin(style)
    with _FREETYPE:
        face = _face(style, shaped)
        advance = face.getlength(text)
        mask = Image.new("L", (math.ceil(advance) + 2 * room, style.height + 2 * room))
        ImageDraw.Draw(mask).text((room, room + round(style.size * 0.9)), text, 255, face, "ls")
    box = mask.getbbox() or (0, 0, 1, 1)  # blending is slow, so no margin is kept
    left, top, right, bottom = (side - room for side in box)
    return _Glyph(mask.crop(box), left, top, right, bottom, advance)


_glyph = lru_cache(maxsize=2048)(_set)  # saves 12 ms a chart


@lru_cache(maxsize=4096)  # saves 6 ms a chart that has any letter beyond ASCII
def _has(letter: str, shaped: bool) -> bool:
    if letter.isascii():
        return True
    if shaped and not features.check("raqm"):
        return False
    with _FREETYPE:
        face = _face(Type(16, bold=True), shaped)
        return bytes(face.getmask(letter)) != bytes(face.getmask("\uffff"))


def _needs_shaping(text: str) -> bool:
    return not text.isascii() and not all(_has(letter, False) for letter in text)


def _sounded(syllables: re.Match[str]) -> str:
    return "".join(unicodedata.name(letter).split()[-1] for letter in syllables[0]).capitalize()


def ship_name(name: str) -> str:
    """Return a ship's name as it can be drawn, or if none of it can, a number that is hers on every chart."""
    return legible(name) or f"Ship {zlib.crc32(name.encode(errors='replace')) % 900 + 100}"


def legible(text: str, otherwise: str = "") -> str:
    """The text without what the fonts lack, or `otherwise` if that leaves nothing to read."""
    line = tidy(text[: 4 * _LONGEST])[:_LONGEST].translate(_STAND_INS)
    if not _needs_shaping(line) or all(_has(letter, True) for letter in line):
        return line or otherwise
    line = _SYLLABLES.sub(_sounded, unicodedata.normalize("NFKC", line))[:_LONGEST]
    kept = max(("".join(c for c in line if _has(c, shaped)) for shaped in (False, True)), key=len)
    return " ".join(kept.split()) if any(letter.isalpha() for letter in kept) else otherwise


def _glyphs(text: str, style: Type) -> list[_Glyph]:
    return [_set(text, style, True)] if _needs_shaping(text) else [_glyph(c, style) for c in text]


def width(text: str, style: Type) -> int:
    if _needs_shaping(text):
        with _FREETYPE:
            return math.ceil(_face(style, True).getlength(text))
    return math.ceil(sum(glyph.advance for glyph in _glyphs(text, style)))


def extent(text: str, style: Type) -> tuple[int, int, int, int]:
    """Find the box round a line's ink, from the line's top left corner."""
    _, lefts, tops, rights, bottoms, advances = zip(*_glyphs(text, style), strict=True)
    ends = map(add, accumulate(advances, initial=0), rights)
    return min(lefts), min(tops), math.ceil(max(ends)), max(bottoms)


def fitted(text: str, style: Type, room: float) -> str:
    """As much of a legible text as fits."""
    if width(text, style) <= room:
        return text
    keep = min(len(text), int(len(text) * room / width(text, style)) + 2)
    while keep > 0 and width(text[:keep].rstrip(" ,·") + "…", style) > room:
        keep -= 1
    return text[:keep].rstrip(" ,·") + "…"


def abridged(name: str, style: Type, room: float) -> str:
    """A name cut to fit, keeping a short last word such as a numeral, which may be what tells her apart."""
    start, _, end = name.rpartition(" ")
    if start and len(end) <= 4 and width(name, style) > room:
        return f"{fitted(start, style, room - width(f' {end}', style))} {end}"
    return fitted(name, style, room)


def wrapped(text: str, style: Type, room: float, most: int) -> list[str]:
    """A legible text in at most so many lines."""
    lines: list[str] = []
    for word in text.split():
        if lines and (len(lines) == most or width(f"{lines[-1]} {word}", style) <= room):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return [fitted(line.rstrip(" ·"), style, room) for line in lines]


def write(pen: ImageDraw.ImageDraw, text: str, style: Type, at: tuple[int, int], ink: Colour | int) -> None:
    """Draw a line of type from its top left corner."""
    (x, y), along = at, 0.0
    for mask, left, top, _, _, advance in _glyphs(text, style):
        pen.bitmap((x + round(along) + left, y + top), mask, ink)
        along += advance


def line_mask(text: str, style: Type) -> Image.Image:
    """A line of type, with its margin round it."""
    room = margin(style)
    mask = Image.new("L", (width(text, style) + 2 * room, style.height + 2 * room))
    write(ImageDraw.Draw(mask), text, style, (room, room), 255)
    return mask


def halo_mask(text: str, style: Type) -> Image.Image:
    """The same line grown fat, to clear the lines that pass behind it."""
    return line_mask(text, style).filter(ImageFilter.BoxBlur(halo_width(style))).point(_HALO)
