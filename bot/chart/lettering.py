"""Render words as masks. All use of FreeType is here, under one lock, since its faces are not thread-safe."""

import io
import math
import re
import threading
import unicodedata
import zlib
from functools import cache, lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFilter, ImageFont, features

from rules.base.text import tidy

_FREETYPE = threading.Lock()
_LONGEST = 200  # characters: more than any line can show
_STAND_INS = {"−": "–", "→": "›", "←": "‹", "≥": ">=", "≤": "<=", "≈": "~"}
_SYLLABLES = re.compile("[ぁ-ゖァ-ヺ가-힣]+")  # kana and Hangul, which Unicode names by their sounds
_HALO = [min(255, level * 9) for level in range(256)]

Stencil = tuple[tuple[int, int], Image.Image]  # a mask, and where its top left corner goes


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
    advance: float


@cache
def _font_file(name: str) -> bytes:
    import pymupdf_fonts  # unpacking a font takes 20 ms, so it waits until one is wanted

    return bytes(pymupdf_fonts.myfont(name))


@lru_cache(maxsize=8)  # each holds its own copy of the font
def _face(style: Type, shaped: bool) -> ImageFont.FreeTypeFont:
    """Load the font: Noto Sans, or FiraGO for Arabic, Hebrew, Thai and Devanagari, which must be shaped."""
    name = (("notos", "notosbo"), ("figo", "figbo"))[shaped][style.bold]
    engine = ImageFont.Layout.RAQM if shaped else ImageFont.Layout.BASIC
    return ImageFont.truetype(io.BytesIO(_font_file(name)), style.size, layout_engine=engine)


def margin(style: Type) -> int:
    """Room round a line's mask for accents, overhangs and the halo."""
    return style.size // 4 + 1


def _set(text: str, style: Type, shaped: bool = False) -> _Glyph:
    room = margin(style)
    with _FREETYPE:
        face = _face(style, shaped)
        advance = face.getlength(text)
        mask = Image.new("L", (math.ceil(advance) + 2 * room, style.height + 2 * room))
        ImageDraw.Draw(mask).text((room, room + round(style.size * 0.9)), text, 255, face, "ls")
    box = mask.getbbox() or (0, 0, 1, 1)  # blending is slow, so no margin is kept
    return _Glyph(mask.crop(box), box[0] - room, box[1] - room, advance)


_glyph = lru_cache(maxsize=2048)(_set)


@lru_cache(maxsize=4096)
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


@lru_cache(maxsize=2048)
def legible(text: str, otherwise: str = "") -> str:
    """The text without what the fonts lack, or `otherwise` if that leaves nothing to read."""
    line = "".join(_STAND_INS.get(letter, letter) for letter in tidy(text[: 4 * _LONGEST])[:_LONGEST])
    if not _needs_shaping(line) or all(_has(letter, True) for letter in line):
        return line or otherwise
    line = _SYLLABLES.sub(_sounded, unicodedata.normalize("NFKC", line))[:_LONGEST]
    kept = max(("".join(c for c in line if _has(c, shaped)) for shaped in (False, True)), key=len)
    return " ".join(kept.split()) if any(letter.isalpha() for letter in kept) else otherwise


def _glyphs(text: str, style: Type) -> list[_Glyph]:
    # Letter by letter from a cache is ten times as quick as asking FreeType for the line.
    return [_set(text, style, True)] if _needs_shaping(text) else [_glyph(c, style) for c in text]


@lru_cache(maxsize=4096)
def width(text: str, style: Type) -> int:
    if _needs_shaping(text):
        with _FREETYPE:
            return math.ceil(_face(style, True).getlength(text))
    return math.ceil(sum(glyph.advance for glyph in _glyphs(text, style)))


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


def laid(text: str, style: Type, x: int, y: int) -> list[Stencil]:
    """Lay out a line of type from its top left corner."""
    stencils, along = [], 0.0
    for mask, left, top, advance in _glyphs(text, style):
        stencils.append(((x + round(along) + left, y + top), mask))
        along += advance
    return stencils


def line_mask(text: str, style: Type) -> Image.Image:
    """A line of type, with its margin round it."""
    room = margin(style)
    mask = Image.new("L", (width(text, style) + 2 * room, style.height + 2 * room))
    pen = ImageDraw.Draw(mask)
    for at, letter in laid(text, style, room, room):
        pen.bitmap(at, letter, 255)
    return mask


@lru_cache(maxsize=64)
def halo_mask(text: str, style: Type) -> Image.Image:
    """The same line grown fat, to clear the lines that pass behind it."""
    return line_mask(text, style).filter(ImageFilter.BoxBlur(max(1, style.size // 9))).point(_HALO)
