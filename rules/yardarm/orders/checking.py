"""Whether the rules allow a ship's orders now."""

from collections.abc import Sequence

from rules.base.errors import Forbidden
from rules.base.text import code, count, escape_markdown, listed
from rules.core.mooring import HOLDS_TOLD, check_cable
from rules.core.steering import check_intent
from rules.core.voyage import check_on_open_water
from rules.orders.cable import Cable
from rules.orders.intent import Intent
from rules.sea.compass import POINTS, hand_name
from rules.yardarm.mechanics.movement import CLOSEST, Handling, steers
from rules.yardarm.mechanics.view import YardarmView
from rules.yardarm.model.orders import OPTION_FOR, Boarders, Fire, Helm, YardarmOrder, by_ship
from rules.yardarm.model.ships import Ship
from rules.yardarm.model.vocabulary import ATTITUDE_NAMES


def check(view: YardarmView, ships: Sequence[str], orders: Sequence[YardarmOrder], /) -> None:
    judged, told = set(ships), by_ship(orders)
    for order in orders:
        if (ship := order.ship) not in judged:
            continue
        if ship not in view.fighting:
            raise _forbidden(order, f"{escape_markdown(ship)} is out of the fight, and takes no orders.")
        if (option := OPTION_FOR.get(type(order))) and option not in view.scenario.options:
            raise _forbidden(order, f"That needs the optional rule `{option}`, which is off in this game.")
        if isinstance(order, Intent):
            check_intent(order, orders, view.flags)
            check_on_open_water(view, order)
        elif isinstance(order, Cable):
            check_cable(view, order)
        elif isinstance(order, Fire | Boarders) and order.target:
            _check_target(view, view.fighting[ship], order, order.target)
        elif isinstance(order, Helm) and steers(order):
            _check_helm(view.handling(ship).if_cut_free().once_freed(told[ship]), order, orders)


def _check_target(view: YardarmView, ship: Ship, order: Fire | Boarders, target: str) -> None:
    friend = view.scenario.side_of[target] == order.side
    if friend or target not in view.fighting:
        why = "is on your own side" if friend else f"has {view.known[target].fate}"
        enemies = [escape_markdown(enemy.name) for enemy in view.enemies_of(ship, 5)]
        instead = (
            f"Fire at {listed([*enemies, 'will'], 'or at')}"
            if isinstance(order, Fire)
            else f"Board {listed(enemies, 'or')}"
        )
        raise _forbidden(order, f"{escape_markdown(target)} {why}. {instead}.")
    if isinstance(order, Boarders) and "ashore" in (ship.hold, view.known[target].hold):
        raise _forbidden(order, "A shore battery can neither board nor be boarded (C14).")


def _check_helm(handling: Handling, order: Helm, orders: Sequence[YardarmOrder]) -> None:
    name, attitude = escape_markdown(order.ship), ATTITUDE_NAMES[handling.attitude]
    if handling.on_springs:
        if order.how == "tack" or (order.how == "turn" and order.points not in handling.turns()):
            points = count(handling.turns()[-1], "point")
            raise _forbidden(order, f"{name} is at anchor, and may turn at most {points} on her springs.")
    elif not handling.answers_helm:
        # An order to several ships stands for the rest, and her forecast says that she cannot obey it.
        if not any(other.ship != order.ship and other.spelled == order.spelled for other in orders):
            if (ship := handling.ship).is_held:
                leave = " She has no springs. Order `weigh` or `cut cable`." if ship.at_anchor else ""
                raise _forbidden(order, f"{name} is {HOLDS_TOLD[ship.hold]}, and cannot turn.{leave}")
            doing = "finishing her tack" if handling.ship.tacking else "in irons and must fall off"
            doing = "dismasted, and drifts" if handling.adrift else doing
            raise _forbidden(order, f"{name} is {doing} this turn. She takes only sail and firing orders.")
    elif order.how == "tack" and not handling.may_tack:
        closest = CLOSEST[handling.rig]
        courses = " or ".join(POINTS[(handling.wind + hand * closest) % 32] for hand in (1, -1))
        raise _forbidden(
            order, f"{name} is {attitude}, and only a ship that is beating may tack. First steer {courses}."
        )
    elif order.how == "turn" and order.points not in (turns := handling.turns()):
        hand, most = (1, turns[-1]) if order.points > 0 else (-1, -turns[0])
        why = f"while {attitude}" if most == handling.allowance else "since only a `tack` crosses the wind"
        raise _forbidden(order, f"{name} may turn at most {count(most, 'point')} to {hand_name(hand)} {why}.")


def _forbidden(order: YardarmOrder, why: str) -> Forbidden:
    return Forbidden(f"{code(order.spelled)}: {why}")
