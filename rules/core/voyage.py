"""`go to` (C8): whether a ship may set out for a place, and whether she has arrived."""

from rules.base.errors import Forbidden
from rules.base.text import escape_markdown
from rules.core.refusals import refusal
from rules.core.view import AnyView
from rules.orders.intent import Destination, Intent
from rules.orders.order import Order
from rules.sea.geometry import Point
from rules.sea.water import Water


def destination_of(order: Order) -> Destination | None:
    return order.destination if isinstance(order, Intent) else None


def has_arrived(view: AnyView, order: Order) -> bool:
    destination = destination_of(order)
    return bool(destination and order.ship in view.own and view.is_at(order.ship, destination.at))


def off_the_sea(order: Intent, extent: str) -> Forbidden:
    return refusal(order, f"that is off the sea, which runs {extent}.")


def check_on_open_water(view: AnyView, order: Intent) -> None:
    """Refuse a destination beyond the edge, or one that she cannot reach by water."""
    if order.destination and view.waters.edge:
        (west, south, east, north), (x, y) = view.waters.edge, order.destination.at
        if not (west <= x <= east and south <= y <= north):
            raise off_the_sea(
                order, f"{east:,.0f} yards east and west of its middle, and {north:,.0f} north and south"
            )
    if order.destination:
        check_afloat(view, order, order.destination.at)


def check_afloat(view: AnyView, order: Intent, place: Point) -> None:
    """Refuse a destination, as a scene has it, at which she would be aground or to which she has no way."""
    water = view.scenario.water_for(order.ship)
    if ground := water.ground_at(place):
        why = f"she would be aground there, on {escape_markdown(ground.told)}."
    elif water and order.ship in view.own and not water.route(view.charted(order.ship), place):
        why = "there is no way there by water that is deep enough for her."
    else:
        return
    raise refusal(order, why)


def reachable_near(view: AnyView, ship: str, place: Point) -> tuple[int, int]:
    """Give a whole place, as a scene has it, to which `go to` will take her: this one, or the nearest that serves."""
    water: Water = view.scenario.water_for(ship)
    here = view.charted(ship)
    way = [here, *(water.route(here, place) or [place])]
    found = water.last_afloat(way[-2], way[-1])
    return found if water.route(here, found) else water.last_afloat(here, place)
