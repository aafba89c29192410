"""The panels under a replay's frame, each with the same water as one side knew it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from PIL import Image

from bot.chart.canvas import Canvas
from bot.chart.colours import INK, PAPER, Liveries
from bot.chart.frame import Frame, frame_round
from bot.chart.framing import WIDTH
from bot.chart.legend import MARGIN, side_name
from bot.chart.lettering import Type, fitted, width
from bot.chart.panel import draw_panel
from bot.chart.symbols import draw_emblem
from rules.core.scene import Scene
from rules.sea.geometry import Box

_TITLE = Type(46, True)
_WIDE = WIDTH // 2 - MARGIN - 12  # two abreast
_TOP, _EDGE = 64, 4
_MOST_NAMED = 4
_SHORTEST_HULL = 60
_HEIGHT, _MARGINS = 640, (70, 70)


def belief_frame(box: Box, scene: Scene) -> Frame:
    return frame_round(box, replace(scene, span=scene.span / 2), _WIDE, (_HEIGHT, _HEIGHT), _MARGINS)


def draw_beliefs(
    beliefs: Sequence[Scene], frame: Frame, least: float, liveries: Liveries, scale: float
) -> Iterator[Image.Image]:
    """Yield a strip for each pair of sides. `least` is the length of a small hull in the truth above."""
    least = min(least, _SHORTEST_HULL)
    for first in range(0, len(beliefs), 2):
        row = list(zip(range(first, len(beliefs)), (MARGIN, WIDTH - MARGIN - _WIDE), strict=False))
        canvas = Canvas(WIDTH, _TOP + frame.height + MARGIN, PAPER, liveries.palette, scale)
        for side, left in row:
            told, livery = f" {beliefs[side].subtitle}", liveries[side]
            name = fitted(side_name(beliefs[side].title, side), _TITLE, _WIDE - 44 - width(told, _TITLE))
            draw_emblem(canvas, (left + 16, _TOP / 2 - 4), 15, livery)
            canvas.write(name + told, (left + 44, _TOP / 2 - 4), _TITLE, livery.ink)
            canvas.block((left - _EDGE, _TOP - _EDGE, left + _WIDE + _EDGE, _TOP + frame.height + _EDGE), INK)
        strip = canvas.finish()
        for side, left in row:
            scene = _sparsely_named(beliefs[side], side)
            panel = draw_panel(scene, frame, liveries, scale=scale, keyed=False, mounted=False, least=least)
            strip.paste(panel.image, (round(left * scale), round(_TOP * scale)))
        yield strip


def _sparsely_named(belief: Scene, side: int) -> Scene:
    """Name only the enemies in sight, and those only if they are few. The truth above names the rest."""
    seen = [
        hull for hull in belief.hulls if hull.side != side and hull.fate != "unseen" and hull.look != "lost"
    ]
    named = seen if len(seen) <= _MOST_NAMED else []
    hulls = (replace(hull, name=hull.name if hull in named else "", note="") for hull in belief.hulls)
    shots = (replace(shot, label="") for shot in belief.shots)
    shores = (replace(shore, name="") for shore in belief.shores)
    return replace(belief, hulls=tuple(hulls), shots=tuple(shots), shores=tuple(shores), unit="")
