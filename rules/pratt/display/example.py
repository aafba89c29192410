"""A line of orders that a captain can send as it stands."""

from collections.abc import Sequence

from rules.orders.names import spoken
from rules.pratt.mechanics.movement import arc
from rules.pratt.mechanics.shore import sea_room
from rules.pratt.mechanics.view import PrattView
from rules.pratt.model.vocabulary import three_figures
from rules.pratt.orders.ladders import likely_targets, spotted_range, suggested, weave
from rules.sea.geometry import whole


def example(view: PrattView, ships: Sequence[str]) -> str:
    name = next((name for name in ships if name in view.own), None)
    if name is None:
        return "ready"
    position, orders, turn = view.own[name].position, [], 0
    # By eye she keeps to the target whose range she has found.
    found = [enemy for enemy in view.reports.names if spotted_range(view, name, enemy)]
    for target in (found or likely_targets(view, name))[:1]:
        turn = weave(view, name, target)
        # The wide ladder all but ensures a hit, and leaves the better shooting to a captain who thinks.
        orders += [suggested(view, name, target, width="wide").spelled] if view.guns(name, "main") else []
    knots = view.speeds(name)[1]
    path = arc(position.pose, turn, knots * view.scenario.tables.move.yards_a_knot)
    if view.own[name].is_held:
        orders = orders or ["weigh" if view.own[name].hold == "anchored" else "fire at will"]
    elif sea_room(view.scenario, name, path, knots) < 1:  # left to herself, she keeps clear
        orders.append("hold speed")
    else:
        orders += [f"course {three_figures(whole(position.heading + turn) % 360)}", f"speed {knots:g}"]
    return (f"{spoken(name)}: " if len(ships) > 1 else "") + ", ".join(orders)
