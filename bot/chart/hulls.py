"""Draw ships as seen from above."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from bot.chart.canvas import Surface
from bot.chart.colours import FADED, FAINT, FIRE, FLASH, GREY, INK, LIGHT, STRONG, WHITE, Livery
from bot.chart.frame import Frame
from bot.chart.lettering import Type
from bot.chart.shapes import Rect, clipped_polygon, mirrored, towards, turned
from bot.chart.symbols import draw_hold
from rules.core.scene import Hull
from rules.sea.geometry import Point

SMALLEST, LARGEST_BOOST = 40, 136  # pixels: the length to which a hull too small to see is enlarged


# Figures are (to starboard, ahead), in beams and lengths.
_OUTLINES = {
    "sail": mirrored(
        (0, 0.5), (0.2, 0.42), (0.37, 0.31), (0.47, 0.17), (0.5, 0), (0.48, -0.25), (0.36, -0.5)
    ),
    "steam": mirrored(
        (0, 0.5),
        (0.24, 0.37),
        (0.42, 0.21),
        (0.5, 0.05),
        (0.5, -0.3),
        (0.43, -0.42),
        (0.28, -0.48),
        (0.1, -0.5),
    ),
}
# A square with a bastion at each corner.
_BASTION: list[Point] = [(-0.2, 0.3), (0.2, 0.3), (0.2, 0.42), (0.5, 0.5), (0.42, 0.2)]
_OUTLINES["fort"] = [point for quarter in range(4) for point in turned(_BASTION, (0, 0), 90 * quarter, 1, 1)]
_PATTERNS: dict[str, list[Rect]] = {
    "plain": [],
    "stripe": [(-0.13, -1, 0.13, 1)],
    "bands": [(-1, -0.4, 1, -0.27), (-1, -0.14, 1, -0.01), (-1, 0.12, 1, 0.25)],
    "bow": [(-1, 0.1, 1, 1)],
    "halves": [(0, -1, 1, 1)],
    "quarters": [(0, 0, 1, 1), (-1, -1, 0, 0)],
}
_SAIL = mirrored((0, 0.115), (0.35, 0.108), (0.65, 0.085), (0.88, 0.048), (1, 0))
_MASTS = ((0.14, 0.88), (-0.09, 1.05), (-0.32, 0.8))  # how far forward, and the yardarm in beams
_TWO_MASTS = ((0.08, 0.95), (-0.25, 0.95))
_FLAG = [(0, 1), (0.35, 1.06), (0.85, 0.92), (0.85, 0.4), (0.35, 0.54), (0, 0.48)]


class Figure(NamedTuple):
    """A hull as it is drawn, in pixels."""

    hull: Hull
    at: Point
    length: float
    beam: float

    def laid(self, points: Sequence[Point]) -> list[Point]:
        return turned(points, self.at, self.hull.heading, self.beam, self.length)

    @property
    def is_round(self) -> bool:
        return self.hull.is_symbol or self.hull.build == "fort"

    @property
    def badge(self) -> tuple[Point, float]:
        """The place and radius of the sign that she is held fast, which is on her port bow."""
        radius = min(max(self.length * 0.22, 14), 24)
        return self.laid([(-0.5 - radius * 0.4 / self.beam, 0.33)])[0], radius

    @property
    def radius(self) -> float:
        """The distance from her keel within which all of her is drawn."""
        if self.is_round:
            return self.length / 2 + 3
        rigged = self.hull.build == "sail" and self.hull.look == "solid"
        return self.beam * (1 if rigged else 0.5) + 3

    @property
    def keel(self) -> tuple[Point, Point]:
        if self.is_round:
            return self.at, self.at
        half = max(self.length / 2 - self.radius * 0.5, 0)
        sprit = self.length * 0.08 if self.hull.build == "sail" else 0
        return towards(self.at, self.hull.heading, -half), towards(self.at, self.hull.heading, half + sprit)


def figures(hulls: Sequence[Hull], frame: Frame, least: float) -> list[Figure]:
    """Size and place the hulls in pixels, in the order of drawing, with the fighting ships on top."""
    longest = max((hull.length for hull in hulls), default=0)
    drawn = []
    for hull in sorted(hulls, key=lambda hull: (hull.look in ("solid", "contact"), hull.fate == "fighting")):
        if hull.is_symbol or hull.build == "fort":
            across = min(max(least * 0.8, 44), 76) * (0.68 if hull.is_symbol and not hull.large else 1)
            drawn.append(Figure(hull, frame.pixel(hull.at), across, across))
            continue
        # Enlarged hulls keep a hint of their sizes.
        boosted = least * (0.72 + 0.28 * max(hull.length, 0) / longest if longest > 0 else 1)
        length = min(max(hull.length * frame.zoom, boosted), 2.0 * frame.width)
        slimmest = min(length * 0.29, 16 + length * 0.14) if hull.build == "sail" else min(length * 0.27, 30)
        beam = min(max(hull.beam * frame.zoom, slimmest), length * 0.33)
        drawn.append(Figure(hull, frame.pixel(hull.at), length, beam))
    return drawn


def least_length(hulls: Sequence[Hull], frame: Frame) -> float:
    """Find how long hulls can be drawn before most of them would overlap a neighbour."""
    places = sorted(frame.pixel(hull.at) for hull in hulls if hull.look != "ghost")
    gaps = sorted(
        min(
            (math.dist(at, other) for other in places[max(i - 12, 0) : i] + places[i + 1 : i + 13]),
            default=999,
        )
        for i, at in enumerate(places)
    )
    # Steamers fight so far apart that a large hull would hide the splashes and plots all round her.
    roomy = LARGEST_BOOST if len(places) <= 12 and all(hull.build != "steam" for hull in hulls) else 96
    floor = 64 if len(places) <= 12 else SMALLEST if len(places) <= 100 else SMALLEST * 0.7
    return max(floor, min(roomy, gaps[len(gaps) // 3] * 0.9)) if gaps else roomy


def draw_hull(canvas: Surface, figure: Figure, livery: Livery) -> None:
    hull = figure.hull
    outline, weight = figure.laid(_OUTLINES[hull.build]), min(4.5, 1.5 + figure.length / 45)
    if hull.yours:
        glow = figure._replace(length=figure.length * 1.16 + 16, beam=figure.beam * 1.25 + 22)
        canvas.polygon(glow.laid(_OUTLINES[hull.build]), FLASH, INK, 1.5)
    if hull.is_symbol:
        _symbol(canvas, figure, livery)
    elif hull.fate in ("unseen", "expected"):
        canvas.polygon(outline, WHITE if hull.fate == "unseen" else livery.tint(FAINT))
        canvas.line(outline + outline[:1], livery.fill, weight + 1.5, (9, 6))
    elif hull.look == "reported":
        _deck(canvas, figure, outline, livery._replace(fill=livery.tint(STRONG)))
        canvas.line(outline + outline[:1], livery.ink, weight + 1, (11, 7))
    elif hull.look == "ghost" or hull.fate == "withdrawn":
        canvas.polygon(outline, livery.tint(FAINT), livery.fill, weight)
        for along in (-0.25, 0) if hull.look == "solid" else ():
            canvas.line(
                figure.laid([(-0.36, along), (0, along + 0.15), (0.36, along)]), livery.ink, weight * 1.2
            )
    elif hull.fate == "sunk":
        _wreck(canvas, figure, livery, weight)
    elif hull.fate == "struck":
        _deck(canvas, figure, outline, livery._replace(fill=GREY))
        canvas.polygon(outline, None, livery.ink, weight)
        _white_flag(canvas, figure)
    else:
        _deck(canvas, figure, outline, livery)
        canvas.polygon(outline, None, livery.ink, weight)
        {"sail": _rig, "steam": _upperworks, "fort": _gun}[hull.build](canvas, figure, livery, weight)
    if hull.hold and hull.fate == "fighting":
        draw_hold(canvas, figure.badge[0], hull.hold, figure.badge[1])


def _symbol(canvas: Surface, figure: Figure, livery: Livery) -> None:
    """Draw a contact or a lost ship's mark. It is round, since her heading is not known."""
    at, radius = figure.at, figure.length / 2
    if figure.hull.look == "lost":
        rim = [towards(at, bearing, radius - 2) for bearing in range(0, 361, 10)]
        canvas.line(rim, livery.ink, 5, (radius * 0.45, radius * 0.3))
        for bearing in (45, 135):
            canvas.line([towards(at, bearing, way * radius * 0.5) for way in (-1, 1)], livery.ink, 5)
        return
    canvas.disc(at, radius, livery.fill if figure.hull.fate == "fighting" else GREY, livery.ink, 4)
    if figure.hull.large:
        canvas.disc(at, radius * 0.78, None, WHITE, 3)
    canvas.write("?", at, Type(round(radius * (1.15 if figure.hull.large else 1.5)), True), WHITE, "centre")


