"""Choose the piece of sea that a picture shows."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import chain

from bot.chart.shapes import Rect, bounds, corners, grown
from rules.core.scene import Scene
from rules.sea.geometry import Box, Point

SEEN = "sight", "identified", "light"  # the areas that are out of the darkness
_FARTHEST = 1e9
_WHOLE_GRID = 12  # a grid of more columns or rows is cropped to the action
_LEAST_SQUARES, _LEAST_IN_A_ZOOM = 12, 7


@dataclass(frozen=True, slots=True)
class Frame:
    centre: Point
    zoom: float  # pixels to the game's unit
    width: int
    height: int
    rose: Rect | None = None  # where the rose lies, in pixels

    def pixel(self, point: Point) -> Point:
        x, y = (point[0] - self.centre[0]) * self.zoom, (point[1] - self.centre[1]) * self.zoom
        return self.width / 2 + x, self.height / 2 - y

    def pixels(self, points: Iterable[Point]) -> list[Point]:
        return [self.pixel(point) for point in points]

    def rect_of(self, box: Box) -> Rect:
        return *self.pixel((box[0], box[3])), *self.pixel((box[2], box[1]))

    @property
    def box(self) -> Box:
        (x, y), across, up = self.centre, self.width / 2 / self.zoom, self.height / 2 / self.zoom
        return x - across, y - up, x + across, y + up


def _sound(*numbers: float) -> bool:
    return math.hypot(*numbers) <= _FARTHEST


def _all_sound(points: Iterable[Point]) -> bool:
    return _sound(*chain.from_iterable(points))


def _sound_pairs(pairs: Iterable[Point]) -> tuple[Point, ...]:
    return tuple(pair for pair in pairs if _sound(*pair))


def drawable(scene: Scene) -> Scene:
    """The scene without whatever is at no real place."""
    rose = scene.rose if scene.rose and _sound(scene.rose.wind) else None
    return replace(
        scene,
        hulls=tuple(h for h in scene.hulls if _sound(*h.at, h.heading, h.length, h.beam)),
        tracks=tuple(track for track in scene.tracks if len(track.points) > 1 and _all_sound(track.points)),
        shots=tuple(shot for shot in scene.shots if _sound(*shot.start, *shot.end)),
        rings=tuple(ring for ring in scene.rings if _sound(*ring.centre, ring.radius)),
        areas=tuple(area for area in scene.areas if len(area.corners) > 2 and _all_sound(area.corners)),
        marks=tuple(mark for mark in scene.marks if _sound(*mark.at)),
        shores=tuple(one for one in scene.shores if all(ring and _all_sound(ring) for ring in one.rings)),
        include=_sound_pairs(scene.include),
        focus=_sound_pairs(scene.focus),
        past=scene.past and drawable(scene.past),
        beliefs=tuple(map(drawable, scene.beliefs)),
        rose=rose and replace(rose, speeds=_sound_pairs(rose.speeds), slowest=_sound_pairs(rose.slowest)),
        grid=scene.grid if scene.grid and min(scene.grid) > 0 and _sound(*scene.grid) else None,
        edge=scene.edge if scene.edge and _sound(*scene.edge) else None,
        span=scene.span if _sound(scene.span) and scene.span > 1e-3 else 1,
    )


def grid_box(grid: tuple[int, int]) -> Box:
    return -0.5, 0.5 - grid[1], grid[0] - 0.5, 0.5


def action(scene: Scene) -> Box:
    """Return the box round all that the frame must hold."""
    if scene.focus:
        return bounds(scene.focus)
    points = [*scene.include, *(mark.at for mark in scene.marks if mark.style != "goal")]
    for hull in (hull for hull in scene.hulls if hull.look != "lost"):  # a stale mark may be far behind
        (x, y), half = hull.at, 0 if scene.grid else abs(hull.length) / 2
        across, up = half * math.sin(math.radians(hull.heading)), half * math.cos(math.radians(hull.heading))
        points += [(x - across, y - up), (x + across, y + up)]
    for layer in (scene, scene.past) if scene.past and not scene.grid else (scene,):
        points += [point for track in layer.tracks for point in track.points]
        points += [point for shot in layer.shots for point in (shot.start, shot.end)]
    if scene.grid:
        # The middles of the corner squares: of each area, or with nothing to show of the whole grid.
        boxes = [bounds(area.corners) for area in scene.areas if area.style not in SEEN]
        for box in boxes or ([] if points else [grid_box(scene.grid)]):
            points += corners(grown(box, -0.5))
    return bounds(points) if points else scene.edge or (0, 0, 0, 0)


def _margins(across: float, up: float, ships: int, width: int, tallest: int) -> Point:
    """Choose the margins of water left for ships' names.

    A fleet's need two or three rows, unless there is room beside it.
    """
    if ships > 4 and across * tallest < up * width * 0.6:
        return width * 0.09, 90
    return width * 0.09, min(160 + 2.5 * ships, 210, tallest * 0.17) if ships < 45 else 120


def frame_round(
    box: Box, scene: Scene, width: int, heights: tuple[int, int], margin: Point | None = None
) -> Frame:
    """The closest frame that holds the box, as tall as suits it within the limits."""
    if scene.grid:
        box, margin = _squares_round(box, scene.grid, scene.span, bool(scene.focus)), (0, 0)
    across, up = max(box[2] - box[0], 1e-6), max(box[3] - box[1], 1e-6)
    margin = margin or _margins(across, up, len(scene.hulls), width, heights[1])
    zoom = min((width - 2 * margin[0]) / across, (heights[1] - 2 * margin[1]) / up)
    if not scene.grid:
        zoom = min(zoom, width / scene.span)
    height = min(max(2 * round(up * zoom / 2 + margin[1]), heights[0]), heights[1])
    frame = Frame(((box[0] + box[2]) / 2, (box[1] + box[3]) / 2), zoom, width, height)
    return _kept_on(frame, grid_box(scene.grid), box) if scene.grid else frame


def _squares_round(box: Box, grid: tuple[int, int], span: float, close: bool) -> Box:
    whole, least = grid_box(grid), _LEAST_IN_A_ZOOM if close else _LEAST_SQUARES
    west, south, east, north = grown(box, 1.5 if close else 2.5)
    if max(grid) <= _WHOLE_GRID and not close:
        west, south, east, north = whole
    west, east = _stretched(west, east, max(least, span), whole[0], whole[2])
    south, north = _stretched(south, north, least * 0.7, whole[1], whole[3])
    return (
        min(west, box[0] - 0.5),
        min(south, box[1] - 0.5),
        max(east, box[2] + 0.5),
        max(north, box[3] + 0.5),
    )


def _stretched(low: float, high: float, least: float, first: float, last: float) -> tuple[float, float]:
    low, high = max(low, first), min(high, last)
    length = min(math.ceil(max(high - low, least)), last - first)
    start = min(max(math.floor((low + high - length) / 2) + 0.5, first), last - length)
    return start, start + length


def _kept_on(frame: Frame, whole: Box, wanted: Box) -> Frame:
    """Slide a frame that is larger than it need be, so that it spends the difference on the grid."""
    seen, centre = frame.box, list(frame.centre)
    for axis in (0, 1):
        low, high = min(whole[axis], wanted[axis]), max(whole[axis + 2], wanted[axis + 2])
        half = min(seen[axis + 2] - seen[axis], high - low) / 2
        centre[axis] = min(max(centre[axis], low + half), high - half)
    return replace(frame, centre=(centre[0], centre[1]))


def round_number(most: float) -> float:
    """The largest of 1, 2, 5, 10, 20... that is no greater."""
    power = 10.0 ** math.floor(math.log10(most))
    return power * (5 if most >= 5 * power else 2 if most >= 2 * power else 1)
