"""A captain's torpedo work: when to launch, and how much danger a move runs from the spreads in the water."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from rules.pratt.mechanics.laying import intercept
from rules.pratt.mechanics.movement import arc
from rules.pratt.mechanics.torpedoes import clear_run, possible_legs
from rules.pratt.mechanics.view import PrattView
from rules.pratt.model.afloat import Position, Spread
from rules.pratt.model.orders import Torpedoes
from rules.pratt.model.tables import SETTINGS
from rules.sea.collisions import Pose, Size
from rules.sea.compass import swing
from rules.sea.geometry import Point, advance, bearing_to, nearest_on_segment, whole

_LATER = 0.4  # the weight of a danger that the next move can still avoid
_FEARED = 8  # degrees either side, of a spread that he only imagines
_HELMS = 0, -0.5, 0.5, -1, 1  # shares of her hardest turn, by which a friend may come into a spread
_CROWDED = 700  # yards, within which a friend may be anywhere before the torpedoes are clear
_BERTH = 200  # yards that he likes to keep from the outermost track


class Front(NamedTuple):
    """A spread at one of the settings that it may have."""

    origin: Point
    bearing: float
    half_width: float  # degrees
    torpedoes: int
    start: int  # yards run so far
    pace: int
    end: int
    chance: float


def launch(view: PrattView, name: str, target: Position, longest_run: float, most: int) -> Torpedoes | None:
    """Launch at the fastest setting that reaches her, unless the run is too long or a friend is in the way."""
    position, torpedo = view.own[name].position, view.scenario.tables.torpedo
    for setting in SETTINGS:
        run = torpedo.run(setting)
        bearing, yards = intercept(position.at, target, run.knots)
        if yards > min(longest_run, 0.9 * run.yards):
            continue
        number = min(most, view.torpedoes(name))
        spread, pace = min(30, 5 * (number - 1)), run.knots * view.scenario.tables.move.yards_a_knot
        front = Front(position.at, bearing, spread / 2, number, 0, pace, run.yards, 1)
        ashore = clear_run(view.scenario, position.at, bearing, whole(yards)) < whole(yards)
        if ashore or _friend_in_the_way(view, name, front):
            return None
        return Torpedoes(
            ship=name,
            side=view.scenario.side_of[name],
            number=number,
            bearing=whole(bearing) % 360,
            spread=spread,
            setting=setting,
        )
    return None


def tubes_spent(view: PrattView, name: str) -> bool:
    """Tell whether she has launched all that she had. In the dark he takes it that the enemy then has too."""
    return bool(view.own[name].launched) and not view.torpedoes(name)


def feared(view: PrattView, name: str) -> list[Spread]:
    """Imagine the spreads that the nearest enemies may aim at her held course, since no track can be relied on."""
    torpedo, position, spreads = view.scenario.tables.torpedo, view.own[name].position, []
    wary = view.scenario.visibility and not tubes_spent(view, name)
    for foe in view.reports.nearest(position.at, 2) if wary else ():
        seen = view.reports.of[foe].position
        bearing, yards = intercept(seen.at, position, torpedo.fast.knots)
        if view.torpedoes(foe) and yards <= torpedo.medium.yards:
            tracks = (bearing - _FEARED) % 360, (bearing + _FEARED) % 360
            spreads.append(
                Spread(ship=foe, launched=view.turn, origin=(seen.x, seen.y), tracks=tracks, setting=None)
            )
    return spreads


def _friend_in_the_way(view: PrattView, name: str, front: Front) -> bool:
    """Tell whether a friend would meet the spread anywhere in its run, by holding on or by turning either way."""
    for friend in (other for other in view.own if other != name):
        warship, position = view.scenario.warships[friend], view.own[friend].position
        yards = view.speeds(friend)[1] * view.scenario.tables.move.yards_a_knot
        if (apart := math.dist(position.at, front.origin)) > 2 * (front.pace + yards):
            continue
        paths = (arc(position.pose, share * warship.turn, yards, 4) for share in _HELMS)
        if apart < _CROWDED or any(danger(path, yards, warship.target, [front]) for path in paths):
            return True
    return False


def fronts(view: PrattView, spreads: Iterable[Spread], name: str) -> list[Front]:
    """List the spreads that could reach this ship within two moves."""
    tables, here = view.scenario.tables, view.own[name].position.at
    stride = 2 * view.scenario.warships[name].figures.knots * tables.move.yards_a_knot
    length = view.scenario.warships[name].target.length
    found, longest = [], max(tables.torpedo.run(setting).yards for setting in SETTINGS)
    for spread in spreads:
        if (yards := math.dist(here, spread.origin)) > stride + longest + length or spread.ship == name:
            continue
        width = swing(spread.tracks[0], spread.tracks[-1])
        bearing, legs = spread.tracks[0] + width / 2, possible_legs(spread, view.turn, tables)
        for setting, leg in legs.items():
            if yards > leg.start + 2 * leg.pace + stride + length:
                continue
            end = tables.torpedo.run(setting).yards
            line = advance(spread.origin, bearing, leg.start), advance(spread.origin, bearing, end)
            if math.dist(here, nearest_on_segment(here, *line)) < stride + end * math.radians(abs(width)) / 2:
                front = spread.origin, bearing, abs(width) / 2, len(spread.tracks), leg.start, leg.pace, end
                found.append(Front(*front, 1 / len(legs)))
    return found


def danger(path: Sequence[Pose], yards: float, size: Size, threats: Sequence[Front]) -> float:
    """Estimate the torpedo hits in this move, and in the next if she then holds on."""
    steps, last = len(path) - 1, path[-1]
    moments = [(n / steps, (x, y), heading) for n, (x, y, heading) in enumerate(path)]
    moments += [
        (1 + share, advance(last[:2], last.heading, yards * share), last.heading) for share in (0.5, 1)
    ]
    return sum(front.chance * _hits(moments, size, front) for front in threats)


def _hits(moments: Sequence[tuple[float, Point, float]], size: Size, front: Front) -> float:
    """Estimate the hits wherever part of her is abreast of the torpedoes: a turn can swing her into them."""
    origin, start, pace = front.origin, front.start, front.pace
    leads = [math.dist(origin, at) - start - pace * t for t, at, _ in moments]
    worst, reach = 0.0, size.length / 2
    for leg, (lead, lag) in enumerate(pairwise(leads)):
        if (lead > reach and lag > reach) or (lead < -reach and lag < -reach):
            continue
        (early, (x0, y0), _), (late, (x1, y1), heading) = moments[leg : leg + 2]
        share = min(1, max(0, lead / (lead - lag))) if lead != lag else 0
        moment = early + (late - early) * share
        run = start + pace * moment
        at = x0 + (x1 - x0) * share, y0 + (y1 - y0) * share
        shown = size.beam + size.length * abs(math.sin(math.radians(heading - front.bearing)))
        off = math.radians(abs(swing(front.bearing, bearing_to(origin, at)))) * run
        half_fan = math.radians(front.half_width) * run
        if run <= front.end + reach and off <= half_fan + shown / 2 + _BERTH:
            hits = front.torpedoes * shown / (shown + 2 * half_fan)
            worst = max(worst, hits if moment <= 1 else hits * _LATER)
    return worst
