"""Named places and dangers (C10, C12): where a ship is sent by a name, and how the coast is put into words."""

from collections.abc import Iterable, Iterator
from itertools import islice
from math import dist

from rules.base.text import count, escape_markdown
from rules.core.scenario import Scenario
from rules.core.terms import Objective
from rules.core.victory import Standing
from rules.core.view import AnyView
from rules.core.voyage import reachable_near
from rules.sea.coast import Ground
from rules.sea.compass import roughly
from rules.sea.geometry import Point, advance, bearing_to, stable_round, whole

_MOST_CHARTED = 12  # grounds that are put into words
_NEXT_SQUARE = 1.5


def reached_within(view: AnyView, objective: Objective) -> float:
    """Give how near to its place a ship must be: as near as `go to` brings her, or twice that for several."""
    return objective.within or (view.arrives_within or _NEXT_SQUARE) * min(objective.needed, 2)


def still_to_go(view: AnyView, ship: str, objective: Objective) -> float:
    """Measure how far one of the side's fighting ships is from having reached an objective's place."""
    apart = dist(view.charted(ship), view.scenario.place_of(objective))
    return max(0, stable_round(apart - reached_within(view, objective)))


def with_reached(view: AnyView, standings: Iterable[Standing]) -> list[Standing]:
    """Note on each of the side's ships the objectives at whose places she lies."""
    ours = [one for one in view.scenario.objectives if one.place and one.side == view.side]
    return [
        ship._replace(reached=tuple(one for one in ours if not still_to_go(view, ship.name, one)))
        if ship.name in view.own
        else ship
        for ship in standings
    ]


def place_names(scenario: Scenario) -> list[str]:
    named = (*(one.name for one in scenario.objectives), *(ground.name for ground in scenario.coast.grounds))
    return list(dict.fromkeys(filter(None, named)))


def landfall(view: AnyView, ship: str, name: str) -> Point:
    """Give the place for which a ship steers: just off the nearest part of it, or on a shoal that she can cross."""
    scenario, here = view.scenario, view.charted(ship)
    if objective := next((one for one in scenario.objectives if one.name == name), None):
        return reachable_near(view, ship, scenario.place_of(objective))
    shore = next(danger for danger in scenario.coast.dangers(here) if danger.ground.name == name)
    water = scenario.water_for(ship)
    off = min(water.berth, shore.distance) if shore.ground.stops(scenario.draught_of(ship)) else -water.berth
    return reachable_near(view, ship, advance(shore.at, bearing_to(shore.at, here), off))


def _ground_told(ground: Ground) -> str:
    name = escape_markdown(ground.told)
    if ground.depth is not None:
        return f"{name} ({count(ground.depth, 'foot', 'feet')})"
    return f"{name} (land)" if ground.name else name


def coast_in_words(view: AnyView) -> Iterator[str]:
    """Say what each piece of land and each shoal is, and between which corners it lies."""
    grounds, sea = view.scenario.coast.grounds, view.waters.edge
    for ground in sorted(grounds, key=lambda ground: not ground.name)[:_MOST_CHARTED]:
        xs, ys = zip(*(corner for ring in ground.rings for corner in ring), strict=True)
        west, south, east, north = min(xs), min(ys), max(xs), max(ys)
        if sea:
            west, south, east, north = (
                max(west, sea[0]),
                max(south, sea[1]),
                min(east, sea[2]),
                min(north, sea[3]),
            )
        # Just inside each corner, which on a grid is in its first or last square.
        first, last = view.spelled((west + 0.1, north - 0.1)), view.spelled((east - 0.1, south + 0.1))
        told = _ground_told(ground)
        extent = f"lies at {first}" if first == last else f"lies between {first} and {last}"
        yield f"{told if ground.name else told.capitalize()} {extent if view.is_measured else 'is on the chart'}."
    if more := max(0, len(grounds) - _MOST_CHARTED):
        yield f"The chart has {more} more."


def dangers_in_words(view: AnyView, ship: str, most: int) -> Iterator[str]:
    """Say where the nearest grounds lie that would stop one of the side's ships."""
    scenario, here = view.scenario, view.charted(ship)
    if view.own[ship].hold == "ashore":
        return
    told = []
    for danger in islice(scenario.water_for(ship).dangers(here), most):
        far = f"{count(max(1, whole(danger.distance)), scenario.unit)} " if view.is_measured else ""
        told.append(f"{_ground_told(danger.ground)}, {far}to the {roughly(bearing_to(here, danger.at))}")
    if scenario.coast:
        draught = count(scenario.draught_of(ship), "foot", "feet")
        yield f"She draws {draught}. " + (
            f"Dangers: {'; '.join(told)}." if told else "No shoal here can stop her."
        )
