"""The computer captains. They work from the side's view alone, and give their orders in words."""

from collections.abc import Sequence
from random import Random

from rules.core.ruleset import Level
from rules.orders.names import spoken
from rules.pratt.captain.eye import as_judged, laid_by_eye
from rules.pratt.captain.optional import flights, lights
from rules.pratt.captain.seamanship import seamanlike
from rules.pratt.captain.simple import easy_orders, random_orders
from rules.pratt.captain.tactics import Staff
from rules.pratt.mechanics.view import PrattView
from rules.pratt.model.orders import SHORTEST_ESTIMATE, Fire, PrattOrder
from rules.pratt.orders.ladders import through_smoke

# With the lookout's plot: how often a battery's range is misjudged, and then by how many yards either way.
_SLIPS = {"easy": 0.38, "medium": 0.25}
_SLIP = 600, 1200
_IN_THE_DARK = 2  # times as far, at a contact, since the plot itself is twice as doubtful


def captain(view: PrattView, ships: Sequence[str], level: Level, chance: Random) -> str:
    names = sorted(name for name in ships if name in view.own)
    if not view.reports.names:
        return "\n".join(f"{spoken(name)}: weigh" for name in names if view.own[name].hold == "anchored")
    if view.scenario.withholds_ranges:
        view = as_judged(view, level, chance)
    if level in ("medium", "hard"):
        orders = Staff(view, chance).orders(names)
    else:
        choose = easy_orders if level == "easy" else random_orders
        orders = {name: choose(view, name, chance) for name in names}
    for flight in list(flights(view, orders)):
        orders[flight.ship].append(flight)
    if level in ("medium", "hard"):
        for light in list(lights(view, orders)):
            orders[light.ship].append(light)
    if level != "random":
        orders = {
            name: seamanlike(view, name, [_laid(view, o, level, chance) for o in given])
            for name, given in orders.items()
        }
    return "\n".join(
        f"{spoken(name)}: {', '.join(order.spelled for order in orders[name])}"
        for name in names
        if orders[name]
    )


def _laid(view: PrattView, order: PrattOrder, level: Level, chance: Random) -> PrattOrder:
    """Put his level's faults into an order to fire, and lay it on a bearing if smoke is in the way."""
    if view.scenario.withholds_ranges:
        order = laid_by_eye(view, order)
    elif isinstance(order, Fire) and level in _SLIPS and chance.random() < _SLIPS[level]:
        slip = chance.choice((-1, 1)) * chance.randrange(*_SLIP, 50)
        if order.target in view.unidentified:
            slip *= _IN_THE_DARK
        reach = view.scenario.warships[order.ship].batteries[order.battery].reach
        estimates = tuple(min(reach, max(SHORTEST_ESTIMATE, yards + slip)) for yards in order.estimates)
        order = order.model_copy(update={"estimates": estimates})
    return through_smoke(view, order) if isinstance(order, Fire) else order
