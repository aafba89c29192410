"""P19, the option `smoke`: screens, and what they hide."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import dist

from rules.pratt.model.afloat import Screen, Ship
from rules.pratt.model.scenario import PrattScenario
from rules.pratt.model.tables import SmokeTable
from rules.sea.collisions import Pose
from rules.sea.geometry import Point, nearest_between, nearest_on_segment, stable_round, whole


def smoke_left(scenario: PrattScenario, ship: Ship) -> int:
    """Count the moves in which she can still make smoke."""
    return scenario.smoke.moves - ship.smoked if scenario.smoke else 0


def screen_along(table: SmokeTable, ship: str, turn: int, path: Sequence[Pose]) -> Screen:
    """Lay a screen along a move. It stops short of her, unless she has hardly moved."""
    end = path[-1][:2]
    track = [
        (whole(x), whole(y)) for x, y, _ in path if stable_round(dist((x, y), end)) > table.width / 2 + 1
    ]
    return Screen(ship=ship, laid=turn, track=tuple(track) or ((whole(path[0].x), whole(path[0].y)),))


def standing(scenario: PrattScenario, screens: Iterable[Screen], turn: int) -> list[Screen]:
    """Pick the screens that are in the way of this turn's fire."""
    table = scenario.smoke
    return [screen for screen in screens if table and screen.laid < turn <= screen.laid + table.turns]


def blocks(scenario: PrattScenario, screens: Iterable[Screen], start: Point, end: Point) -> bool:
    """Tell whether any of these screens lies across a line of sight."""
    half = scenario.smoke.width / 2 if scenario.smoke else 0
    return any(
        stable_round(dist(*nearest_between(start, end, *leg))) < half
        for screen in screens
        if _is_near(screen, start, end, half)
        for leg in pairwise((screen.track[0], *screen.track))
    )


def _is_near(screen: Screen, start: Point, end: Point, half: float) -> bool:
    """Tell whether a screen is near enough to a line to be measured."""
    # A track turns too little to stray past its ends.
    first, last = screen.track[0], screen.track[-1]
    return dist(first, nearest_on_segment(first, start, end)) <= dist(first, last) + half + 1
