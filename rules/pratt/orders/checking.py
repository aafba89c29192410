"""What the rules forbid. An order is refused only for what its captain knows: arcs wait for the fire."""

from collections.abc import Sequence

from rules.base.errors import Forbidden
from rules.base.text import code, count, escape_markdown, listed, quote
from rules.core.mooring import check_cable
from rules.core.steering import check_intent
from rules.core.voyage import check_on_open_water
from rules.orders.cable import Cable
from rules.orders.intent import Intent
from rules.orders.names import spoken
from rules.pratt.mechanics.movement import all_she_has
from rules.pratt.mechanics.view import PrattView
from rules.pratt.model.orders import (
    Aircraft,
    Fire,
    Helm,
    PrattOrder,
    Searchlight,
    Smoke,
    Speed,
    StarShell,
    Torpedoes,
)
from rules.pratt.model.tables import WIDEST_SPREAD
from rules.pratt.model.vocabulary import degrees
from rules.pratt.orders.lights import light_fault
from rules.pratt.orders.optional import lacks
from rules.sea.compass import hand_name, swing
from rules.sea.geometry import stable_round

_BY_EYE = (
    "has no range but the one that you judge by eye. Steer her yourself, or use `close with` or `run from`."
)


def check(view: PrattView, ships: Sequence[str], orders: Sequence[PrattOrder]) -> None:
    judged = set(ships)
    for order in orders:
        if (ship := order.ship) not in judged:
            continue
        if ship not in view.own:
            fault: str | None = "is out of the fight, and takes no more orders."
            if view.known[ship].fate == "expected":
                fault = f"takes no orders until she arrives, in turn {view.scenario.entries[ship].arrives}."
        elif isinstance(order, Cable):
            check_cable(view, order)
            fault = None
        elif isinstance(order, Intent):
            side_of = view.scenario.side_of
            check_intent(order, orders, {name: side_of[name] for name in (*view.own, *view.reports.names)})
            check_on_open_water(view, order)
            fault = (
                _BY_EYE
                if view.by_eye and order.purpose in ("keep", "rake") and order.mark not in view.own
                else None
            )
        elif _unarmed(view, order):
            fault = None if _one_of_many(view, order, orders) else _lacks(view, order)
        else:
            fault = (
                _divided(view, order) if isinstance(order, Fire) and order.turrets else _fault(view, order)
            )
        if fault:
            raise Forbidden(f"{quote(order.spelled)}: {escape_markdown(ship)} {fault}")


def _unarmed(view: PrattView, order: PrattOrder) -> bool:
    match order:
        case Fire():
            return order.aimed and not view.guns(order.ship, order.battery)
        case Torpedoes():
            return not (order.hold or view.torpedoes(order.ship))
        case Smoke() | Aircraft():
            return bool(lacks(view, order))
    return False


def _one_of_many(view: PrattView, order: PrattOrder, orders: Sequence[PrattOrder]) -> bool:
    """Tell whether an order went to a squadron, and so stands though one ship lacks the weapon."""
    return any(
        other.kind == order.kind
        and other.ship in view.own
        and other.spelled == order.spelled
        and not _unarmed(view, other)
        for other in orders
    )


def _lacks(view: PrattView, order: PrattOrder) -> str | None:
    if isinstance(order, Smoke | Aircraft):
        return lacks(view, order)
    weapon = "torpedoes to launch" if isinstance(order, Torpedoes) else f"{order.kind} guns to fire"
    return f"has no {weapon}. Leave that order out."


def _divided(view: PrattView, order: Fire) -> str | None:
    if not view.scenario.divides_fire:
        return "cannot divide her fire under the rules by which this game began. Give her one target."
    if order.aft is None:
        other = Fire(
            ship=order.ship,
            side=order.side,
            battery="main",
            turrets="aft" if order.turrets == "forward" else "forward",
        )
        both = (
            f"{order.spelled} {other.spelled}"
            if other.turrets == "aft"
            else f"{other.spelled} {order.spelled}"
        )
        return f"needs orders for both her forward and her after turrets in one message, as in {code(both)}."
    if order.target and order.target == order.aft.target:
        return "divides her fire only between two targets. For one, write `fire at`."
    for half in order.halves:
        if half.aimed and not view.guns(order.ship, half.mount):
            return f"has no {half.mount} guns to fire. Give her one target, with `fire at`."
    return _fault(view, order) or _fault(view, order.aft)


def _fault(
    view: PrattView, order: Helm | Speed | Fire | Torpedoes | Smoke | Aircraft | Searchlight | StarShell
) -> str | None:
    if isinstance(order, Smoke):
        return None
    if isinstance(order, Helm):
        return _helm(view, order)
    if isinstance(order, Speed):
        return _speed(view, order)
    if order.target is not None and order.target not in view.reports.of:
        others = listed(map(escape_markdown, view.reports.names), "or")
        return f"cannot aim at {escape_markdown(order.target)}, who is out of the fight. Name {others or 'no target'}."
    if isinstance(order, Searchlight | StarShell):
        return light_fault(view, order)
    if isinstance(order, Aircraft):
        return None
    return _fire(view, order) if isinstance(order, Fire) else _torpedoes(view, order)


def _helm(view: PrattView, order: Helm) -> str | None:
    heading, most = view.own[order.ship].position.heading, view.scenario.warships[order.ship].turn
    turn = order.turn or 0 if order.course is None else swing(heading, order.course)
    # Half a degree's grace, since her heading is shown to the nearest one.
    if stable_round(abs(turn)) <= most + (0 if order.course is None else 0.5):
        return None
    return (
        f"turns at most {most}° in a move, and that is {abs(turn):.0f}°. From {degrees(heading)} "
        f"she can steer {degrees(heading - most)} to {degrees(heading + most)}; "
        f"`hard to {hand_name(turn)}` turns all she can."
    )


def _speed(view: PrattView, order: Speed) -> str | None:
    now, (least, most) = view.own[order.ship].position.speed, view.speeds(order.ship)
    if isinstance(order.knots, str) or view.own[order.ship].hold == "ashore" or least <= order.knots <= most:
        return None
    if all_she_has(view.scenario, order.ship, view.known[order.ship].damage, most, order.knots):
        return None
    return (
        f"is making {count(now, 'knot')} and can make {least:g} to {most:g} this move. "
        "`full speed` and `stop` do all she can."
    )


def _fire(view: PrattView, order: Fire) -> str | None:
    salvo = view.scenario.tables.salvo
    if len(order.estimates) > salvo.a_turn:
        return f"fires {count(salvo.a_turn, 'salvo', 'salvoes')} a turn. Give no more estimates than that."
    if order.step is not None and not salvo.least_step <= order.step <= salvo.most_step:
        return f"can space her shells from {salvo.least_step:,} to {salvo.most_step:,} yards apart."
    if order.estimates:
        reach = view.scenario.warships[order.ship].batteries[order.battery].reach
        if max(order.estimates) > reach:
            return f"has {order.battery} guns that carry {reach:,} yards. Give no estimate beyond that."
    return None


def _torpedoes(view: PrattView, order: Torpedoes) -> str | None:
    left = view.torpedoes(order.ship)
    if order.number and order.number > left:
        all_of_them = code(f"{spoken(order.ship)}: {order.model_copy(update={'number': left}).spelled}")
        return f"has {count(left, 'torpedo', 'torpedoes')} left. Try {all_of_them}."
    if order.spread and order.spread > WIDEST_SPREAD:
        return f"can spread her torpedoes over at most {WIDEST_SPREAD}°."
    return None
