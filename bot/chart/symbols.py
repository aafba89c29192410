"""Tracks, shots, marks and emblems: each drawn the same way on the sea and in the legend."""

import math
from collections.abc import Sequence
from itertools import accumulate, pairwise

from bot.chart.canvas import Canvas, Surface
from bot.chart.colours import (
    DARKNESS,
    FADED,
    FAINT,
    FIRE,
    FLASH,
    GREY,
    INK,
    LIGHT,
    LIT,
    SEA,
    STRONG,
    WHITE,
    Colour,
    Livery,
)
from bot.chart.shapes import bearing_of, grown, inside, star, towards, turned
from rules.sea.geometry import Point

_BURST = star(8, 0.5)
_HEAD = [(0, 0), (0.42, -1), (0, -0.78), (-0.42, -1)]
_WING: list[Point] = [
    (0.16, 1),
    (0.2, 0.5),
    (1.1, 0.45),
    (1.1, 0.1),
    (0.2, 0),
    (0.1, -0.7),
    (0.5, -0.78),
    (0.5, -1),
]
_AIRCRAFT = [*_WING, *((-x, y) for x, y in reversed(_WING))]
_GRAPNEL: list[list[Point]] = [
    [(0, 1), (0, -0.9)],
    [(-0.8, 0.1), (-0.7, -0.5), (0, -0.9), (0.7, -0.5), (0.8, 0.1)],
]
_PENNANT: list[Point] = [(0, 1), (1, 0.72), (0, 0.44)]
_ANCHOR: list[list[Point]] = [
    [(0, 0.8), (0, -0.95)],
    [(-0.45, 0.42), (0.45, 0.42)],
    [(-0.85, -0.2), (-0.55, -0.7), (0, -0.95), (0.55, -0.7), (0.85, -0.2)],
]
_ARM = 0.36
_EMBLEMS: dict[str, list[Point]] = {
    "diamond": [(0, 1.2), (1.05, 0), (0, -1.2), (-1.05, 0)],
    "triangle": [(0, 1.05), (1.1, -0.9), (-1.1, -0.9)],
    "square": [(0.88, 0.88), (0.88, -0.88), (-0.88, -0.88), (-0.88, 0.88)],
    "cross": [
        p for turn in range(4) for p in turned([(-_ARM, 1), (_ARM, 1), (_ARM, _ARM)], (0, 0), 90 * turn, 1, 1)
    ],
    "star": [(x * 1.25, y * 1.25) for x, y in star(5, 0.48)],
}


def draw_emblem(canvas: Surface, at: Point, radius: float, livery: Livery) -> None:
    if livery.emblem == "disc":
        canvas.disc(at, radius, livery.fill, livery.ink, 2)
    else:
        canvas.polygon(turned(_EMBLEMS[livery.emblem], at, 0, radius, radius), livery.fill, livery.ink, 2)


def _arrowhead(
    canvas: Canvas, tip: Point, bearing: float, size: float, fill: Colour, edge: Colour | None = None
) -> None:
    if inside(tip, canvas.rect):
        canvas.polygon(turned(_HEAD, tip, bearing, size, size), fill, edge)


def draw_track(canvas: Canvas, points: Sequence[Point], style: str, livery: Livery, bulk: float = 1) -> None:
    """Draw a track in its style. `bulk` thins the lines of a crowded chart."""
    if style == "sailed":
        _wake(canvas, points, livery.tint(STRONG), 15 * bulk)
    elif style == "past":
        _wake(canvas, points, livery.tint(LIGHT), 15 * bulk)
    elif style == "planned":
        canvas.line(points, livery.fill, 8 * bulk, (22 * bulk, 12 * bulk))
    elif style == "reckoning":
        canvas.line(points, livery.fill, 8 * bulk, (0, 18))
    else:
        if bulk > 0.6:
            canvas.line(points, livery.fill, 4 * bulk, (13 / bulk, 7))
        else:
            canvas.rule(points, livery.tint(STRONG), 2, (40, 12))
        if points[-1] != points[-2]:
            _arrowhead(canvas, points[-1], bearing_of(points[-2], points[-1]), 22 * bulk, livery.fill)


def _wake(canvas: Canvas, points: Sequence[Point], colour: Colour, weight: float) -> None:
    """Draw a wake that tapers astern, so that it shows which way she went and is not taken for a shot."""
    runs = list(accumulate((math.dist(*leg) for leg in pairwise(points)), initial=0.0))
    halves = [2.5 + (weight / 2 - 2.5) * run / (runs[-1] or 1) for run in runs]
    near = grown(canvas.rect, 200)
    for (start, end), (thin, thick) in zip(pairwise(points), pairwise(halves), strict=True):
        if not (inside(start, near) and inside(end, near)):
            canvas.line([start, end], colour, thin + thick)
        elif length := math.dist(start, end):
            figure = [(thin, 0), (thick, length), (-thick, length), (-thin, 0)]
            canvas.polygon(turned(figure, start, bearing_of(start, end), 1, 1), colour)
            canvas.disc(end, thick - 0.3, colour)


