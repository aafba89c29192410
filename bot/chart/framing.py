"""Fit a chart's frame to its scene, with a corner of clear water for the rose."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from bot.chart.frame import SEEN, Frame, action, frame_round
from bot.chart.rose import rose_size
from bot.chart.shapes import Rect, between, bounds, clipped_segment, corners, grown, inside
from bot.chart.water import mount
from rules.core.scene import Scene
from rules.sea.geometry import Point

WIDTH = 1600
_AIR = 8


def sea_width(scene: Scene) -> int:
    left, _, right, _ = mount(scene)
    return round(WIDTH - left - right)


def frame_for(scene: Scene) -> Frame:
    """The closest frame that suits the scene. The action moves over if it leaves the rose no corner."""
    if scene.centre:
        wide = sea_width(scene)
        return Frame(scene.centre, wide / scene.span, wide, wide)
    fleet = sum(hull.look != "ghost" for hull in scene.hulls) > 10
    if scene.grid:
        heights = 900, 1600 if fleet else 1524
    elif scene.close_ups:
        heights = 760, 1300 if fleet else 1100 if len(scene.hulls) > 4 else 960
    else:
        heights = 960, 1600 if fleet else 1300
    box, wide = action(scene), sea_width(scene)
    frame = frame_round(box, scene, wide, heights)
    if scene.edge and not scene.grid and (scene.shores or scene.darkness):
        # A frame that holds a whole coast, or all that is in sight, needs no margin off the sea for names.
        whole = frame_round(bounds([*corners(box), *corners(scene.edge)]), scene, wide, heights, (24, 24))
        frame = max(frame, whole, key=lambda one: one.zoom)
    if scene.rose is None:
        return frame
    size = rose_size(scene.rose)
    covered, rect = clearest_corner([(scene, frame)], size)
    if scene.focus:  # ships lie all round a zoom, so only those that it is about are worth moving over for
        covered = any(
            inside(at, grown(rect, frame.zoom if scene.grid else 80)) for at in frame.pixels(scene.focus)
        )
    if covered:
        narrow = frame_round(box, scene, wide - round(size[0]), heights)
        x, y = narrow.centre
        frame = replace(narrow, centre=(x + round(size[0]) / 2 / narrow.zoom, y), width=wide)
        _, rect = clearest_corner([(scene, frame)], size)
    return replace(frame, rose=rect)


def clearest_corner(views: Sequence[tuple[Scene, Frame]], size: Point) -> tuple[int, Rect]:
    """Find the corner in which least is hidden in these frames, all of one size, and say how much is."""
    frame, (wide, high) = views[0][1], size
    rects = [
        (x, y, x + wide, y + high)
        for x in (frame.width - _AIR - wide, _AIR)
        for y in (_AIR, frame.height - _AIR - high)
    ]
    hidden = [(sum(sum(_under(scene, frame, rect)) for scene, frame in views), rect) for rect in rects]
    return min(hidden, key=lambda pair: pair[0])


def _under(scene: Scene, frame: Frame, rect: Rect) -> Iterator[bool]:
    """For each thing that must be seen, whether it lies in the rectangle."""
    for hull in scene.hulls:
        yield inside(frame.pixel(hull.at), grown(rect, max(60, hull.length * frame.zoom / 2)))
    for mark in scene.marks:
        yield inside(frame.pixel(mark.at), rect)
    lines = [*(track.points for track in scene.tracks), *((shot.start, shot.end) for shot in scene.shots)]
    for line in lines:
        yield any(clipped_segment(*leg, rect) for leg in pairwise(frame.pixels(line)))
    for area in scene.areas if scene.grid else ():
        yield area.style not in SEEN and inside(
            frame.pixel(between(area.corners[0], area.corners[2], 0.5)), rect
        )
