"""One framed piece of sea with everything on it: the chart proper, a close-up or a frame of a replay."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from PIL import Image

from bot.chart.canvas import Canvas
from bot.chart.colours import DARKNESS, INK, NEUTRAL, PAPER, STRONG, Colour, Liveries, Livery
from bot.chart.frame import SEEN, Frame
from bot.chart.hulls import Figure, draw_hull, figures, least_length
from bot.chart.labels import Label, Tag, damage_shown, draw_damage, draw_label, draw_leader, laid_on
from bot.chart.layout import Anchor, Layout
from bot.chart.lettering import Type, fitted, legible, width
from bot.chart.marks import draw_marks, draw_tally, mark_labels
from bot.chart.naming import Choices, Entry, name_ships
from bot.chart.rose import draw_rose
from bot.chart.shapes import arc_within, bounds, corners, grown, inside, thinned
from bot.chart.shores import Shape, fill, name_shores, outline, shapes
from bot.chart.shots import draw_flights, flights, shot_labels
from bot.chart.symbols import draw_area, draw_mark, draw_shot, draw_track
from bot.chart.water import draw_border, draw_edge, draw_ruling, draw_scale, mount
from rules.core.scene import Ring, Scene, Track
from rules.sea.geometry import Point

_RING, _NOTICE = Type(34), Type(52, True)
LAYERS = *SEEN, "zone", "half", "full", "escape", "goal", "smoke"
_MOST_RING_LABELS = 24


class Panel(NamedTuple):
    image: Image.Image
    figures: list[Figure]
    labels: list[Label]
    key: list[Entry]
    unnamed: int


def draw_panel(
    scene: Scene,
    frame: Frame,
    liveries: Liveries,
    *,
    scale: float = 1,
    keyed: bool = True,
    mounted: bool = True,
    least: float | None = None,
    before: Choices | None = None,
) -> Panel:
    """Draw one framed piece of sea with all that is on it.

    A replay passes the `least` length of a hull and where labels were `before`, to keep both steady.
    """
    margins = mount(scene) if mounted else (0, 0, 0, 0)
    canvas = Canvas(frame.width, frame.height, _ground(scene), liveries.palette, scale, margins)
    if least is None:
        least = hull_length(scene, frame)
    ships = [
        ship
        for ship in figures(scene.hulls, frame, least)
        if inside(ship.at, grown(canvas.rect, ship.length / 2))
    ]
    bulk = min(1, max(0.5, max((ship.length for ship in ships), default=99) / 90))
    shores = shapes(scene, frame)
    _draw_water(canvas, scene, frame, liveries, shores)
    arcs = [_draw_ring(canvas, ring, frame, liveries[ring.side]) for ring in scene.rings]
    struck = _draw_past(canvas, scene.past, frame, liveries, ships, bulk) if scene.past else []
    if scene.rose and frame.rose:
        draw_rose(canvas, scene.rose, frame.rose)
    _draw_tracks(canvas, scene.tracks, frame, liveries, bulk)
    for ship in ships:
        # A glow would lengthen a hull that is to be judged by.
        plain = ship._replace(hull=replace(ship.hull, yours=False)) if scene.centre else ship
        draw_hull(canvas, plain, liveries[ship.hull.side])
    for zone in (area for area in scene.areas if area.style == "zone"):  # a hull may be larger than it
        canvas.line(frame.pixels((*zone.corners, zone.corners[0])), liveries[zone.side].ink, 3)
    for at in struck:
        if not (frame.rose and inside(at, frame.rose)):
            draw_mark(canvas, at, "hit", NEUTRAL, 11 * bulk)
    fired = flights(scene.shots, frame, ships, bulk)
    draw_flights(canvas, fired, liveries, bulk)
    marks = draw_marks(canvas, [*(scene.past.marks if scene.past else ()), *scene.marks], frame, liveries)

    badges = [grown(ship.badge[0] * 2, ship.badge[1]) for ship in ships if ship.hull.hold]
    layout = Layout.over(frame.width, frame.height, canvas.inked())
    layout.reserve(*(Anchor(*ship.keel, ship.radius) for ship in ships), also=[*marks, *badges])
    _fill_corners(canvas, scene, frame, layout)
    shown = [ship for ship in ships if inside(ship.at, canvas.rect)]
    labels, key, unnamed, layout = name_ships(shown, layout, before or {}, keyed, bool(scene.grid))
    labels += shot_labels(fired, layout)
    labels += filter(None, mark_labels(scene.marks, frame, layout))
    name_shores(canvas, shores, layout)
    labels += filter(None, _ring_labels(scene, arcs, layout))
    if mounted:  # in a close-up a bar would hide what it is there to show
        _draw_unlabelled_damage(canvas, ships, labels)
    for label in labels:
        draw_leader(canvas, label, liveries[label.tag.side])
    for label in labels:
        draw_label(canvas, label, liveries[label.tag.side])
    if mounted:
        canvas.finish()
        draw_border(canvas, scene, frame)
    return Panel(canvas.finish(), ships, labels, key, unnamed)


def _shows_sight(scene: Scene) -> bool:
    return any(area.style == "sight" for area in scene.areas)


def _ground(scene: Scene) -> Colour:
    """A picture that does not show how far anyone sees is all in the half light."""
    dark, dim = DARKNESS[scene.darkness]
    return dark if _shows_sight(scene) else dim


def _draw_water(
    canvas: Canvas, scene: Scene, frame: Frame, liveries: Liveries, shores: Sequence[Shape]
) -> None:
    """Wash the sea from the bottom up. A shoal's contour shows through whatever covers its tint."""
    shoals = [shape for shape in shores if shape.shore.style != "land"]
    for shoal in () if _shows_sight(scene) else shoals:  # a tint would hide how far one sees
        fill(canvas, shoal)
    for area in sorted(scene.areas, key=lambda area: LAYERS.index(area.style)):
        edge = frame.pixels(area.corners)
        if (
            scene.grid and (scene.darkness or shoals) and area.style in ("half", "full")
        ):  # to show what is under
            edge = corners(grown(bounds(edge), -frame.zoom * 0.16))
        draw_area(canvas, edge, area.style, liveries[area.side], scene.darkness)
    draw_ruling(canvas, scene, frame)
    for shape in shores:
        if shape.shore.style == "land":
            fill(canvas, shape)
        outline(canvas, shape)
    draw_edge(canvas, scene, frame)


