"""Turn any game's scene into its picture by night or in fog (C11), from the same view."""

from collections.abc import Iterator
from dataclasses import replace

from rules.base.text import listed
from rules.core.knowledge import Report
from rules.core.scene import Area, Hull, Scene, Shot, circle
from rules.core.view import AnyView
from rules.sea.compass import point_name
from rules.sea.geometry import Point, advance

_FRESH = 2  # turns for which a mark keeps its place in the frame while other ships are in sight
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
    include = [one.at for one in lost if searching or one.seen >= view.turn - _FRESH]
    include += [_on_the_sea(scene, at) for area in in_sight if searching for at in area.corners]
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
    close = reach * view.scenario.sight_table.identifies
    for ship in view.own:
        at, side = view.charted(ship), view.scenario.side_index(ship)
        yield Area(_within(scene, at, reach), side, "sight")
        yield Area(_within(scene, at, close), side, "identified")


def _within(scene: Scene, at: Point, reach: float) -> tuple[Point, ...]:
    if not scene.grid:
        return circle(at, reach)
    (x, y), half = at, int(reach + 1e-6) + 0.5  # a diagonal step is one square
    return (x - half, y - half), (x + half, y - half), (x + half, y + half), (x - half, y + half)


def _on_the_sea(scene: Scene, at: Point) -> Point:
    west, south, east, north = (
        (0, 1 - scene.grid[1], scene.grid[0] - 1, 0) if scene.grid else scene.edge or (*at, *at)
    )
    return min(max(at[0], west), east), min(max(at[1], south), north)


def _gunfire(view: AnyView, length: float) -> Iterator[Shot]:
    for heard in view.gunfire:
        if heard.heard_by in view.own:
            start, side = view.charted(heard.heard_by), view.scenario.side_index(heard.heard_by)
            end = advance(start, heard.bearing, length)
            yield Shot(start, end, side, "heard", f"gunfire {point_name(heard.bearing)}")
