"""P17: making one order of what is said to a ship's forward and after turrets."""

from rules.base.errors import Ambiguous
from rules.base.text import code, escape_markdown, listed
from rules.pratt.mechanics.view import PrattView
from rules.pratt.model.orders import Fire, PrattOrder
from rules.pratt.model.warship import GROUPS
from rules.sea.compass import swing
from rules.sea.geometry import bearing_to


def can_divide(view: PrattView, name: str) -> bool:
    return view.scenario.divides_fire and all(view.guns(name, group) for group in GROUPS)


def joined(view: PrattView, ship: str, orders: list[PrattOrder]) -> list[PrattOrder]:
    """Join two orders to her main guns that divide them. Any others that clash are left to be queried."""
    mains = list(dict.fromkeys(one for one in orders if isinstance(one, Fire) and one.battery == "main"))
    if len(mains) < 2:
        return orders
    named = [order.turrets for order in mains if order.turrets]
    if named and (len(mains) > 2 or len(set(named)) < len(named)):
        raise Ambiguous(
            f"{escape_markdown(ship)} is told {listed(code(order.spelled) for order in mains)}. "
            "Give one order to her forward turrets and one to her after turrets."
        )
    if named:
        forward, aft = mains[::-1] if mains[0].turrets == "aft" or mains[1].turrets == "forward" else mains
    elif len(mains) == 2 and _aimed_apart(*mains) and can_divide(view, ship):
        forward, aft = max(mains, mains[::-1], key=lambda halves: _guns_bearing(view, ship, halves))
    else:
        return orders
    halves = {"turrets": "forward", "aft": aft.model_copy(update={"turrets": "aft"})}
    return [*(order for order in orders if order not in mains), forward.model_copy(update=halves)]


def _aimed_apart(first: Fire, second: Fire) -> bool:
    return first.aimed and second.aimed and (first.target, first.bearing) != (second.target, second.bearing)


def _guns_bearing(view: PrattView, ship: str, halves: list[Fire]) -> int:
    if ship not in view.own:
        return 0
    position, guns = view.own[ship].position, 0
    for group, order in zip(GROUPS, halves, strict=True):
        seen = view.reports.of.get(order.target or "")
        bearing = bearing_to(position.at, seen.position.at) if seen else order.bearing
        guns += 0 if bearing is None else view.guns(ship, group, swing(position.heading, bearing))
    return guns
