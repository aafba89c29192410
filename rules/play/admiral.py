"""The computer's aims (C9, C10). It sets ships their pursuit, and leaves the fighting to the game's captain."""

from collections.abc import Sequence
from random import Random

from rules.core.ruleset import PLACING, AnyRuleset, Level
from rules.core.view import AnyView
from rules.orders.names import spoken

# The share of turns in which a ship forgets her objective and only fights.
_LAPSES: dict[Level, float] = {"hard": 0, "medium": 0.25, "easy": 0.6}
_LATE = 0.5  # of the turn limit, after which a side with a par to beat forces the action
_SAFE = 3  # gunshots


def plan(
    ruleset: AnyRuleset, view: AnyView, ships: Sequence[str], level: Level, chance: Random
) -> tuple[list[str], str]:
    """The captain's orders for these ships, and those that take the place of his helm and speed."""
    scenario = view.scenario
    if level == "random" or view.turn == PLACING or not (scenario.objectives or scenario.par):
        return [ruleset.captain(view, ships, level, chance)], ""
    staff = _Staff(ruleset, view)
    ships = [ship for ship in ships if ship in staff.fighting]
    mindful = [ship for ship in sorted(ships) if chance.random() >= _LAPSES[level]]
    hunters = [ship for ship in mindful if staff.hunts(ship)]
    others = [ship for ship in ships if ship not in hunters]
    fighting = [
        ruleset.captain(view, others, level, chance) if others else "",
        ruleset.captain(staff.pursuit.facing(staff.quarry), hunters, level, chance) if hunters else "",
    ]
    return fighting, "\n".join(f"{spoken(ship)}: {helm}" for ship in mindful if (helm := staff.helm(ship)))


class _Staff:
    """The objectives that can still be met, and what they ask of one side's ships."""

    def __init__(self, ruleset: AnyRuleset, view: AnyView) -> None:
        scenario, self.pursuit = view.scenario, ruleset.pursuit(view)
        fates = {name: ship.fate for name, ship in view.known.items()}
        self.fighting = {ship for ship, fate in fates.items() if fate == "fighting"}
        self.late = bool(scenario.par) and view.turn > _LATE * scenario.turn_limit
        self.edges: dict[str, str] = {}
        self.sheltered: set[str] = set()
        self.quarry: set[str] = set()
        self.runners: dict[str, str] = {}
        for objective in scenario.objectives:
            spoilt = ("withdrawn",) if objective.goal == "take" else ("struck", "sunk")
            if sum(fates[ship] not in spoilt for ship in objective.ships) < objective.needed:
                continue
            ships, ours = self.fighting & set(objective.ships), objective.side == view.side
            if objective.edge and not ours:
                self.runners |= dict.fromkeys(ships, objective.edge)
            if ours == (objective.goal == "take"):
                self.quarry |= ships
            elif ours and objective.edge:
                self.edges = dict.fromkeys(ships, objective.edge) | self.edges
            elif ours:
                self.sheltered |= ships

    def hunts(self, ship: str) -> bool:
        """Tell whether she is to pass by nearer enemies, as she does unless one stands well in her way."""
        if not self.quarry or ship in self.edges or ship in self.sheltered:
            return False
        ranges = self.pursuit.gunshots(ship)
        nearest = min(ranges.values(), default=0)
        wanted = min((ranges[name] for name in self.quarry & ranges.keys()), default=nearest)
        return nearest < wanted and (nearest > 1 or wanted < 2 * nearest)

    def helm(self, ship: str) -> str:
        """Orders in place of her captain's helm, or "" if it may stand."""
        if ship in self.edges:
            return self.pursuit.make_for(ship, self.edges[ship])
        ranges = self.pursuit.gunshots(ship)
        if not ranges:
            return ""
        mark = nearest = min(sorted(ranges), key=ranges.__getitem__)
        if ship in self.sheltered:
            return f"run from {spoken(nearest)}" if ranges[nearest] < _SAFE else ""
        if self.hunts(ship):
            mark = min(sorted(self.quarry & ranges.keys()), key=ranges.__getitem__)
        if mark in self.runners:
            return self.pursuit.head_off(ship, mark, self.runners[mark])
        pressing = mark in self.quarry or self.late
        return f"close with {spoken(mark)}" if pressing and ranges[mark] > 1 else ""