def _fill_corners(canvas: Canvas, scene: Scene, frame: Frame, layout: Layout) -> None:
    """Keep labels off the rose, and draw any notice, the tally and the scale."""
    if scene.rose and frame.rose:
        layout.reserve_words(frame.rose)
    if notice := fitted(legible(scene.notice), _NOTICE, frame.width - 40):
        middle, half = frame.width / 2, width(notice, _NOTICE) / 2 + 16
        canvas.plate(plate := (middle - half, 40, middle + half, 120), PAPER, INK)
        canvas.write(notice, (middle, 80), _NOTICE, INK, "centre")
        layout.reserve_words(plate)
    if scene.tally > 0:
        draw_tally(canvas, scene.tally, frame, layout)
    if scene.unit and not scene.grid:
        draw_scale(canvas, scene.unit, frame, layout)


def _draw_unlabelled_damage(canvas: Canvas, ships: Sequence[Figure], labels: Sequence[Label]) -> None:
    """Draw a small damage bar under each ship that has no label to carry one."""
    labelled = {label.ship for label in labels if label.ship}
    for ship in ships:
        if (
            ship.hull.name not in labelled
            and ship.hull.fate == "fighting"
            and (share := damage_shown(ship.hull))
        ):
            y = max(end[1] for end in ship.keel) + ship.radius * 0.7
            half = min(ship.length * 0.36, 40)
            draw_damage(canvas, (ship.at[0] - half, y, ship.at[0] + half, y + 6 + half / 6), share)


def hull_length(scene: Scene, frame: Frame) -> float:
    """The length to which small hulls are enlarged. On a grid a ship keeps to her square if she can."""
    least = 0 if scene.centre else least_length(scene.hulls, frame)
    return max(frame.zoom * 0.92, min(least, 52)) if scene.grid else least


def _draw_ring(canvas: Canvas, ring: Ring, frame: Frame, livery: Livery) -> list[Point]:
    """Draw a ring, and return points along it, or none if it is out of sight."""
    centre, radius = frame.pixel(ring.centre), ring.radius * frame.zoom
    arc = arc_within(centre, radius, canvas.rect)
    canvas.rule(arc, livery.tint(STRONG), 3)
    return arc


def _draw_tracks(
    canvas: Canvas, tracks: Sequence[Track], frame: Frame, liveries: Liveries, bulk: float
) -> None:
    fine = 0.55 if sum(track.style == "torpedo" for track in tracks) > 16 else bulk
    for track in sorted(tracks, key=lambda track: track.style != "torpedo"):
        points = thinned(frame.pixels(track.points), 10)
        draw_track(
            canvas, points, track.style, liveries[track.side], fine if track.style == "torpedo" else bulk
        )


def _draw_past(
    canvas: Canvas, past: Scene, frame: Frame, liveries: Liveries, ships: Sequence[Figure], bulk: float
) -> list[Point]:
    """Draw the last turn's wakes and fire, and return where broadsides told, to be marked over the hulls."""
    for track in past.tracks:
        draw_track(canvas, thinned(frame.pixels(track.points), 10), "past", liveries[track.side], bulk)
    fired = flights(past.shots, frame, [ship for ship in ships if ship.hull.look != "ghost"], bulk)
    for shot, start, end, _ in fired:
        draw_shot(canvas, start, end, "past", liveries[shot.side], bulk)
    return [flight.end for flight in fired if flight.shot.hit and inside(flight.end, canvas.rect)]


def _ring_labels(scene: Scene, arcs: Sequence[Sequence[Point]], layout: Layout) -> Iterator[Label | None]:
    named = [(ring, arc) for ring, arc in zip(scene.rings, arcs, strict=True) if arc and legible(ring.label)]
    for ring, arc in named[:_MOST_RING_LABELS]:
        tag = Tag((fitted(legible(ring.label), _RING, 400),), _RING, ring.side)
        yield laid_on(arc[:: len(arc) // 60 + 1], tag, layout, 20)
