"""Make the scenes between two turns of a replay."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from bot.chart.frame import SEEN
from bot.chart.shapes import between
from rules.core.scene import Area, Hull, Scene, Track
from rules.sea.compass import swing
from rules.sea.geometry import Point


def _by_name(scene: Scene) -> dict[str, Hull]:
    return {hull.name: hull for hull in scene.hulls if hull.name and hull.look not in ("ghost", "lost")}


def _part_way(points: Sequence[Point], start: Point, share: float) -> tuple[Point, ...]:
    """A track cut short, a share of the way from `start` to its end."""
    first = min(reversed(range(len(points))), key=lambda index: math.dist(points[index], start))
    legs = list(pairwise([start, *points[first + 1 :]]))
    runs = list(accumulate(math.dist(*leg) for leg in legs))
    for index, (leg, run) in enumerate(zip(legs, runs, strict=True)):
        if run >= share * runs[-1] and (length := math.dist(*leg)):
            return *points[: first + index + 1], between(leg[1], leg[0], (run - share * runs[-1]) / length)
    return *points[: first + 1], between(start, points[-1], share)


def wake_of(hull: Hull, wakes: Sequence[Track]) -> Track | None:
    hers = (w for w in wakes if w.side == hull.side and math.dist(w.points[-1], hull.at) <= hull.beam / 4)
    return next(hers, None)


def _sight(before: Scene, after: Scene, share: float) -> tuple[Area, ...]:
    """Carry the water in sight along with the ships, or leave it where it was if its shape is another."""
    was, now = ([area for area in scene.areas if area.style in SEEN] for scene in (before, after))
    if [len(area.corners) for area in was] != [len(area.corners) for area in now]:
        return tuple(was)
    return tuple(
        replace(
            old, corners=tuple(between(*pair, share) for pair in zip(old.corners, new.corners, strict=True))
        )
        for old, new in zip(was, now, strict=True)
    )


def glide(before: Scene, after: Scene, share: float) -> Scene:
    """Each ship part of the way along her track, as yet unhurt. Nobody fires until they arrive."""
    was, hulls, moved = _by_name(before), [], {}
    wakes = [track for track in after.tracks if track.style == "sailed"]
    for name, hull in _by_name(after).items():
        if (old := was.pop(name, None)) is None:  # she appears with the turn
            continue
        at = between(old.at, hull.at, share)
        if wake := wake_of(hull, wakes):
            moved[wake] = replace(wake, points=_part_way(wake.points, old.at, share))
            at = moved[wake].points[-1]
        hulls.append(replace(old, at=at, heading=old.heading + swing(old.heading, hull.heading) * share))
    hulls += [
        *was.values(),
        *(hull for hull in before.hulls if hull.look == "lost" or not (hull.name or hull.look == "ghost")),
    ]
    runs = [
        replace(track, points=_part_way(track.points, track.points[0], share))
        for track in after.tracks
        if track.style == "torpedo"
    ]
    tracks, rose = (*moved.values(), *runs), before.rose or after.rose
    return replace(
        after,
        subtitle=before.subtitle if after.darkness else after.subtitle,
        hulls=tuple(hulls),
        tracks=tracks,
        rose=rose,
        shots=(),
        marks=tuple(mark for mark in after.marks if mark.style == "goal"),
        rings=(),
        areas=(
            *_sight(before, after, share),
            *(area for area in after.areas if area.style in ("escape", "goal")),
        ),
        beliefs=tuple(glide(*pair, share) for pair in zip(before.beliefs, after.beliefs, strict=True)),
    )
