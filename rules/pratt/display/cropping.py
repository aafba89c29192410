"""Reduces a scene by eye to what its picture shows, so that it can be sent to a player as data (P15).

Places become whole pixels from the picture's south-west corner, and whatever lies outside it is cut away.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from rules.core.scene import Hull, Scene
from rules.sea.geometry import Point, advance, bearing_to, whole

PIXELS = 1568  # across the sea in the picture
_BORDER = 6  # pixels outside the picture at which shapes are cut, so that the cut does not show
_RUN_ON = 40  # pixels for which a line that was cut is carried on, so that no arrowhead shows at the cut
_LOW, _HIGH = -_BORDER, PIXELS + _BORDER


def cropped(scene: Scene, corner: Point, yards: float) -> Scene:
    """Keep the square of so many yards that has this south-west corner. The fields not named here are dropped."""
    scale = PIXELS / yards

    def pixel(at: Point) -> Point:
        return (at[0] - corner[0]) * scale, (at[1] - corner[1]) * scale

    def in_pixels(hull: Hull) -> Hull:
        length, beam = round(hull.length * scale, 1), round(hull.beam * scale, 1)
        return replace(
            hull, at=_whole(pixel(hull.at)), heading=whole(hull.heading) % 360, length=length, beam=beam
        )

    edge = None
    if scene.edge:
        west, south, east, north = (
            min(_HIGH, max(_LOW, whole(side))) for side in (*pixel(scene.edge[:2]), *pixel(scene.edge[2:]))
        )
        edge = west, south, east, north
    return Scene(
        title=scene.title,
        subtitle=scene.subtitle,
        alt=scene.alt,
        sides=scene.sides,
        legend=scene.legend,
        darkness=scene.darkness,
        notice=scene.notice,
        span=PIXELS,
        centre=(PIXELS / 2, PIXELS / 2),
        edge=edge,
        shores=tuple(
            replace(shore, rings=rings)
            for shore in scene.shores
            if (rings := tuple(filter(None, (_ring([*map(pixel, ring)]) for ring in shore.rings))))
        ),
        hulls=tuple(filter(_shows, map(in_pixels, scene.hulls))),
        marks=tuple(replace(mark, at=_whole(at)) for mark in scene.marks if _inside(at := pixel(mark.at))),
        tracks=tuple(
            replace(track, points=line)
            for track in scene.tracks
            if (line := _line([*map(pixel, track.points)]))
        ),
        shots=tuple(
            replace(shot, start=line[0], end=line[-1])
            for shot in scene.shots
            if (line := _line([pixel(shot.start), pixel(shot.end)]))
        ),
        areas=tuple(
            replace(area, corners=tuple(map(_whole, corners)))
            for area in scene.areas
            if (corners := _cut([*map(pixel, area.corners)], closed=True))
        ),
    )


def _whole(at: Point) -> Point:
    return whole(at[0]), whole(at[1])


def _ring(points: Sequence[Point]) -> tuple[Point, ...]:
    return tuple(map(_whole, _cut(points, closed=True)))


def _inside(at: Point) -> bool:
    return min(at) >= _LOW and max(at) <= _HIGH


def _shows(hull: Hull) -> bool:
    return any(_inside(advance(hull.at, hull.heading, share * hull.length)) for share in (-0.5, 0, 0.5))


def _line(points: Sequence[Point]) -> tuple[Point, ...]:
    """Give the part of a line that is in the picture, which may be none."""
    kept = _cut(points, closed=False)
    if len(kept) < 2:
        return ()
    for end, next_to_it in ((0, 1), (-1, -2)):
        if not _inside(points[end]):
            kept[end] = advance(kept[end], bearing_to(kept[next_to_it], kept[end]), _RUN_ON)
    return tuple(map(_whole, kept))


def _cut(points: Sequence[Point], *, closed: bool) -> list[Point]:
    """Cut a polygon or a line along each side of the picture in turn (Sutherland and Hodgman's method)."""
    kept = list(points)
    for axis in (0, 1):
        for limit, inward in ((_LOW, 1), (_HIGH, -1)):
            kept = list(_this_side(kept, axis, limit, inward, closed=closed))
    return kept


def _this_side(
    points: Sequence[Point], axis: int, limit: int, inward: int, *, closed: bool
) -> Iterator[Point]:
    # A line's last point leads nowhere, so it is paired with itself.
    for start, end in pairwise([*points, *(points[:1] if closed else points[-1:])]):
        here, there = (start[axis] - limit) * inward, (end[axis] - limit) * inward
        if here >= 0:
            yield start
        if here * there < 0:
            share = here / (here - there)
            yield start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
