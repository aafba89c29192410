"""Land and shoals by the square (C12). A square is what its centre is."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import product
from types import MappingProxyType

from rules.degre.model.grid import Square, centre, offset, squares_between
from rules.degre.model.scenario import DeGreScenario
from rules.sea.coast import Coast, Ground


@lru_cache(maxsize=64)  # every move that a captain weighs asks for it
def _grounds(water: Coast) -> tuple[Mapping[Square, Ground], frozenset[Square]]:
    grounds = {(x, -y): ground for (x, y), ground in water.squares().items()}
    return MappingProxyType(grounds), frozenset(grounds)


def dangers_to(scenario: DeGreScenario, ship: str) -> frozenset[Square]:
    """The squares that are too shallow for her."""
    return _grounds(scenario.water_for(ship))[1]


def ground_in(scenario: DeGreScenario, ship: str, square: Square) -> Ground | None:
    """What would stop her in that square, if anything."""
    return _grounds(scenario.water_for(ship))[0].get(square)


def land_of(scenario: DeGreScenario) -> frozenset[Square]:
    return _grounds(scenario.coast.land)[1]


def among(squares: frozenset[Square], first: Square, last: Square, margin: int) -> Iterator[Square]:
    """Find those of some squares that lie in the box between two others, or within a margin of it."""
    columns, rows = (
        range(min(ends) - margin, max(ends) + margin + 1) for ends in zip(first, last, strict=True)
    )
    return filter(squares.__contains__, product(columns, rows) if squares else ())


def stops_shot(scenario: DeGreScenario, start: Square, end: Square) -> bool:
    """Tell whether land lies between two squares. It masks as a ship does, but a battery fires over its own shore."""
    if not scenario.land:
        return False
    land = land_of(scenario)
    crossed = ((start[0] + east, start[1] + south) for east, south in squares_between(offset(start, end)))
    if land.isdisjoint((start, end)) and not land.isdisjoint(crossed):
        return True
    return scenario.coast.land.blocks(centre(start), centre(end))