def _deck(canvas: Surface, figure: Figure, outline: Sequence[Point], livery: Livery) -> None:
    canvas.polygon(outline, livery.fill)
    for rect in _PATTERNS[livery.pattern]:
        patch = clipped_polygon(_OUTLINES[figure.hull.build], rect)
        canvas.polygon(figure.laid(patch), INK if livery.pattern == "bands" else livery.tint(FAINT))


def _rig(canvas: Surface, figure: Figure, livery: Livery, weight: float) -> None:
    canvas.line(figure.laid([(0, 0.48), (0, 0.62)]), livery.ink, weight + 0.5)
    down = figure.hull.masts_down
    fallen = max(1, round(down * len(_MASTS))) if down else 0
    for index, (along, yard) in enumerate(_MASTS if figure.length >= 120 or fallen else _TWO_MASTS):
        if index >= len(_MASTS) - fallen:
            lies = figure.hull.heading + (125 if index % 2 else -125)
            draw_fallen_mast(canvas, figure.laid([(0, along)])[0], lies, figure.beam * 1.25, weight)
            continue
        if figure.length >= 56:
            sail = figure.laid([(x * yard, y + along) for x, y in _SAIL])
            canvas.polygon(sail, WHITE, livery.ink, weight * 0.5)
        canvas.line(figure.laid([(-yard * 1.06, along), (yard * 1.06, along)]), livery.ink, weight * 0.9)


