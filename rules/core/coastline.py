"""Put a scenario's land, shoals and places to reach on any game's scene, and show which ships are held fast."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import islice
from math import dist

from rules.base.text import listed
from rules.core.landmarks import reached_within
from rules.core.scene import Area, Hull, Mark, Scene, Shore, circle, squares
from rules.core.view import AnyView, KnownShip
from rules.sea.geometry import Point, advance, bearing_to

_NEAR = 4  # berths, within which a ship's nearest danger is brought into the frame
_IN_VIEW = 8  # times the radius of a place to reach, within which a ship that is bound there brings it in
_MOST_WARNED = 12  # ships


def with_coast(
    scene: Scene, view: AnyView, *, whole: bool = False, ships: Iterable[KnownShip] | None = None
) -> Scene:
    """Add the coast, and mark the shoals that would stop the captain's ships, or else the side's.

    The frame is widened to hold the dangers near them, or the `whole` coast. A replay gives the true `ships`.
    """
    scenario = view.scenario
    if scene.centre:  # a scene by eye is cropped to its frame, and comes with its coast
        return scene
    known = view.known if ships is None else {ship.name: ship for ship in ships}
    hulls = tuple(_held(hull, known) for hull in scene.hulls)
    scene = _with_goals(scene, view, whole)
    if not scenario.coast:
        return replace(scene, hulls=hulls)
    ours = [hull.name for hull in hulls if hull.yours] or list(view.own)
    ours = [name for name in ours if name in view.own and view.own[name].hold != "ashore"]
    deepest = max(map(scenario.draught_of, ours), default=0)
    shores = tuple(
        Shore(one.rings, one.name, one.depth, one.depth is not None and one.stops(deepest))
        for one in scenario.coast.grounds
    )
    places = _extent(shores) if whole else _dangers(view, ours[:_MOST_WARNED])
    return replace(
        scene,
        hulls=hulls,
        shores=shores,
        include=(*scene.include, *map(scene.on_the_sea, places)),
        alt=f"{scene.alt} The chart shows {listed(dict.fromkeys(map(_told, shores)), most=6)}.",
        legend=(("shore danger", f"too shallow for {_drawing(view, ours, shores)}"), *scene.legend),
    )


def _with_goals(scene: Scene, view: AnyView, whole: bool) -> Scene:
    """Flag each place to reach, and shade the water that counts as there unless it would be a ruler."""
    scenario = view.scenario
    for one in (one for one in scenario.objectives if one.place):
        at, within = scenario.place_of(one), reached_within(view, one)
        side = scenario.side_names.index(one.side)
        near = any(dist(at, hull.at) <= _IN_VIEW * within for hull in scene.hulls if hull.name in one.ships)
        water = _water_round(scene, at, within) if view.is_measured else ()
        scene = replace(
            scene,
            marks=(*scene.marks, Mark(at, "goal", side, one.name or "")),
            areas=(*scene.areas, *(Area(corners, side, "goal") for corners in water)),
            include=(*scene.include, at) if whole or near else scene.include,
        )
    return scene


def _water_round(scene: Scene, at: Point, within: float) -> list[tuple[Point, ...]]:
    if not scene.grid:
        return [circle(at, within)]
    (x, y), rows = at, int(min(within, scene.grid[1]))
    halves = {up: int((within**2 - up**2) ** 0.5) for up in range(-rows, rows + 1)}
    return [squares((x - half, y + up), (x + half, y + up)) for up, half in halves.items()]


def _held(hull: Hull, known: Mapping[str, KnownShip]) -> Hull:
    ship = known.get(hull.name)
    if ship is None or not ship.is_held:
        return hull
    if ship.hold == "ashore":
        return replace(hull, build="fort")
    return replace(hull, hold="anchored" if ship.at_anchor else "aground")


def _extent(shores: Iterable[Shore]) -> list[Point]:
    xs, ys = zip(*(point for shore in shores for ring in shore.rings for point in ring), strict=True)
    return [(min(xs), min(ys)), (max(xs), max(ys))]


def _dangers(view: AnyView, ships: Iterable[str]) -> Iterator[Point]:
    """Give a place a little inside each ship's nearest danger, if that is near."""
    berth = view.scenario.coast_table.berth
    for ship in ships:
        at = view.charted(ship)
        for danger in islice(view.scenario.water_for(ship).dangers(at, _NEAR * berth), 1):
            yield advance(at, bearing_to(at, danger.at), dist(at, danger.at) + berth / 2)


def _told(shore: Shore) -> str:
    if shore.depth is None:
        return shore.name or "land"
    return f"{shore.name or 'a shoal'} ({shore.depth:g} ft{', too shallow' if shore.dangerous else ''})"


def _drawing(view: AnyView, ships: list[str], shores: Iterable[Shore]) -> str:
    """Say which draughts the marking of shoals is for, since a lighter ship may cross one that is marked."""
    draughts = sorted(map(view.scenario.draught_of, ships)) or [0]
    if any(shore.dangerous and (shore.depth or 0) >= draughts[0] for shore in shores):
        return f"some (you draw {draughts[0]:g}–{draughts[-1]:g} ft)"
    return f"you ({draughts[-1]:g} ft)"
