"""P18: the order in which guns that fire at will consider the enemy."""

from rules.pratt.mechanics.lookout import Reports
from rules.pratt.model.scenario import PrattScenario
from rules.sea.geometry import Point

_WORTHY = 1 / 3  # of her own points value


def by_worth(scenario: PrattScenario, name: str, here: Point, reports: Reports) -> list[str]:
    """List the enemies that are worth her main guns, nearest first, and then the rest, largest first."""
    enough = scenario.warships[name].points * _WORTHY
    nearest = reports.nearest(here, len(reports.names))

    def worth(enemy: str) -> float:
        if reports.of[enemy].vague:  # only her size is known
            return enough if scenario.entries[enemy].is_large or not scenario.entries[name].is_large else 0
        return min(enough, scenario.warships[enemy].points)

    return sorted(nearest, key=lambda enemy: -worth(enemy))
