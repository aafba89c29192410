"""The helm of a ship whose captain has given no orders at all (C18)."""

from collections.abc import Sequence

from rules.core.ruleset import PLACING
from rules.orders.names import spoken
from rules.orders.order import Order
from rules.play.battle import Battle
from rules.play.running import nearly_withdrawn

_NEAR_UNDER_SAIL, _NEAR_UNDER_STEAM = 1.5, 3  # of her own gunshots


def out_of_harm(battle: Battle, side: str, ships: Sequence[str], seed: str) -> list[Order]:
    """Steer those of these ships that an enemy threatens, from the side's view alone. Their guns get no orders."""
    view = battle.view(side)
    if view.turn == PLACING:
        return []
    pursuit, sails = battle.ruleset.pursuit(view), battle.ruleset.wind(view) is not None
    threats = {}
    for ship in ships:
        ranges = {} if view.own[ship].is_held else pursuit.gunshots(ship)
        if ranges and min(ranges.values()) <= (_NEAR_UNDER_SAIL if sails else _NEAR_UNDER_STEAM):
            threats[ship] = min(sorted(ranges), key=ranges.__getitem__)
    if sails:
        leaving = nearly_withdrawn(view)
        told = (f"{spoken(s)}: run from {spoken(enemy)}" for s, enemy in threats.items() if s not in leaving)
        return battle.orders_from(side, "\n".join(told), ships)
    # A steamer that ran would be raked from end to end, so she dodges shells and torpedoes as a captain would.
    orders = battle.computer_orders(side, list(threats), "hard", seed) if threats else []
    return [order for order in orders if order.kind in ("helm", "speed")]
