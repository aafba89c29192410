"""The `first-broadside` option: guns loaded with care, and saving them for a chosen range (Y25)."""

from rules.yardarm.model.option_tables import FirstBroadside
from rules.yardarm.model.orders import ShipOrders
from rules.yardarm.model.ships import Ship
from rules.yardarm.model.tables import Ranges


def care(table: FirstBroadside | None, *, fired: bool) -> float:
    """The multiplier of her next broadside."""
    return table.factor if table and not fired else 1


def saved_for(ship: Ship, orders: ShipOrders) -> int | None:
    """The bracket that she waits for this turn. `fire at will` ends a wait that was ordered earlier."""
    if orders.within:
        return orders.within.bracket
    at_will = orders.fire and not orders.fire.hold and orders.fire.target is None
    return None if at_will else ship.saved_for


def surely_within(ranges: Ranges, bracket: int) -> int:
    """The longest range that no dispute can put beyond a bracket."""
    return max(0, ranges.ends[bracket] - ranges.disputed_within - bool(ranges.disputed_within))
