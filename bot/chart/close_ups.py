"""The row of close-ups under a chart, and where the fighting is so thick that it wants one."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from PIL import Image

from bot.chart.canvas import Canvas
from bot.chart.colours import INK, PAPER, Liveries
from bot.chart.frame import Frame, action, frame_round
from bot.chart.framing import WIDTH
from bot.chart.hulls import Figure
from bot.chart.lettering import Type, legible, ship_name, wrapped
from bot.chart.marks import tally_height
from bot.chart.panel import draw_panel
from bot.chart.shapes import grown
from rules.core.scene import Scene
from rules.sea.geometry import Box
from rules.sea.neighbours import touching_boxes

MOST_CLOSE_UPS = 4
_TITLE = Type(36, True)
_EDGE = 4
_MOST = 2
_REACH = 110  # pixels of the chart round the middle of a cluster
_LEAST_GAIN = 2
_GREAT_FLEET, _FEW = 30, 8  # ships


class CloseUp(NamedTuple):
    scene: Scene
    box: Box


def _tangled(ships: Sequence[Figure]) -> list[tuple[Figure, Figure]]:
    boxes = {str(index): grown((*ship.at, *ship.at), ship.length * 0.3) for index, ship in enumerate(ships)}
    return [(ships[int(one)], ships[int(other)]) for one, other in touching_boxes(boxes)]


def find_close_ups(scene: Scene, frame: Frame, figures: Sequence[Figure], height: int) -> list[CloseUp]:
    """Find the clusters of ships that a panel of this height would show much larger, thickest first."""
    ships = [ship for ship in figures if ship.hull.look == "solid" and ship.hull.name]
    tangled = [ship for pair in _tangled(ships) for ship in pair] if len(ships) > 4 and scene.shots else []
    found: list[CloseUp] = []
    for _ in range(_MOST if tangled else 0):
        middle = max(tangled[:200], key=lambda ship: len(_near(ship, tangled[:200], _REACH)), default=None)
        if middle is None:
            break
        cluster = _near(middle, ships, _REACH * 0.6)
        tangled = [ship for ship in tangled if math.dist(ship.at, middle.at) > 2 * _REACH]
        box = action(Scene("", "", hulls=tuple(ship.hull for ship in cluster)))
        if len(cluster) > 2 and max(box[2] - box[0], box[3] - box[1]) * frame.zoom * _LEAST_GAIN < height:
            title = f"Close-up near {ship_name(middle.hull.name)}"
            hulls = tuple(replace(hull, note="") for hull in scene.hulls)
            found.append(
                CloseUp(replace(scene, title=title, subtitle="", hulls=hulls, rings=(), span=1e-3), box)
            )
    return found


def own_part(scene: Scene) -> list[CloseUp]:
    """In a great battle, draw a captain's few ships close up, since the whole plot makes them small."""
    ships = [hull for hull in scene.hulls if hull.look != "ghost"]
    yours = tuple(hull for hull in ships if hull.yours)
    if len(ships) <= _GREAT_FLEET or not 0 < len(yours) <= _FEW:
        return []
    own = replace(scene, title="Your ships", subtitle="", rings=(), focus=tuple(hull.at for hull in yours))
    return [CloseUp(own, action(own))]


def _near(middle: Figure, ships: Sequence[Figure], reach: float) -> list[Figure]:
    return [ship for ship in ships if math.dist(ship.at, middle.at) <= reach]


def close_up_height(abreast: int) -> int:
    return 440 if abreast <= 2 else 400


def draw_close_ups(row: Sequence[CloseUp], liveries: Liveries) -> Image.Image:
    pitch = (WIDTH - _EDGE) // len(row)
    wide, high = pitch - _EDGE, close_up_height(len(row))
    headings = [wrapped(legible(close_up.scene.title), _TITLE, wide - 16, 2) for close_up in row]
    top = 12 + 42 * max(map(len, headings))
    canvas = Canvas(WIDTH, top + high + _EDGE, PAPER, liveries.palette)
    canvas.block((0, top - _EDGE, WIDTH, top + high + _EDGE), INK)
    for index, lines in enumerate(headings):
        for up, line in enumerate(reversed(lines)):
            canvas.write(line, (index * pitch + 14, top - 28 - 42 * up), _TITLE, INK)
    image = canvas.finish()
    for index, (scene, box) in enumerate(row):
        margin = (70, 70) if any(hull.name for hull in scene.hulls) else (20, 20)
        # The ship lies in the water that the tally leaves.
        tally = tally_height(scene.tally, wide)
        frame = frame_round(box, scene, wide, (high - tally, high - tally), margin)
        x, y = frame.centre
        frame = replace(frame, centre=(x, y + tally / 2 / frame.zoom), height=high)
        panel = draw_panel(scene, frame, liveries, keyed=False, mounted=False)
        image.paste(panel.image, (index * pitch + _EDGE, top))
    return image
