"""What every captain but the random one does about anchors and the ground (C12, C13)."""

from math import dist

from rules.core.mooring import cable_choices
from rules.orders.cable import Cable
from rules.pratt.mechanics.movement import course_of
from rules.pratt.mechanics.shore import land_between, sea_room
from rules.pratt.mechanics.view import PrattView
from rules.pratt.model.orders import Helm, PrattOrder, Speed, by_ship
from rules.sea.compass import swing
from rules.sea.geometry import bearing_to, whole

_CRIPPLED = 6  # knots, at which a ship cannot dodge and may as well shoot from an anchor
_IN_REACH = 0.6  # of her guns' longest range


def seamanlike(view: PrattView, name: str, orders: list[PrattOrder]) -> list[PrattOrder]:
    """Add any order for her anchor, and take out a helm that is useless or would put her in danger."""
    scenario, ship, side = view.scenario, view.own[name], view.scenario.side_of[name]
    if not (scenario.coast or ship.is_held):
        return orders
    fighting: list[PrattOrder] = [order for order in orders if not isinstance(order, Helm | Speed)]
    foe, warship = _in_reach(view, name), scenario.warships[name]
    crippled = warship.knots(ship.damage) <= _CRIPPLED
    if ship.at_anchor and foe and scenario.entries[name].springs:
        off_bow = swing(ship.position.heading, bearing_to(ship.position.at, view.place(foe)))
        turn = whole(off_bow - (90 if off_bow > 0 else -90))
        return [
            *fighting,
            Helm(ship=name, side=side, turn=max(-warship.turn, min(warship.turn, turn)) or None),
        ]
    if ship.at_anchor and foe and not crippled:
        orders = [*orders, Cable(ship=name, side=side, how="cut cable")]
    elif ship.hold == "anchored" and not foe:
        return [*fighting, Cable(ship=name, side=side, how="weigh")]
    elif ship.is_held:
        return fighting
    elif foe and crippled and cable_choices(view, name):
        orders = [*orders, Cable(ship=name, side=side, how="anchor")]
    course = course_of(scenario, ship, ship.position, by_ship([name], orders)[name])
    if sea_room(scenario, name, course.path, course.speed) < 1:  # with no helm order she keeps herself clear
        return [order for order in orders if not isinstance(order, Helm)]
    return orders


def _in_reach(view: PrattView, name: str) -> str | None:
    here, reach = view.place(name), _IN_REACH * max((gun.reach for gun in view.batteries(name)), default=0)
    near = (foe for foe in view.reports.nearest(here, 3) if dist(here, view.place(foe)) <= reach)
    return next((foe for foe in near if not land_between(view.scenario, here, view.place(foe))), None)
