"""Measures running on (C16): how often its players must come back, and what it costs one of them."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from math import dist
from statistics import median
from typing import NamedTuple

from rules.base.errors import OrderError
from rules.core.knowledge import named_in
from rules.core.ruleset import PLACING
from rules.core.scenario import Scenario
from rules.core.victory import Outcome
from rules.dice.rolls import SeededDice
from rules.orders.names import spoken
from rules.orders.order import Order
from rules.play.battle import OPENING, Battle
from rules.play.running import alarm, lasts
from rules.reader.running_on import MOST_MOVES
from rules.sea.geometry import Point

_INTENTS = ("", "close with {enemy}", "rake {enemy}", "keep {range} from {enemy}")


class Fought(NamedTuple):
    exchanges: int
    outcome: Outcome


def _ends(battle: Battle, side: str, orders: Sequence[Order]) -> dict[str, Point]:
    """Read from a side's plot where these orders take each of its ships."""
    view = battle.view(side)
    tracks = [one.points for one in battle.ruleset.preview(view, orders).tracks if one.style == "planned"]
    starts = {ship: view.charted(ship) for ship in view.own}
    return {ship: next((t[-1] for t in tracks if dist(t[0], at) < 0.5), at) for ship, at in starts.items()}


def _intent(battle: Battle, side: str, words: str) -> list[Order]:
    view, orders = battle.view(side), []
    for ship in view.own:
        for enemy in view.enemies.nearest(view.place(ship)):
            gap = max(1, round(view.enemies.measure(view.place(ship), view.place(enemy))))
            with suppress(OrderError):
                orders += battle.orders_from(side, words.format(enemy=spoken(enemy), range=gap), [ship])
    return orders


def _left_standing(battle: Battle, side: str, given: Sequence[Order]) -> list[Order]:
    """Give each ship the order of intent, or none, that comes nearest to the move that her captain chose."""
    own = [order for order in given if lasts(order) and (order.kind == "helm" or named_in(order))]
    wanted, choices = _ends(battle, side, given), [_intent(battle, side, words) for words in _INTENTS]
    plots = [(orders, _ends(battle, side, orders)) for orders in choices]
    for ship in sorted(wanted.keys() - {order.ship for order in own}):
        best, _ = min(plots, key=lambda plot: round(dist(plot[1][ship], wanted[ship]), 3))
        own += [order for order in best if order.ship == ship]
    return own


def _lapses(battle: Battle, side: str, orders: Sequence[Order]) -> bool:
    try:
        battle.check(side, battle.fighting(side), orders)
    except OrderError:
        return True
    return False


def fight(scenario: Scenario, seed: str, runners: Collection[str]) -> Fought:
    """Fight `hard` against `hard`. These sides always run on, and the others give orders for every move."""
    battle, exchanges = Battle.start(scenario, SeededDice(seed, turn=OPENING)), 0
    while battle.state.outcome is None:
        start, exchanges = battle, exchanges + 1
        standing: dict[str, list[Order]] = {}
        for _ in range(MOST_MOVES):
            before, orders = battle, [order for left in standing.values() for order in left]
            for side in scenario.side_names:
                if side not in standing and (ships := battle.fighting(side)):
                    orders += (given := battle.computer_orders(side, ships, "hard", seed))
                    if side in runners and battle.state.turn != PLACING:
                        standing[side] = _left_standing(battle, side, given)
            battle = battle.resolve(orders, SeededDice(seed, turn=battle.state.turn))
            if battle.state.outcome or any(
                alarm(start, before, battle, side) or _lapses(battle, side, standing.get(side, []))
                for side in runners
            ):
                break
    return Fought(exchanges, battle.state.outcome)


def median_exchanges(scenario: Scenario, games: int) -> float:
    sides = scenario.side_names
    return median(fight(scenario, f"exchanges/{number}", sides).exchanges for number in range(games))
