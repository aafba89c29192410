"""The chart's colours, what each side wears, and the palette that holds them all."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Literal, NamedTuple, Self

from PIL import Image

from rules.core.scene import Scene

Colour = tuple[int, int, int]

# Multiples of four, since Pillow looks colours up in a palette by their top six bits.
PAPER: Colour = (248, 240, 220)
SEA: Colour = (216, 232, 236)
RULING: Colour = (184, 208, 216)
GRID: Colour = (144, 176, 192)
BEYOND: Colour = (228, 220, 196)  # off the edge of the sea
INK: Colour = (24, 40, 60)
FADED: Colour = (84, 104, 120)
GREY: Colour = (168, 176, 180)
WHITE: Colour = (252, 252, 252)
FLASH: Colour = (252, 212, 40)
FIRE: Colour = (188, 20, 28)
WIND: Colour = (20, 116, 132)
LAND: Colour = (236, 204, 132)
COAST: Colour = (92, 60, 16)
SHOAL: Colour = (164, 216, 208)
SOUNDING: Colour = (8, 88, 96)
DANGER: Colour = (244, 208, 208)
LIT: Colour = (252, 248, 188)
# Water out of sight, and water in which a ship is only a contact. Ink must still be read on both.
DARKNESS: dict[str, tuple[Colour, Colour]] = {
    "night": ((132, 148, 184), (180, 196, 220)),
    "fog": ((180, 180, 184), (204, 212, 216)),
    "": (SEA, SEA),
}


def mix(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round((a + (b - a) * share) / 4) * 4 for a, b in zip(start, end, strict=True))
    return red, green, blue


class Livery(NamedTuple):
    """A side's colour, with a pattern for her decks and an emblem for her names in case it cannot be seen."""

    fill: Colour
    ink: Colour  # dark enough for words
    pattern: Literal["plain", "stripe", "bands", "bow", "halves", "quarters"]
    emblem: Literal["disc", "diamond", "triangle", "square", "cross", "star"]

    def tint(self, share: float) -> Colour:
        # Through white, or a warm colour on the blue sea would turn to mud.
        return mix(mix(SEA, WHITE, min(1, share * 4)), self.fill, share)


FAINT, LIGHT, STRONG = 0.21, 0.38, 0.6  # the tints in use

# Okabe and Ito's colours, which stay apart under the common kinds of colour blindness.
LIVERIES = (
    Livery((0, 112, 180), (0, 64, 120), "plain", "disc"),
    Livery((212, 84, 0), (144, 44, 0), "stripe", "diamond"),
    Livery((232, 184, 16), (108, 80, 0), "bands", "triangle"),
    Livery((0, 156, 116), (0, 84, 60), "bow", "square"),
    Livery((204, 120, 168), (120, 40, 96), "halves", "cross"),
    Livery((64, 64, 72), (16, 16, 20), "quarters", "star"),
)
NEUTRAL = Livery(FADED, INK, "plain", "disc")
_NAMED = {
    "blue": 0, "red": 1, "orange": 1, "yellow": 2, "gold": 2,
    "green": 3, "purple": 4, "pink": 4, "black": 5, "grey": 5, "gray": 5,
}  # fmt: skip


class Palette:
    """The colours that one picture can have."""

    def __init__(self, colours: Iterable[Colour]) -> None:
        self._indices = {colour: index for index, colour in enumerate(dict.fromkeys(colours))}
        self._levels = bytes(chain(*self._indices))
        self._image = self.blank((1, 1), next(iter(self._indices)))

    def index(self, colour: Colour) -> int:
        """Find the place of a colour, or of the nearest to it."""
        index = self._indices.get(colour)
        return self.matched(Image.new("RGB", (1, 1), colour)).tobytes()[0] if index is None else index

    def blank(self, size: tuple[int, int], ground: Colour) -> Image.Image:
        image = Image.new("P", size, self.index(ground))
        image.putpalette(self._levels)
        return image

    def matched(self, image: Image.Image) -> Image.Image:
        """Give each pixel of an RGB picture the nearest of these colours."""
        return image.quantize(palette=self._image, dither=Image.Dither.NONE)


class Liveries:
    """Each side's livery by its index. A side that is named for a colour wears it."""

    def __init__(
        self, sides: Sequence[str], unnamed: Iterable[int] = (), grounds: Iterable[Colour] = ()
    ) -> None:
        """Dress the sides, and choose a palette for them, for any others, and for `grounds` besides the sea."""
        chosen: dict[int, int] = {}
        for side, name in enumerate(sides[: len(LIVERIES)]):
            wanted = next((_NAMED[word] for word in re.findall(r"\w+", name.lower()) if word in _NAMED), None)
            if wanted is not None and wanted not in chosen.values():
                chosen[side] = wanted
        spare = (index for index in range(len(LIVERIES)) if index not in chosen.values())
        self._worn = [LIVERIES[chosen[side] if side in chosen else next(spare)] for side in range(6)]
        used = {*self._worn[: len(sides)], *(self[side] for side in unnamed)}
        self.palette = _palette([livery for livery in LIVERIES if livery in used], sorted(set(grounds)))

    @classmethod
    def of(cls, scenes: Sequence[Scene]) -> Self:
        """Dress the sides of the first scene, with a palette for all that is in any of them."""
        layers = [*scenes, *(scene.past for scene in scenes if scene.past)]
        layers += [belief for scene in scenes for belief in scene.beliefs]
        grounds = [tone for scene in layers if scene.darkness for tone in (*DARKNESS[scene.darkness], LIT)]
        grounds += [LAND, COAST, SHOAL, SOUNDING, DANGER] if any(scene.shores for scene in scenes) else []
        drawn = (things for s in layers for things in (s.hulls, s.tracks, s.shots, s.rings, s.areas, s.marks))
        return cls(scenes[0].sides, {thing.side for things in drawn for thing in things}, grounds)

    def __getitem__(self, side: int) -> Livery:
        return self._worn[side % len(self._worn)]


def _palette(liveries: Sequence[Livery], grounds: Sequence[Colour]) -> Palette:
    """List every flat colour, then the blends along the edges where two meet."""
    flat = [PAPER, SEA, RULING, GRID, BEYOND, INK, FADED, GREY, WHITE, FLASH, FIRE, WIND, *grounds]
    flat += [NEUTRAL.tint(share) for share in (FAINT, LIGHT, STRONG)]
    edges = [(SEA, INK), (PAPER, INK), (WHITE, INK), (PAPER, WIND), (SEA, FIRE), (FLASH, FIRE)]
    inks = {LAND: COAST, COAST: SEA, SHOAL: SOUNDING, SOUNDING: SEA, DANGER: FIRE}
    edges += [(ground, inks.get(ground, INK)) for ground in grounds]
    for livery in liveries:
        flat += [livery.fill, livery.ink, *(livery.tint(share) for share in (FAINT, LIGHT, STRONG))]
        edges += [(SEA, livery.ink), (SEA, livery.fill), (PAPER, livery.ink), (WHITE, livery.fill)]
        edges += [(livery.fill, livery.ink), (WHITE, livery.ink)]
    steps = min(12, (256 - len(flat)) // len(edges))
    blends = [mix(start, end, step / (steps + 1)) for start, end in edges for step in range(1, steps + 1)]
    return Palette(flat + blends)