def draw_fallen_mast(canvas: Surface, foot: Point, bearing: float, length: float, weight: float) -> None:
    """Draw a stump, and the mast with its yard trailing over the side."""
    yard = towards(foot, bearing, length * 0.75)
    for colour, thick in ((WHITE, weight + 4), (INK, weight)):
        canvas.line([foot, towards(foot, bearing, length)], colour, thick)
        canvas.line([towards(yard, bearing + 65, length * hand * 0.28) for hand in (-1, 1)], colour, thick)
    canvas.disc(foot, weight * 1.7, FIRE, WHITE, 2)


def _upperworks(canvas: Surface, figure: Figure, livery: Livery, weight: float) -> None:
    if figure.length < 60:
        return
    size = figure.beam * 0.24
    for along, aim in ((0.17, 1), (-0.27, -1)):
        turret = figure.laid([(0, along)])[0]
        canvas.line([turret, towards(turret, figure.hull.heading, aim * size * 2.3)], livery.ink, size * 0.6)
        canvas.disc(turret, size, livery.ink)
    house = figure.laid([(0, 0.07), (0.24, 0.03), (0.24, -0.16), (-0.24, -0.16), (-0.24, 0.03)])
    canvas.polygon(house, livery.tint(LIGHT), livery.ink, weight * 0.6)


def _gun(canvas: Surface, figure: Figure, livery: Livery, weight: float) -> None:
    """Draw a fort's gun, which points the way that it faces."""
    canvas.line(figure.laid([(0, 0), (0, 0.68)]), INK, figure.length * 0.15)
    canvas.disc(figure.at, figure.length * 0.17, INK, WHITE, weight * 0.7)


def _wreck(canvas: Surface, figure: Figure, livery: Livery, weight: float) -> None:
    canvas.polygon(figure.laid(_OUTLINES[figure.hull.build]), livery.tint(LIGHT), FADED, weight * 0.7)
    arm = max(figure.beam * 0.62, min(figure.length * 0.24, 70))
    for bearing in (figure.hull.heading + 45, figure.hull.heading + 135):
        canvas.line(
            [towards(figure.at, bearing, -arm * 1.3), towards(figure.at, bearing, arm * 1.3)],
            INK,
            weight * 1.8,
        )


def _white_flag(canvas: Surface, figure: Figure) -> None:
    size = min(max(figure.length * 0.42, 24), 56)
    foot = figure.at[0], figure.at[1] + size * 0.2
    canvas.polygon(turned(_FLAG, foot, 0, size, size), WHITE, INK, 3)
    canvas.line([foot, towards(foot, 0, size * 1.05)], INK, 4)
