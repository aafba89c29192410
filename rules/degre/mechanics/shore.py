"""Land and shoals by the square (C12). A square is what its centre is."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import product
from types import MappingProxyType

from rules.degre.model.grid import Size, Square, centre, offset, squares_between
from rules.degre.model.scenario import DeGreScenario
from rules.sea.coast import Coast, Ground


@lru_cache(maxsize=64)  # every move that a captain weighs asks for it
def _grounds(water: Coast, size: Size) -> tuple[Mapping[Square, Ground], frozenset[Square]]:
    squares = product(range(size[0]), range(size[1])) if water else ()
    grounds = {(x, y): ground for x, y in squares if (ground := water.ground_at(centre((x, y))))}
    return MappingProxyType(grounds), frozenset(grounds)


def dangers_to(scenario: DeGreScenario, ship: str) -> frozenset[Square]:
    """The squares that are too shallow for her."""
    return _grounds(scenario.water_for(ship), scenario.sea.size)[1]


def ground_in(scenario: DeGreScenario, ship: str, square: Square) -> Ground | None:
    """What would stop her in that square, if anything."""
    return _grounds(scenario.water_for(ship), scenario.sea.size)[0].get(square)


def land_of(scenario: DeGreScenario) -> frozenset[Square]:
    return _grounds(scenario.coast.land, scenario.sea.size)[1]


def stops_shot(scenario: DeGreScenario, start: Square, end: Square) -> bool:
    """Tell whether land lies between two squares. It masks as a ship does, but a battery fires over its own shore."""
    if not scenario.land:
        return False
    land = land_of(scenario)
    crossed = ((start[0] + east, start[1] + south) for east, south in squares_between(offset(start, end)))
    if land.isdisjoint((start, end)) and not land.isdisjoint(crossed):
        return True
    return scenario.coast.land.blocks(centre(start), centre(end))
