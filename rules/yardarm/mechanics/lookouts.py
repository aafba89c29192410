"""Whom the guns can be laid on in one turn, at night or in fog (C11)."""

from collections.abc import Mapping

from rules.core.sight import Sight
from rules.sea.geometry import Point
from rules.yardarm.model.scenario import YardarmScenario

# Each side's contacts as a turn opens, and whether each is identified.
Held = Mapping[str, Mapping[str, bool]]


class Lookouts:
    """A side may fire at any ship that it holds as the turn opens, or sees as the moves end."""

    def __init__(self, scenario: YardarmScenario, turn: int, held: Held, ends: Mapping[str, Point]) -> None:
        self._scenario, self._held = scenario, held
        self._sight = Sight(scenario, turn + 1, ends) if scenario.visibility else None

    def clearness(self, ship: str, target: str) -> float:
        """Give the multiplier of her fire for how well her side sees the target, or 0 if it does not."""
        if self._sight is None:
            return 1
        side = self._scenario.side_of[ship]
        held = self._held.get(side, {})
        if held.get(target) or (grade := self._sight.grade(side, target, {})) == "identified":
            return 1
        return self._sight.table.unidentified_fire if grade == "contact" or target in held else 0
