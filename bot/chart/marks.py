"""Splashes, hits and the other marks, sized so that one can be told from the next."""

import math
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from bot.chart.canvas import Canvas
from bot.chart.colours import NEUTRAL, Liveries
from bot.chart.frame import Frame
from bot.chart.labels import Label, Tag, remark
from bot.chart.layout import NEAR, Anchor, Layout
from bot.chart.lettering import Type, fitted, legible
from bot.chart.shapes import Rect, grown, inside
from bot.chart.symbols import draw_mark
from rules.core.scene import Mark
from rules.sea.geometry import Point

_WORDS = Type(36, True)
_MOST_LABELS = 24
_MOST_TALLIED = 120
# In the order of drawing, with how near in pixels two must be for one to stand for both.
_SAME_SPOT = {
    "splash": 6,
    "reckoning": 6,
    "aim": 20,
    "torpedo": 10,
    "hit": 6,
    "grapnel": 6,
    "aircraft": 6,
    "flare": 6,
    "goal": 6,
}

_Spot = tuple[float, float, int]  # a column, a row and a side


def _splash_radius(places: Sequence[Point]) -> float:
    """Size a splash at half the usual step in a salvo, within limits."""
    steps = sorted(step for pair in pairwise(places) if (step := math.dist(*pair)) > 1)
    if len(places) > 400:
        return 8
    return min(max(steps[len(steps) // 2] / 2, 8), 14) if steps else 14


def draw_marks(canvas: Canvas, marks: Sequence[Mark], frame: Frame, liveries: Liveries) -> list[Rect]:
    """Draw the scene's marks, and return the water that labels must keep off."""
    placed = list(zip(marks, frame.pixels([mark.at for mark in marks]), strict=True))
    splash = _splash_radius([at for mark, at in placed if mark.style in ("splash", "hit")])
    seen = grown(canvas.rect, 20)
    spots: dict[str, dict[_Spot, Point]] = {style: {} for style in _SAME_SPOT}
    shells: Counter[_Spot] = Counter()
    for mark, (x, y) in placed:
        if inside((x, y), seen):
            apart = _SAME_SPOT[mark.style]
            spots[mark.style][spot := (x // apart, y // apart, mark.side)] = x, y
            if mark.style == "hit":
                shells[spot] += max(mark.count, 1)
    for (_, _, side), at in spots["splash"].items():
        draw_mark(canvas, at, "splash", liveries[side], splash)
    taken = _squares(spots.pop("splash").values(), splash)
    for style, places in spots.items():
        radius = max(splash * 0.85, 9) if style == "hit" else 12
        for spot, at in places.items():
            swell = min(shells[spot], 24) ** 0.14 if style == "hit" else 1
            draw_mark(canvas, at, style, liveries[spot[2]], radius * swell)
        taken += _squares(places.values(), radius * 1.7)
    return taken


def _squares(places: Collection[Point], half: float) -> list[Rect]:
    """The water round each mark, unless there are so many that labels could not keep off them."""
    return [(x - half, y - half, x + half, y + half) for x, y in places] if len(places) < 500 else []


def mark_labels(marks: Sequence[Mark], frame: Frame, layout: Layout) -> Iterator[Label | None]:
    for mark in [mark for mark in marks if mark.label and legible(mark.label)][:_MOST_LABELS]:
        at, tag = frame.pixel(mark.at), Tag((fitted(legible(mark.label), _WORDS, 560),), _WORDS, mark.side)
        yield remark(tag, [Anchor(at, at, 20)], layout, NEAR)


def _tally_rows(hits: int, width: int) -> tuple[int, int, int]:
    """The largest pitch at which the hits go in a band along the top, how many go abreast, and the rows."""
    for pitch in (52, 40, 30, 20):
        abreast = (width - 12) // pitch
        if (rows := -(-min(hits, _MOST_TALLIED) // abreast)) * pitch <= 120:
            break
    return pitch, abreast, rows


def tally_height(hits: int, width: int) -> int:
    pitch, _, rows = _tally_rows(hits, width)
    return pitch * rows if hits > 0 else 0


def draw_tally(canvas: Canvas, hits: int, frame: Frame, layout: Layout) -> None:
    """Count out a burst for each hit, since shells fired at one range all fall on one spot."""
    pitch, abreast, rows = _tally_rows(hits, frame.width)
    for hit in range(min(hits, _MOST_TALLIED)):
        row, place = divmod(hit, abreast)
        draw_mark(canvas, (6 + pitch * (place + 0.5), 4 + pitch * (row + 0.5)), "hit", NEUTRAL, pitch * 0.27)
    layout.reserve_words((0, 0, frame.width, pitch * rows))
