"""What is wrong or doubtful about a new scenario's land, and the ships and objectives among it."""

from collections.abc import Iterator
from itertools import pairwise
from math import dist

from rules.base.text import escape_markdown, listed, unmark
from rules.core.entries import ShipEntry
from rules.core.land import MOST_POINTS, Land
from rules.core.scenario import Scenario
from rules.core.terms import Objective
from rules.scenario.faults import Faults
from rules.scenario.shapes import Path
from rules.sea.edge import to_edge
from rules.sea.geometry import Box, Point, advance, whole
from rules.sea.outlines import area_of, ring_of, tangles

MOST_WINDING = 200  # times their breadth, that the outlines may be long: a scribble is slow to search
_MOST_DEPTHS = 20  # each needs its own ways round
_MOST_SQUARES = 50_000  # in all the blocks, which may overlap
_INLAND = 10  # berths from the water, beyond which a battery is queried
_TRIES = 40  # places at which an objective is tried


def judge_coast(scenario: Scenario, faults: Faults) -> None:
    entries: dict[Path, Land] = {
        (key, number): entry
        for key, some in (("land", scenario.land), ("shoals", scenario.shoals))
        for number, entry in enumerate(some or ())
    }
    before = len(faults)
    faults.add((), *_excess(scenario, list(entries.values())))
    for path, entry in entries.items() if len(faults) == before else ():
        if fault := _misdrawn(scenario, entry):
            name = f"{escape_markdown(entry.name)}: " if entry.name else ""
            faults.add((*path, "outline" if entry.outline else "squares"), name + fault)
    for number, side in enumerate(scenario.sides if len(faults) == before else ()):
        for place, ship in enumerate(side.ships):
            for key, fault in _misplaced(scenario, ship):
                faults.add(("sides", number, "ships", place, key), fault)


def _on_grid(scenario: Scenario) -> bool:
    return isinstance(dict(scenario.sides[0].ships[0])["at"], str)


def _start(scenario: Scenario, ship: str) -> Point:
    at = dict(scenario.entry_of[ship])["at"]
    return scenario.squares_in(at)[0] if isinstance(at, str) else at


def _yards(place: Point) -> str:
    return escape_markdown(f"[{whole(place[0])}, {whole(place[1])}]")


def _excess(scenario: Scenario, entries: list[Land]) -> Iterator[str]:
    outlines = [entry.outline for entry in entries if entry.outline]
    points = [point for outline in outlines for point in outline]
    breadth = max((max(along) - min(along) for along in zip(*points, strict=True)), default=0)
    if len(points) > MOST_POINTS:
        yield f"the outlines have {len(points):,} points; expected at most {MOST_POINTS:,} in all"
    elif sum(dist(*edge) for outline in outlines for edge in pairwise(outline)) > MOST_WINDING * breadth:
        yield f"the outlines are more than {MOST_WINDING} times as long as the map is wide; expected a plainer coast"
    if len(depths := {shoal.depth for shoal in scenario.shoals or ()}) > _MOST_DEPTHS:
        yield f"the shoals have {len(depths)} different depths; expected at most {_MOST_DEPTHS}"
    squares = 0
    for block in (block for entry in entries for block in entry.squares or ()):
        try:
            squares += len(scenario.squares_in(block))
        except ValueError:
            return  # which is told by name
        if squares > _MOST_SQUARES:
            yield f"the blocks of `squares` overlap so as to list more than {_MOST_SQUARES:,}; expected fewer"
            return


def _misdrawn(scenario: Scenario, entry: Land) -> str:
    if entry.outline is None:
        for block in entry.squares or ():
            try:
                squares = scenario.squares_in(block)
            except ValueError as fault:
                return escape_markdown(unmark(str(fault)))
            if not all(_is_within(scenario.sea_box, square) for square in squares):
                return f"{escape_markdown(block)} runs off the grid; expected squares of the sea"
        return ""
    if _on_grid(scenario):
        return 'expected `squares` on de Gre\'s grid, such as `squares = ["N1:P6", "P7"]`'
    ring = ring_of(entry.outline)
    if tangle := next(tangles(ring), None):
        return f"it crosses or touches itself at {_yards(tangle[1])}; expected its corners in order round it"
    return "" if area_of(ring) >= 1 else "it encloses nothing; expected corners that are not all in one line"


