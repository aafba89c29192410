"""Turn any game's scene into its picture by night or in fog (C11), from the same view."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from math import inf
from typing import Literal

from rules.base.text import listed
from rules.core.knowledge import Report
from rules.core.scene import Area, Hull, Scene, Shot, circle, squares
from rules.core.view import AnyView
from rules.sea.coast import Coast
from rules.sea.compass import point_name
from rules.sea.geometry import Point, advance, stable_round

_FRESH = 2  # turns for which a mark keeps its place in the frame while other ships are in sight
_FINE_RAYS = 180  # by which the shadows of land are found
_HEARD = 1.3  # times the range of sight, to which a bearing of gunfire is drawn


def darkened(scene: Scene, view: AnyView, *, measured: bool = True) -> Scene:
    """Add how far the side sees, its marks and the gunfire that it heard, and make each contact a bare symbol.

    A picture that is judged by eye is not `measured`: it gets nothing of a known length.
    """
    visibility = view.scenario.visibility
    if visibility is None or scene.darkness:
        return scene
    reach, hulls = visibility.range_in(view.turn), _known_hulls(scene, view)
    longest = max((one.length for one in hulls), default=0)
    heard = tuple(_gunfire(view, _HEARD * (reach if measured else longest)))
    in_sight = tuple(_in_sight(scene, view, reach)) if measured else ()
    searching, lost = not view.enemies.places, [one for one in view.sighted if not one.held]
    include: list[Point] = [one.at for one in lost if searching or one.seen >= view.turn - _FRESH]
    include += [scene.on_the_sea(at) for area in in_sight if searching for at in area.corners]
    if not hulls and measured and (scene.grid or scene.edge):  # the whole sea
        include += map(scene.on_the_sea, ((-inf, -inf), (inf, inf)))
    far = f"{reach:,} {'squares' if scene.grid else 'yd'}" if reach > 1 else "1 square"
    told = [f"{visibility.kind.capitalize()}: ships are seen within {far}."]
    told += (
        [f"Last seen: {listed((f'{one.name} in turn {one.seen}' for one in lost), most=4)}."] if lost else []
    )
    told += [f"Heard: {listed((shot.label for shot in heard), most=4)}."] if heard else []
    return replace(
        scene,
        darkness=visibility.kind,
        notice="" if hulls else "Nothing in sight" if view.side else "No ship is known to every side",
        alt=" ".join((scene.alt, *told)),
        hulls=tuple(hulls),
        shots=(*scene.shots, *heard),
        areas=(*in_sight, *scene.areas),
        include=(*scene.include, *include),
        legend=(("area sight", f"seen to {far}"), *scene.legend),
    )


def _known_hulls(scene: Scene, view: AnyView) -> list[Hull]:
    """Keep the hulls of identified ships. A contact keeps only her place and fate, and a lookout's note."""
    hulls = [one for one in scene.hulls if one.fate != "unseen" and one.name not in view.unidentified]
    drawn = {one.name: one for one in scene.hulls if one.look != "ghost"}
    for report in view.sighted:
        symbol = _symbol(view, report)
        if not report.held:
            if report.name not in view.fighting:
                hulls = [one for one in hulls if one.name != report.name]
                hulls.append(replace(symbol, look="lost", note=f"turn {report.seen}"))
        elif not report.identified and (hers := drawn.get(report.name)):
            note = hers.note if hers.look != "solid" else ""
            hulls.append(replace(symbol, at=hers.at, note=note, fate=hers.fate))
        elif not report.identified and report.name in view.fighting:
            hulls.append(replace(symbol, at=view.charted(report.name)))
    return hulls


def _symbol(view: AnyView, report: Report) -> Hull:
    sides = len(view.scenario.side_names)
    # Among several enemies, nobody knows whose a contact is.
    side = view.scenario.side_index(report.name) if report.identified or sides == 2 else sides
    return Hull(report.at, 0, 0, 0, side, report.name, look="contact", large=report.large)


def _in_sight(scene: Scene, view: AnyView, reach: int) -> Iterator[Area]:
    """Give the water that each of the side's ships sees, and the nearer water, less what land hides."""
    land, close = view.scenario.coast.land, reach * view.scenario.sight_table.identifies
    reaches: dict[Literal["sight", "identified"], float] = {"sight": reach, "identified": close}
    for ship in view.own:
        at, side = view.charted(ship), view.scenario.side_index(ship)
        for style, far in reaches.items():
            if scene.grid:
                yield from (Area(block, side, style) for block in _squares_seen(scene, land, at, far))
            else:
                yield Area(_horizon(land, at, far), side, style)


def _horizon(land: Coast, at: Point, reach: float) -> tuple[Point, ...]:
    rim = circle(at, reach, _FINE_RAYS) if land else circle(at, reach)
    if not land.is_near([at], reach):
        return rim
    return tuple(strike.at if (strike := land.strike((at, end))) else end for end in rim)


def _squares_seen(scene: Scene, land: Coast, at: Point, reach: float) -> Iterator[tuple[Point, ...]]:
    """Give the squares in sight as blocks. A diagonal step is one square."""
    far = int(stable_round(reach))
    (west, south), (east, north) = (
        map(round, scene.on_the_sea((at[0] + way, at[1] + way))) for way in (-far, far)
    )
    if not land.is_near([at], far):
        yield squares((west, south), (east, north))
        return
    for y in range(south, north + 1):
        row = [(x, y) for x in range(west, east + 1)]
        for hidden, (first, *rest) in groupby(row, lambda square: land.blocks(at, square)):
            if not hidden:
                yield squares(first, rest[-1] if rest else first)


def _gunfire(view: AnyView, length: float) -> Iterator[Shot]:
    for heard in view.gunfire:
        if heard.heard_by in view.own:
            start, side = view.charted(heard.heard_by), view.scenario.side_index(heard.heard_by)
            end = advance(start, heard.bearing, length)
            yield Shot(start, end, side, "heard", f"gunfire {point_name(heard.bearing)}")
