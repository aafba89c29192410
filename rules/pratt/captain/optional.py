"""What the computer makes of the options: when to launch an aircraft, and what smoke and magazines are worth."""

from collections.abc import Iterator, Mapping, Sequence
from math import dist

from rules.pratt.mechanics.aircraft import aircraft_left, spotting
from rules.pratt.mechanics.damage import blow
from rules.pratt.mechanics.magazines import DIE
from rules.pratt.mechanics.smoke import blocks, screen_along
from rules.pratt.mechanics.view import PrattView
from rules.pratt.model.orders import Aircraft, Fire, PrattOrder, Searchlight, StarShell
from rules.sea.collisions import Pose
from rules.sea.geometry import Point, advance, bearing_to

BLIND = 0.15  # what fire on a bearing through smoke is worth, against fire at a ship in sight
_SIDESTEP = 1200  # yards either way that an enemy may go, and must still find the screen in her way
_UNDER_THE_TURRETS = 25  # degrees from her keel, within which an arrow crosses her end turrets


def flights(view: PrattView, orders: Mapping[str, Sequence[PrattOrder]]) -> Iterator[Aircraft]:
    """Keep one aircraft over each ship that is under his main guns."""
    watched = spotting(view.scenario, view.flights, view.turn + 1)
    for name, given in orders.items():
        side = view.scenario.side_of[name]
        target = next((o.target for o in given if isinstance(o, Fire) and o.battery == "main"), None)
        if target and (side, target) not in watched and aircraft_left(view.scenario, view.known[name]):
            watched.add((side, target))
            yield Aircraft(ship=name, side=side, target=target)


def lights(view: PrattView, orders: Mapping[str, Sequence[PrattOrder]]) -> Iterator[Searchlight | StarShell]:
    """Light each contact that is under his main guns, once. A ship that fires has given herself away already."""
    table, lit = view.scenario.lights, set[str]()
    for name, given in orders.items() if table else ():
        side = view.scenario.side_of[name]
        target = next((o.target for o in given if isinstance(o, Fire) and o.battery == "main"), None)
        if not (table and target in view.unidentified) or target in lit:
            continue
        yards = dist(view.place(name), view.place(target))
        if yards <= table.searchlight:
            lit.add(target)
            yield Searchlight(ship=name, side=side, target=target)
        elif yards <= table.star_shell and view.guns(name, "secondary"):
            lit.add(target)
            yield StarShell(ship=name, side=side, target=target)


def behind_smoke(
    view: PrattView, name: str, path: Sequence[Pose], foe: str, at: Point
) -> tuple[float, float]:
    """Find the shares of her fire at an enemy, and of that enemy's at her, that a screen along this path leaves."""
    scenario, end = view.scenario, path[-1][:2]
    if scenario.smoke is None:
        return 1, 1
    screens, line = [screen_along(scenario.smoke, name, view.turn, path)], bearing_to(end, at)
    if not all(blocks(scenario, screens, end, advance(at, line + 90, way * _SIDESTEP)) for way in (-1, 1)):
        return 1, 1
    watched = spotting(scenario, view.flights, view.turn + 1)
    return (
        1 if (scenario.side_of[name], foe) in watched else BLIND,
        1 if (scenario.side_of[foe], name) in watched else BLIND,
    )


def magazine_risk(view: PrattView, name: str, foe: str, yards: float, off_bow: float) -> float:
    """Estimate the points that she will lose to an explosion, reckoning on one pierced turret if end-on."""
    scenario, warship = view.scenario, view.scenario.warships[name]
    if scenario.magazines is None or min(off_bow, 180 - off_bow) > _UNDER_THE_TURRETS or not warship.turrets:
        return 0
    guns = (gun for gun in view.batteries(foe) if yards <= gun.reach)
    if not any(blow(gun, warship, yards, "deck", scenario.tables).pierces_turret for gun in guns):
        return 0
    return warship.points * (1 - warship.loss(view.known[name].damage)) * scenario.magazines.explodes_on / DIE