def _is_within(box: Box | None, place: Point) -> bool:
    return not box or all(to_edge(box, place, edge) >= 0 for edge in "NESW")


def _misplaced(scenario: Scenario, ship: ShipEntry) -> Iterator[tuple[str, str]]:
    """Give each key of a ship that is at fault, and why."""
    if ship.shore:
        for key in (key for key in ("anchored", "springs", "arrives") if getattr(ship, key)):
            yield key, "expected this only for a ship, and not for a battery"
    if not (ship.shore or scenario.coast):
        return
    at, water = _start(scenario, ship.name), scenario.water_for(ship.name)
    if ship.shore and not scenario.coast.land.ground_at(at):
        shore = None if _on_grid(scenario) else next(scenario.coast.land.dangers(at), None)
        hint = f". The nearest shore is at {_yards(shore.at)}" if shore else ""
        yield "at", f"this battery is at sea; expected it on `[[land]]`{hint}"
    elif not ship.shore and (ground := water.ground_at(at)):
        draws = f", which has {ground.depth or 0:g} feet to her {scenario.draught_of(ship.name):g}"
        hint = "" if _on_grid(scenario) else f", as at {_yards(water.offing(at))}"
        what = escape_markdown(ground.told) + ("" if ground.depth is None else draws)
        yield "at", f"she starts aground on {what}; expected her afloat{hint}"


def coast_doubts(scenario: Scenario) -> Iterator[str]:
    """Query land that plays no part, and ships that land keeps from playing theirs."""
    coast = scenario.coast
    if not coast:
        return
    if (box := scenario.sea_box) and not coast.is_near([box[:2], box[2:]]):
        yield "No land or shoal lies on the sea, which is centred on 0, 0. Are the outlines in yards?"
    ships = [name for name, entry in scenario.entry_of.items() if not entry.shore]
    for name in (name for name in scenario.side_of if name not in ships):
        if coast.land.room(_start(scenario, name)) > _INLAND * scenario.coast_table.berth:
            yield f"{escape_markdown(name)} is a battery far inland. Should it be nearer the water?"
    if shut_in := [name for name in ships if not _can_meet_an_enemy(scenario, name, ships)]:
        yield f"{_named(shut_in)}: there seems to be no way by water to any enemy. Is a channel too narrow or shoal?"
    for objective in scenario.objectives:
        if goals := _goals(scenario, objective):
            barred = [
                name for name in objective.ships if not (name in ships and _reaches(scenario, name, goals))
            ]
            if len(objective.ships) - len(barred) < objective.needed:
                yield (
                    f"{_named(barred)}: there seems to be no way by water to the objective of "
                    f"{escape_markdown(objective.side)}, so it cannot be met."
                )


def _named(ships: list[str]) -> str:
    return listed(map(escape_markdown, ships), most=20)


def _can_meet_an_enemy(scenario: Scenario, ship: str, ships: list[str]) -> bool:
    """Tell whether she can sail to an enemy, or one to her. Each side's first few ships stand for the rest."""
    enemies = [name for name in ships if scenario.side_of[name] != scenario.side_of[ship]]
    pairs = (sorted((ship, enemy), key=scenario.draught_of) for enemy in enemies[:4])
    return not enemies or any(_reaches(scenario, one, [_start(scenario, other)]) for one, other in pairs)


def _goals(scenario: Scenario, objective: Objective) -> list[Point]:
    """List some places at which an objective is met: round its place, or just within its edge of the sea."""
    if objective.place:
        place, within = scenario.place_of(objective), objective.within or scenario.coast_table.berth
        return [place, *(advance(place, 360 * number / _TRIES, within) for number in range(_TRIES))]
    if not ((edge := objective.edge) and scenario.sea_box):
        return []
    inset, (west, south, east, north) = scenario.coast_table.berth / 2, scenario.sea_box
    fixed = {"N": north - inset, "E": east - inset, "S": south + inset, "W": west + inset}[edge]
    shares = [(number + 0.5) / _TRIES for number in range(_TRIES)]
    if edge in "NS":
        return [(west + (east - west) * share, fixed) for share in shares]
    return [(fixed, south + (north - south) * share) for share in shares]


def _reaches(scenario: Scenario, ship: str, goals: list[Point]) -> bool:
    water = scenario.water_for(ship)
    return any(not water.ground_at(goal) and water.route(_start(scenario, ship), goal) for goal in goals)
