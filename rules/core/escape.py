"""The edges of the sea by which ships may escape (C10), as a chart shades them."""

from rules.core.scenario import Scenario
from rules.core.scene import Area
from rules.sea.geometry import Box

_DEPTH = 0.035  # of the sea's lesser width


def escape_strips(scenario: Scenario, sea: Box, depth: float | None = None) -> tuple[Area, ...]:
    """Shade a strip along each edge of escape, in the colour of the side that is bound for it."""
    west, south, east, north = sea
    depth = depth or _DEPTH * min(east - west, north - south)
    boxes = {
        "N": (west, north - depth, east, north),
        "E": (east - depth, south, east, north),
        "S": (west, south, east, south + depth),
        "W": (west, south, west + depth, north),
    }
    exits = dict.fromkeys((boxes[one.edge], one.side) for one in scenario.objectives if one.edge)
    return tuple(
        Area(((w, s), (e, s), (e, n), (w, n)), scenario.side_names.index(side), "escape")
        for (w, s, e, n), side in exits
    )