def draw_shot(canvas: Canvas, start: Point, end: Point, style: str, livery: Livery, bulk: float = 1) -> None:
    length, bearing = math.dist(start, end), bearing_of(start, end)
    if length < 2:
        return
    head = min((28 if style == "arrow" else 38) * bulk, max(length * 0.7, 14))
    shaft = [start, towards(end, bearing, -min(head * 0.7, length))]
    if style == "past":
        canvas.line([start, end], livery.tint(STRONG), 4.5 * bulk)
        _arrowhead(canvas, end, bearing, head * 0.6, livery.tint(STRONG))
    elif style == "heard":
        canvas.line(shaft, FIRE, 8 * bulk, (0, 16))
        _arrowhead(canvas, end, bearing, head, FLASH, FIRE)
    elif style == "full":
        canvas.line(shaft, livery.ink, 9 * bulk)
        _arrowhead(canvas, end, bearing, head, livery.ink)
    elif style == "half":
        canvas.line(shaft, livery.ink, 6 * bulk, (15 * bulk, 10 * bulk))
        _arrowhead(canvas, end, bearing, head * 0.9, WHITE, livery.ink)
    else:
        canvas.line(shaft, livery.ink, 4.5 * bulk)
        _arrowhead(canvas, end, bearing, head, livery.ink)


def draw_smoke(canvas: Canvas, at: Point, livery: Livery, bulk: float = 1) -> None:
    """Draw smoke where a broadside was fired."""
    if inside(at, canvas.rect) and bulk < 0.7:
        canvas.disc(at, 6, livery.ink)
    elif inside(at, canvas.rect):
        for colour, radius in ((livery.ink, 11), (WHITE, 8)):
            for bearing in range(0, 360, 72):
                canvas.disc(towards(at, bearing, 9 * bulk), radius * bulk, colour)
        canvas.disc(at, 6 * bulk, WHITE)


def draw_area(canvas: Canvas, corners: Sequence[Point], style: str, livery: Livery, darkness: str) -> None:
    plain = {"smoke": GREY, "sight": DARKNESS[darkness][1], "identified": SEA, "light": LIT}
    canvas.wash(
        corners,
        plain.get(style) or livery.tint({"escape": STRONG, "goal": STRONG, "full": LIGHT}.get(style, FAINT)),
    )
    if style == "goal" or (darkness and style == "smoke"):  # which would be lost in the gloom
        canvas.rule([*corners, corners[0]], FADED, 2)


def draw_hold(canvas: Surface, at: Point, hold: str, radius: float) -> None:
    """Draw the badge of a ship that is held fast: an anchor, or a warning that she is aground."""
    if hold == "aground":
        canvas.polygon(turned(_EMBLEMS["triangle"], at, 0, radius * 1.15, radius * 1.15), FIRE, WHITE, 3)
        canvas.line([towards(at, 0, radius * 0.5), towards(at, 180, radius * 0.25)], WHITE, radius * 0.28)
        canvas.disc(towards(at, 180, radius * 0.62), radius * 0.16, WHITE)
        return
    canvas.disc(at, radius, INK, WHITE, 2)
    for part in _ANCHOR:
        canvas.line(turned(part, at, 0, radius * 0.7, radius * 0.7), WHITE, radius * 0.18)


def draw_mark(canvas: Surface, at: Point, style: str, livery: Livery, radius: float) -> None:
    """Draw a splash, hit or other mark. `radius` is that of a splash; the others are in proportion."""
    weight = max(2, radius * 0.36)
    if style == "splash":
        canvas.disc(at, radius, WHITE, livery.ink, weight)
    elif style == "hit":
        canvas.polygon(turned(_BURST, at, 0, radius * 1.7, radius * 1.7), FLASH, FIRE, weight * 0.7)
    elif style == "goal":
        canvas.polygon(turned(_PENNANT, at, 0, radius * 2.6, radius * 3.4), livery.fill, livery.ink, 3)
        canvas.line([at, towards(at, 0, radius * 3.4)], livery.ink, 5)
        canvas.disc(at, radius * 0.55, WHITE, livery.ink, 3)
    elif style == "flare":
        canvas.polygon(turned(star(4, 0.3), at, 0, radius * 2, radius * 2), WHITE, livery.ink, weight * 0.7)
    elif style == "torpedo":
        canvas.polygon(turned(_EMBLEMS["diamond"], at, 0, radius, radius), livery.ink, WHITE, 2)
        canvas.disc(at, radius * 0.42, WHITE)
    elif style == "aircraft":
        canvas.polygon(turned(_AIRCRAFT, at, 0, radius * 1.6, radius * 1.6), livery.ink)
    elif style == "grapnel":
        canvas.disc(at, radius * 1.75, WHITE, INK, 3)
        for part in _GRAPNEL:
            canvas.line(turned(part, at, 0, radius * 1.25, radius * 1.25), INK, weight * 0.9)
    elif style == "reckoning":
        canvas.polygon(
            turned(_EMBLEMS["square"], at, 0, radius * 1.3, radius * 1.3), None, livery.ink, weight
        )
        canvas.disc(at, radius * 0.36, livery.ink)
    else:
        canvas.disc(at, radius * 1.15, None, livery.ink, weight * 0.8)
        for bearing in (0, 90):
            canvas.line(
                [towards(at, bearing, -radius * 1.8), towards(at, bearing, radius * 1.8)],
                livery.ink,
                weight * 0.8,
            )
