"""An order that is legal now, to show a captain what to type."""

import math
from collections.abc import Sequence

from rules.orders.names import spoken
from rules.yardarm.mechanics.view import YardarmView
from rules.yardarm.model.orders import turn_spelled


def example(view: YardarmView, ships: Sequence[str], /) -> str:
    ship = next((view.fighting[name] for name in ships if name in view.fighting), None)
    if ship is None:
        return "ready"
    handling, enemies = view.handling(ship.name), view.enemies_of(ship, 1)
    orders = [f"fire at {spoken(enemies[0].name) if enemies else 'will'}"]
    if ship.grappled:
        orders = ["repel boarders"]
    elif handling.answers_helm and enemies:
        moves = (handling.turning(turn, ship.easy) for turn in handling.turns() if 0 < abs(turn) <= 2)
        safe = [
            m
            for m in moves
            if m.manoeuvre == "sail"
            and handling.sea_room(m) == 1
            and not (handling.sea and handling.sea.room(m.end) < 0)
        ]
        if safe:
            turn = min(safe, key=lambda move: math.dist(move.end, enemies[0].at)).turned
            orders.insert(0, turn_spelled(turn))
    return (f"{spoken(ship.name)}: " if len(ships) > 1 else "") + ", ".join(orders)
