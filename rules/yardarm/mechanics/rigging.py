"""The `rigging` option: firing high, and what it costs the target (Y18, Y19). Damage is in hundredths."""

from typing import NamedTuple

from rules.yardarm.model.events import DamagedAloft
from rules.yardarm.model.option_tables import Rigging
from rules.yardarm.model.scenario import YardarmScenario
from rules.yardarm.model.ships import Defense, Ship


class Aloft(NamedTuple):
    """What her high damage has cost a ship so far."""

    speed_lost: int = 0  # per cent
    masts_lost: int = 0
    helm_lost: int = 0
    dismasted: bool = False


SOUND = Aloft()


def aloft(table: Rigging, defense: Defense, damage: int) -> Aloft:
    masts = sum(damage * 100 >= share * defense.hundredths for share in table.masts)
    dismasted = masts == len(table.masts)
    speed = 100 if dismasted else min(damage * 20 // defense.hundredths * table.speed, 100)
    return Aloft(speed, masts, masts * table.mast_helm, dismasted)


def aloft_of(scenario: YardarmScenario, ship: Ship) -> Aloft:
    if not (ship.high_damage and scenario.rigging):
        return SOUND
    return aloft(scenario.rigging, scenario.ratings[ship.name].defense, ship.high_damage)


def exposure(table: Rigging, *, easy: bool) -> float:
    """The multiplier of high damage for the sail that the target carries."""
    return 1 if easy else table.full_sail


def reckon_aloft(table: Rigging, ship: str, defense: Defense, earlier: int, taken: int) -> DamagedAloft:
    before, after = (aloft(table, defense, damage) for damage in (earlier, earlier + taken))
    fallen = after.masts_lost - before.masts_lost
    return DamagedAloft(
        ship=ship, taken=taken, damage=earlier + taken, masts=fallen, points=fallen * table.mast_points
    )
