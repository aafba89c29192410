"""Who fired at whom: where each arrow runs on the picture, and the figure that goes with it."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from bot.chart.canvas import Canvas
from bot.chart.colours import Liveries
from bot.chart.frame import Frame
from bot.chart.hulls import Figure
from bot.chart.labels import Label, Tag, laid_on, remark
from bot.chart.layout import FAR, Anchor, Layout
from bot.chart.lettering import Type, fitted, legible
from bot.chart.shapes import bearing_of, between, towards
from bot.chart.symbols import draw_shot, draw_smoke
from rules.core.scene import Shot
from rules.sea.geometry import Point, nearest_on_segment

_FIGURE = Type(36, True)
_MOST_FIGURES = 12
_SQUARE = 120  # pixels, for finding the hull at a place


class Flight(NamedTuple):
    shot: Shot
    start: Point
    end: Point
    adrift: bool  # fired from a place that the ship has since left


class _Hulls:
    def __init__(self, ships: Sequence[Figure]) -> None:
        self._near: defaultdict[tuple[float, float], list[Figure]] = defaultdict(list)
        for ship in ships:
            column, row = ship.at[0] // _SQUARE, ship.at[1] // _SQUARE
            for across in (-1, 0, 1):
                for down in (-1, 0, 1):
                    self._near[column + across, row + down].append(ship)

    def nearest(self, point: Point) -> Figure | None:
        near = self._near.get((point[0] // _SQUARE, point[1] // _SQUARE), ())
        return min(near, key=lambda ship: math.dist(point, ship.at), default=None)


def _aboard(ship: Figure | None, point: Point) -> Figure | None:
    return (
        ship if ship and math.dist(point, nearest_on_segment(point, *ship.keel)) <= ship.beam * 0.75 else None
    )


def _way_out(ship: Figure | None, point: Point, bearing: float) -> float:
    """How far from a point on board to the water, taking her for an ellipse."""
    if ship is None:
        return 0
    angle = math.radians(bearing - ship.hull.heading)
    reach = 1 / math.hypot(math.cos(angle) / (ship.length * 0.52), math.sin(angle) / (ship.beam * 0.62))
    return max(4 + reach - math.dist(point, ship.at), 0)


def flights(shots: Sequence[Shot], frame: Frame, ships: Sequence[Figure], bulk: float) -> list[Flight]:
    """Each shot from one ship's side to the other's, and moved over if it is answered, so that both show."""
    hulls = _Hulls(ships if shots else ())
    ends = [
        [(at := frame.pixel(place), hulls.nearest(at)) for place in (shot.start, shot.end)] for shot in shots
    ]
    pairs = [tuple(ship.at if ship else (round(x), round(y)) for (x, y), ship in pair) for pair in ends]
    fired, drawn = set(pairs), []
    for shot, ((start, firer), (end, target)), pair in zip(shots, ends, pairs, strict=True):
        firer, target = _aboard(firer, start), _aboard(target, end)
        bearing, length = bearing_of(start, end), math.dist(start, end)
        leaving, arriving = _way_out(firer, start, bearing), _way_out(target, end, bearing)
        squeeze = min(1, max(length - 36 * bulk, 0) / (leaving + arriving or 1))
        start, end = towards(start, bearing, leaving * squeeze), towards(end, bearing, -arriving * squeeze)
        if pair[::-1] in fired and pair[0] != pair[1]:
            aside = (9 if shot.style == "arrow" else 16) * bulk
            start, end = towards(start, bearing + 90, aside), towards(end, bearing + 90, aside)
        drawn.append(Flight(shot, start, end, firer is None))
    return drawn


def draw_flights(canvas: Canvas, drawn: Sequence[Flight], liveries: Liveries, bulk: float) -> None:
    for shot, start, end, adrift in drawn:
        draw_shot(canvas, start, end, shot.style, liveries[shot.side], bulk)
        if adrift and shot.style in ("full", "half"):
            draw_smoke(canvas, start, liveries[shot.side], bulk * 0.9)


def shot_labels(drawn: Sequence[Flight], layout: Layout) -> list[Label]:
    """Place each shot's label on its arrow if that is long enough, or else close beside it.

    Too many would hide the fight.
    """
    labelled, labels = [flight for flight in drawn if legible(flight.shot.label)], []
    far = FAR if len(drawn) <= 3 else ()  # yardarm to yardarm there is no water between the ships
    for shot, start, end, _ in labelled if len(labelled) <= _MOST_FIGURES else ():
        if len(drawn) > 3 and math.dist(start, end) < 110:  # in a mêlée nobody could tell whose it was
            continue
        tag = Tag((fitted(legible(shot.label), _FIGURE, 480),), _FIGURE, shot.side, "badge")
        along = [between(start, end, share) for share in (0.45, 0.3, 0.6, 0.7)]
        across, down = (abs(part) + 1e-9 for part in towards((0, 0), bearing_of(start, end), 1))
        hidden = min(tag.size[0] / across, tag.size[1] / down)
        on_it = [
            at
            for at in along
            if math.dist(at, end) > hidden / 2 + 44 and math.dist(at, start) > hidden / 2 + 12
        ]
        beside = [Anchor(at, at, 0) for at in along]
        labels.append(
            laid_on(on_it, tag, layout, 2)
            or remark(tag, beside, layout)
            or remark(tag, beside[:1], layout, far)
        )
    return [label for label in labels if label]
