"""What a fight on deck is worth to a captain, and the orders for it (Y20, Y21)."""

from rules.orders.names import spoken
from rules.yardarm.captain.guns import usual_broadside
from rules.yardarm.mechanics.damage import company_of
from rules.yardarm.mechanics.movement import Handling
from rules.yardarm.model.option_tables import Boarding

_AVERAGE_ROLL = 7
_MARGIN = 1.1  # how much better than her guns boarding must promise, for what the approach costs
_OVERWHELMING = 3  # and from how much better she thinks of nothing else


class Boarders:
    """One crew against another. Each one's blows in a turn are counted in her own usual broadsides."""

    def __init__(self, table: Boarding, own: Handling, enemy: Handling) -> None:
        self._table, self._own, self._enemy = table, own, enemy
        self.given, self.taken = _blows(table, own, enemy), _blows(table, enemy, own)
        self.wanted, self.feared = self.given > _MARGIN * self.taken, self.taken > _MARGIN * self.given
        self.bent_on = self.given > _OVERWHELMING * self.taken

    def orders(self, broadside: float) -> list[str]:
        """Choose her boarding order, if any. `broadside` is what her guns would do this turn."""
        enemy = self._enemy.ship.name
        grappled = enemy in self._own.ship.grappled
        if self.wanted and not grappled:
            return [f"board {spoken(enemy)}"]
        if self.feared and grappled:
            return ["cut free"]
        return ["repel boarders"] if (self._table.repel - 1) * self.given > broadside else []


def _blows(table: Boarding, crew: Handling, foe: Handling) -> float:
    men = company_of(crew.rating).men_left(crew.ship.damage)
    felled = men * table.quality_of(crew.rating.entry.nation) * _AVERAGE_ROLL / table.divisor
    return felled / foe.rating.entry.crew * foe.rating.defense.factor / usual_broadside(crew.rating)
