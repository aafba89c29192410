"""How a ship's guns are loaded and laid for one turn: all that the optional rules add to a broadside."""

from rules.yardarm.mechanics import first_broadside, rigging, weather
from rules.yardarm.mechanics.movement import Handling, side_of_wind
from rules.yardarm.model.orders import ShipOrders


class Charge:
    """With no option, she fires low at any range, and every multiplier is 1."""

    def __init__(self, handling: Handling, orders: ShipOrders) -> None:
        self._handling, scenario, ship = handling, handling.scenario, handling.ship
        self.high = orders.elevation.high if orders.elevation else ship.high
        self.steadiness = scenario.coast_table.anchored_fire if ship.hold == "anchored" else 1
        # The share of any damage that she takes.
        self.walls = scenario.coast_table.battery_damage if ship.hold == "ashore" else 1
        self.care = first_broadside.care(scenario.first_broadside, fired=ship.fired)
        self.saved_for = bracket = first_broadside.saved_for(ship, orders)
        ranges = scenario.tables.ranges
        self.reach = ranges.reach if bracket is None else first_broadside.surely_within(ranges, bracket)
        easy = orders.sail.easy if orders.sail else ship.easy
        # Of high damage that she takes.
        self.exposure = rigging.exposure(scenario.rigging, easy=easy) if scenario.rigging else 1

    def heel(self, heading: int, hand: int) -> float:
        """The multiplier for firing to that hand on that heading (Y23)."""
        handling = self._handling
        if not handling.breeze.heel or not handling.under_sail:
            return 1
        to_leeward = hand == side_of_wind(heading, handling.wind, 0)
        return weather.heel_factor(
            handling.breeze, handling.attitude_on(heading), to_leeward=to_leeward, high=self.high
        )
