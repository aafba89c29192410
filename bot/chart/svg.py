"""A scene as SVG, for a page that pans and zooms it. The page's stylesheet colours the water and the lines.

Its `world` is in the game's own units with y downwards. A `pin` is a figure that keeps its size on the screen:
it is drawn about the origin, and the page puts it at `data-at`.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from html import escape
from itertools import pairwise
from typing import NamedTuple

from bot.chart.colours import NEUTRAL, Liveries
from bot.chart.frame import SEEN, Frame, action, drawable, grid_box
from bot.chart.glide import wake_of
from bot.chart.hulls import draw_hull, figures
from bot.chart.labels import damage_shown
from bot.chart.legend import Item, draw_hull_symbol, model_hull, symbols_used
from bot.chart.panel import LAYERS
from bot.chart.rose import draw_dial, wind_words
from bot.chart.shapes import bearing_of, between, bounds, corners
from bot.chart.symbols import draw_emblem, draw_mark
from bot.chart.vectors import Sketch, element, number, paint, pairs
from rules.core.scene import Hull, Mark, Scene, Shore, Shot, column_name
from rules.sea.geometry import Box, Point

_HULL = 120  # the length at which a hull is drawn, before the page scales her
_MOST_MARKS = 600
_MOST_NOTED = 6  # ships; with more, a tap tells what a note would


class Drawing(NamedTuple):
    chart: str  # what goes inside an <svg>
    box: Box  # that the first view should hold: left, top, right and bottom
    unit: str
    rose: str  # HTML
    key: str  # HTML


def draw_svg(scene: Scene) -> Drawing:
    scene = drawable(scene)
    liveries = Liveries(scene.sides)
    world = element("g", "".join(_world(scene, liveries)), class_="world")
    pins = element("g", "".join(_pins(scene, liveries)), class_="pins")
    sight = "sighted" if any(area.style == "sight" for area in scene.areas) else ""
    chart = element(
        "g", world + pins, class_=f"scene {scene.darkness} {sight} {'grid' if scene.grid else ''}"
    )
    return Drawing(chart, _first_view(scene), scene.unit, _rose(scene), "".join(_key(scene, liveries)))


def _down(points: Iterable[Point]) -> str:
    return pairs((x, -y) for x, y in points)


def _outline(*rings: Iterable[Point]) -> str:
    return "".join(f"M{_down(ring)}Z" for ring in rings)


def _first_view(scene: Scene) -> Box:
    """Frame the action, and not the water under the guns, which changes as ships are picked."""
    west, south, east, north = action(
        replace(scene, areas=tuple(area for area in scene.areas if area.style not in ("full", "half")))
    )
    half = 4 if scene.grid else scene.span / 2.5
    x, y = (west + east) / 2, (south + north) / 2
    return min(west, x - half), -max(north, y + half), max(east, x + half), -min(south, y - half)


def _world(scene: Scene, liveries: Liveries) -> Iterator[str]:
    def shape(kind: str, path: str, side: int | None = None) -> str:
        return element(
            "path", class_=kind, d=path, color=None if side is None else paint(liveries[side].fill)
        )

    edge = grid_box(scene.grid) if scene.grid else scene.edge
    yield element("rect", class_="sea", x=-1e6, y=-1e6, width=2e6, height=2e6)
    # One path to each style and side, so that water under two ships' guns is no darker than under one's.
    washes: dict[tuple[str, int], str] = {}
    for area in sorted(scene.areas, key=lambda area: LAYERS.index(area.style)):
        washes[area.style, area.side] = washes.get((area.style, area.side), "") + _outline(area.corners)
    yield from (shape(f"area {style}", path) for (style, _), path in washes.items() if style in SEEN)
    shores = sorted(scene.shores, key=lambda shore: 1 if shore.depth is None else -shore.depth)
    yield from (shape(f"shore {one.style}", _outline(*one.rings)) for one in shores if one.style != "land")
    yield from (
        shape(f"area {style}", path, side) for (style, side), path in washes.items() if style not in SEEN
    )
    if scene.grid:
        columns, rows = scene.grid
        down = (f"M{column - 0.5},-.5v{rows}" for column in range(1, columns))
        yield shape("ruling", "".join((*down, *(f"M-.5,{row - 0.5}h{columns}" for row in range(1, rows)))))
    else:
        yield shape("ruling open", "")  # which the page rules to suit its scale
    yield from (shape("shore land", _outline(*one.rings)) for one in shores if one.style == "land")
    if edge:
        yield shape("beyond", _outline(corners((-1e6, -1e6, 1e6, 1e6)), corners(edge)))
    for ring in scene.rings:
        (x, y), colour = ring.centre, paint(liveries[ring.side].fill)
        yield element("circle", class_="ring", cx=x, cy=-y, r=ring.radius, color=colour)
    for layer, age in _layers(scene):
        yield from (
            shape(f"track {one.style} {age}", f"M{_down(one.points)}", one.side) for one in layer.tracks
        )
        yield from (
            shape(f"shot {one.style} {age}", f"M{_down((one.start, one.end))}", one.side)
            for one in layer.shots
        )


def _layers(scene: Scene) -> list[tuple[Scene, str]]:
    return [(scene.past, "past"), (scene, "")] if scene.past else [(scene, "")]


def _pin(kind: str, at: Point, inner: str, **attributes: object) -> str:
    return element("g", inner, class_=kind, data_at=_down([at]), **attributes)


def _words(kind: str, at: Point, text: str, colour: str | None = None) -> str:
    return _pin(f"label {kind}", at, element("text", escape(text)), color=colour)


def _pins(scene: Scene, liveries: Liveries) -> Iterator[str]:
    wakes = [track for layer, _ in _layers(scene) for track in layer.tracks if track.style == "sailed"]
    for figure in figures(scene.hulls, Frame((0, 0), 0, _HULL, 0), _HULL):
        hull, sketch = figure.hull, Sketch()
        draw_hull(sketch, figure._replace(at=(0, 0)), liveries[hull.side])
        wake = wake_of(hull, wakes) if hull.name else None
        yield _pin(
            f"hull {hull.look} {'picked' if hull.yours else ''}",
            hull.at,
            str(sketch),
            data_name=hull.name or None,
            data_heading=number(hull.heading),
            data_scale=number(0 if figure.is_round else hull.length / figure.length, 5),
            data_wake=wake and _down(wake.points),
        )
    for layer, age in _layers(scene):
        for shot in layer.shots:
            yield from _shot(shot, age, liveries)
        for mark in sorted(dict.fromkeys(layer.marks), key=lambda mark: mark.style != "splash")[
            -_MOST_MARKS:
        ]:
            yield _mark(mark, age, liveries)
    # Where there is not room for every label, the first are kept.
    crowded = sum(bool(hull.name) for hull in scene.hulls) > _MOST_NOTED
    for hull in sorted(scene.hulls, key=lambda hull: (not hull.yours, hull.fate != "fighting")):
        brief = crowded and hull.name and hull.fate == "fighting" and hull.look == "solid" and not hull.yours
        if hull.name or hull.note:
            yield _name(replace(hull, note="") if brief else hull, paint(liveries[hull.side].fill))
    for shot in (shot for shot in scene.shots if shot.label):
        yield _words(
            "fired", between(shot.start, shot.end, 0.45), shot.label, paint(liveries[shot.side].fill)
        )
    for mark in (mark for mark in scene.marks if mark.label):
        yield _words("remark", mark.at, mark.label, paint(liveries[mark.side].fill))
    yield from (_shore_name(shore) for shore in scene.shores if shore.name or shore.depth is not None)
    for ring in (ring for ring in scene.rings if ring.label):
        at = ring.centre[0] - ring.radius * 0.6, ring.centre[1] - ring.radius * 0.8
        yield _words("range", at, ring.label, paint(liveries[ring.side].fill))
    if scene.grid:
        yield from (_pin("axis top", (n, 0), element("text", column_name(n))) for n in range(scene.grid[0]))
        yield from (_pin("axis left", (0, -n), element("text", str(n + 1))) for n in range(scene.grid[1]))


def _shot(shot: Shot, age: str, liveries: Liveries) -> Iterator[str]:
    bearing = number(180 - bearing_of(shot.start, shot.end))
    head = element("path", d="M0,-12L9,12L0,7L-9,12Z", transform=f"rotate({bearing})")
    at = between(shot.start, shot.end, 1 if shot.style in ("arrow", "heard") else 0.62)
    yield _pin(f"head {shot.style} {age}", at, head, color=paint(liveries[shot.side].fill))
    if shot.hit:
        yield _mark(Mark(between(shot.start, shot.end, 0.94), "hit", shot.side), age, liveries)


def _mark(mark: Mark, age: str, liveries: Liveries) -> str:
    sketch = Sketch()
    draw_mark(sketch, (0, 0), mark.style, liveries[mark.side], 7 if mark.style in ("splash", "aim") else 10)
    return _pin(f"mark {mark.style} {age}", mark.at, element("g", str(sketch)))


def _name(hull: Hull, colour: str) -> str:
    inner = element("text", escape(hull.name or hull.note))
    if share := damage_shown(hull):
        inner += element("path", class_="bar", d="M-20,7h40")
        inner += element("path", class_="bar harm", d=f"M-20,7h{number(40 * share)}")
    if hull.name and hull.note:
        inner += element("text", escape(hull.note), class_="note", y=22 if share else 14)
    return _pin(
        f"label name {'picked' if hull.yours else ''}",
        hull.at,
        inner,
        color=colour,
        data_name=hull.name or None,
    )


def _shore_name(shore: Shore) -> str:
    depth = "" if shore.depth is None else f"{shore.depth:g} ft"
    return _words("place", _within(shore), ", ".join(filter(None, (shore.name, depth))))


def _within(shore: Shore) -> Point:
    """Find the middle of the widest stretch of ground halfway up a shore. Its true middle may be in a bay."""
    west, south, _, north = bounds(shore.rings[0])
    y = (south + north) / 2
    crossings = sorted(
        x0 + (x1 - x0) * (y - y0) / (y1 - y0)
        for ring in shore.rings
        for (x0, y0), (x1, y1) in pairwise((*ring, ring[0]))
        if (y0 <= y) != (y1 <= y)
    )
    stretches = zip(crossings[::2], crossings[1::2], strict=True)
    return sum(max(stretches, key=lambda ends: ends[1] - ends[0], default=(west, west))) / 2, y


def _rose(scene: Scene) -> str:
    if scene.rose is None:
        return ""
    sketch = Sketch()
    draw_dial(sketch, scene.rose, (0, 0))
    return element("svg", str(sketch), viewBox="-84 -84 168 168", aria_hidden="true") + wind_words(scene.rose)


def _key(scene: Scene, liveries: Liveries) -> Iterator[str]:
    sides: Sequence[Item] = [Item("side", name, side) for side, name in enumerate(scene.sides)]
    for item in (*sides, *symbols_used([scene])):
        (kind, _, style), sketch, livery = item.symbol.partition(" "), Sketch(), liveries[item.side]
        drawn = ""
        if kind == "side":
            draw_emblem(sketch, (36, 0), 14, livery)
        elif kind == "mark":
            draw_mark(sketch, (36, 0), style, NEUTRAL, 12)
        elif style == "damage":
            drawn = element("path", class_="bar", d="M6,0h60") + element(
                "path", class_="bar harm", d="M6,0h24"
            )
        elif kind == "hull":
            draw_hull_symbol(
                sketch, style, (0, 0), livery if style == "yours" else NEUTRAL, model_hull(scene)
            )
        elif kind in ("area", "shore"):
            drawn = element("path", class_=item.symbol, d="M12,-18h48v36h-48z", color=paint(livery.fill))
        else:
            drawn = element("path", class_=item.symbol, d="M4,0h64", color=paint(NEUTRAL.fill))
        symbol = element(
            "svg", drawn + str(sketch), class_=scene.darkness, viewBox="-4 -24 80 48", aria_hidden="true"
        )
        yield element("li", symbol + escape("picked" if style == "yours" else item.words))
