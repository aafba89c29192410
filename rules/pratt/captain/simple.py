"""The easy captain, who fires the plot's ladder and zigzags, and the random one, who is the yardstick."""

from math import dist
from random import Random

from rules.pratt.captain.tubes import danger, fronts, launch
from rules.pratt.mechanics.laying import lookouts_range
from rules.pratt.mechanics.movement import along_arc, arc
from rules.pratt.mechanics.shore import land_between
from rules.pratt.mechanics.view import PrattView
from rules.pratt.model.orders import SHORTEST_ESTIMATE, Fire, Helm, PrattOrder, Speed, Torpedoes
from rules.pratt.model.tables import SETTINGS
from rules.pratt.orders.ladders import ladder, likely_targets
from rules.sea.compass import swing
from rules.sea.geometry import bearing_to, whole

_ZIGZAG = 20


def easy_orders(view: PrattView, name: str, chance: Random) -> list[PrattOrder]:
    side, target = view.scenario.side_of[name], likely_targets(view, name)[0]
    yards = lookouts_range(view.bow(name), view.reports.of[target].position)
    orders: list[PrattOrder] = []
    for gun in view.batteries(name):
        if yards <= gun.reach:
            estimates, step = ladder(view, name, target, gun.name)
            orders.append(
                Fire(ship=name, side=side, battery=gun.name, target=target, estimates=estimates, step=step)
            )
    if view.torpedoes(name) and (spread := launch(view, name, view.reports.of[target].position, 8000, 4)):
        orders.append(spread)
    speed = view.speeds(name)[1]
    turn = _easy_turn(view, name, target, speed * view.scenario.tables.move.yards_a_knot, chance)
    return [*orders, Helm(ship=name, side=side, turn=turn or None), Speed(ship=name, side=side, knots="full")]


def _easy_turn(view: PrattView, name: str, target: str, yards: float, chance: Random) -> int:
    """Close to half gun range and then steer abreast, unless torpedoes or the edge of the sea forbid."""
    position, warship, sea = view.own[name].position, view.scenario.warships[name], view.scenario.sea
    there = view.reports.of[target].position.at
    wanted = 50 if dist(position.at, there) > warship.reach / 2 else 90
    if land_between(view.scenario, position.at, there):
        there, wanted = view.scenario.water_for(name).lead(position.at, there), 0
    off_bow = swing(position.heading, bearing_to(position.at, there))
    if not warship.reach and not view.torpedoes(name) and not view.own[name].running:
        wanted = 140
    turn = off_bow - (wanted if off_bow > 0 else -wanted) + chance.uniform(-_ZIGZAG, _ZIGZAG)
    threats = fronts(view, view.spreads, name)

    def risk(turn: int) -> tuple[float, float]:
        ahead = along_arc(along_arc(position.pose, turn, yards), 0, 0.7 * yards)
        hits = danger(arc(position.pose, turn, yards, 4), yards, warship.target, threats)
        return max(0, -sea.room(ahead[:2])) if sea else 0, round(hits, 1)

    return min((whole(min(warship.turn, max(-warship.turn, turn))), -warship.turn, warship.turn), key=risk)


def random_orders(view: PrattView, name: str, chance: Random) -> list[PrattOrder]:
    side, salvo = view.scenario.side_of[name], view.scenario.tables.salvo
    limit, (least, most) = view.scenario.warships[name].turn, view.speeds(name)
    orders: list[PrattOrder] = [
        Helm(ship=name, side=side, turn=chance.randint(-limit, limit) or None),
        Speed(ship=name, side=side, knots=min(most, max(least, whole(chance.uniform(least, most))))),
    ]
    for gun in view.batteries(name):
        salvoes = chance.randint(0, salvo.a_turn)  # with none, she fires at the lookout's range
        orders.append(
            Fire(
                ship=name,
                side=side,
                battery=gun.name,
                target=chance.choice(view.reports.names),
                estimates=tuple(chance.randint(SHORTEST_ESTIMATE, gun.reach) for _ in range(salvoes)),
                step=chance.randint(salvo.least_step, salvo.most_step),
            )
        )
    if view.torpedoes(name) and chance.random() < 0.2:
        number, setting = chance.randint(1, view.torpedoes(name)), chance.choice(SETTINGS)
        orders.append(
            Torpedoes(ship=name, side=side, number=number, bearing=chance.randrange(360), setting=setting)
        )
    return orders
