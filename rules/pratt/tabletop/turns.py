"""Tell which turn some hits belong to. Misses are never entered, so a turn can pass unseen."""

from collections.abc import Mapping, Sequence

from rules.base.text import escape_markdown
from rules.core.tabletop import TableAction, Turn, read_distance
from rules.pratt.mechanics.damage import blow
from rules.pratt.mechanics.torpedoes import torpedo_damage
from rules.pratt.model.afloat import ShipState
from rules.pratt.model.scenario import PrattScenario
from rules.pratt.model.warship import BatteryName


def battery_in(action: TableAction) -> BatteryName | None:
    """Name the guns that made these hits. None for torpedoes."""
    if "torpedo" in action.marks:
        return None
    return "secondary" if "secondary" in action.marks else "main"


def yards_in(action: TableAction) -> int:
    return read_distance(action.range, "yd|yds|yards?") or 0


def _by_same_weapon(action: TableAction, earlier: Sequence[TableAction]) -> list[TableAction]:
    return [one for one in earlier if (one.ship, battery_in(one)) == (action.ship, battery_in(action))]


def shells_left(
    scenario: PrattScenario, firer: ShipState, action: TableAction, earlier: Sequence[TableAction]
) -> int:
    """Count the shells that this battery could still put on this target, after the turn's earlier hits (P6)."""
    warship, salvoes = scenario.warships[firer.name], scenario.tables.salvo.a_turn
    battery, before = battery_in(action) or "main", _by_same_weapon(action, earlier)
    bearing = warship.guns(battery, firer.damage, firer.silenced)
    guns = warship.left(warship.figures.secondary_guns, firer.damage) if battery == "secondary" else bearing
    return min(
        guns * salvoes - sum(one.hits for one in before),
        bearing * salvoes - sum(one.hits for one in before if one.target == action.target),
    )


def _slack(scenario: PrattScenario, action: TableAction) -> float:
    """Give the yards by which two ranges between the same models may differ in one turn: their lengths."""
    return sum(max(scenario.warships[name].target) for name in (action.ship, action.target))


def opens_turn(scenario: PrattScenario, action: TableAction, turn: Turn[ShipState], /) -> bool:
    """Say whether this battery has fired already, and has either moved since or too few shells left."""
    before = _by_same_weapon(action, turn.actions)
    if not before or not battery_in(action):
        return False
    # Straight after her own entry, a range that is nearly the same may be another salvo's.
    slack = _slack(scenario, action) if turn.actions[-1].ship == action.ship else 0
    moved = any(
        one.target == action.target and abs(yards_in(one) - yards_in(action)) > slack for one in before
    )
    return moved or action.hits > shells_left(scenario, turn.ships[action.ship], action, before)


def doubt(
    scenario: PrattScenario, action: TableAction, turn: Turn[ShipState], now: Mapping[str, ShipState], /
) -> str:
    ship, target = escape_markdown(action.ship), escape_markdown(action.target)
    battery, earlier = battery_in(action), turn.actions
    if battery and now[action.ship].fate != "fighting":
        return f"{ship} was sunk in this turn. She may reply in it, but cannot fire in the next."
    if before := _by_same_weapon(action, earlier):
        weapon = f"{battery} guns" if battery else "torpedoes"
        return f"{ship}'s {weapon} have already hit {escape_markdown(before[-1].target)} in this turn."
    if battery and action.hits > shells_left(scenario, now[action.ship], action, ()):
        return f"{ship} had the guns for that when this turn began, but has lost some since."
    pair = {action.ship, action.target}
    ranges = [yards_in(one) for one in earlier if battery_in(one) and {one.ship, one.target} == pair]
    if battery and ranges:
        moved = abs(ranges[-1] - yards_in(action)) > _slack(scenario, action)
        return f"{ship} and {target} were {ranges[-1]:,} yd apart in this turn." if moved else ""
    if _may_sink(scenario, action, now[action.target]):
        return f"That may sink {target}, and she can fire until the end of the turn in which she sinks."
    return ""


def _may_sink(scenario: PrattScenario, action: TableAction, victim: ShipState) -> bool:
    target, tables = scenario.warships[victim.name], scenario.tables
    if victim.fate != "fighting":
        return False
    if action.turrets and scenario.magazines:
        return True
    if battery := battery_in(action):
        gun = scenario.warships[action.ship].batteries[battery]
        each = blow(
            gun, target, yards_in(action), "deck" if "deck" in action.marks else "belt", tables
        ).damage
    else:
        each = torpedo_damage(target, tables)
    return victim.damage + action.hits * each >= 100 * target.points
