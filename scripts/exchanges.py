"""Measures how often players who run on must come back (C16), and what that or a missed turn (C18) costs them."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from math import dist
from statistics import mean, median, stdev
from typing import Annotated, NamedTuple

import typer

from rules.base.errors import OrderError
from rules.core.knowledge import named_in
from rules.core.par import margins
from rules.core.ruleset import PLACING
from rules.core.scenario import Scenario
from rules.core.victory import Outcome, shares_lost
from rules.dice.rolls import SeededDice
from rules.orders.names import spoken
from rules.orders.order import Order
from rules.play.absence import out_of_harm
from rules.play.battle import OPENING, Battle, refight
from rules.play.running import alarm, lasts
from rules.reader.running_on import MOST_MOVES
from rules.scenario.catalogue import built_in
from rules.sea.geometry import Point

_NEAR = 1.5  # gunshots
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


def _is_near(battle: Battle, side: str) -> bool:
    pursuit = battle.ruleset.pursuit(battle.view(side))
    return any(off <= _NEAR for ship in battle.fighting(side) for off in pursuit.gunshots(ship).values())


def fight(scenario: Scenario, seed: str, runners: Collection[str], *, wary: bool = False) -> Fought:
    """Fight `hard` against `hard`. These sides run on, or if `wary` only until an enemy is near."""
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
                alarm(start, before, battle, side)
                or _lapses(battle, side, standing.get(side, []))
                or (wary and _is_near(battle, side))
                for side in runners
            ):
                break
    return Fought(exchanges, battle.state.outcome)


def median_exchanges(scenario: Scenario, games: int, *, wary: bool = False) -> float:
    sides = scenario.side_names
    return median(
        fight(scenario, f"exchanges/{number}", sides, wary=wary).exchanges for number in range(games)
    )


def _mean(values: Sequence[float]) -> str:
    return f"{mean(values):+.1f} ± {stdev(values) / len(values) ** 0.5:.1f}"


def cost_of_running_on(scenario: Scenario, games: int, *, wary: bool) -> str:
    """Give a runner's margin against a captain who orders every move. Each seed is fought from both sides."""
    sides, made = scenario.side_names, []
    for seed in (f"cost/{number}" for number in range(games)):
        made.append(mean(margins(fight(scenario, seed, [side], wary=wary).outcome)[side] for side in sides))
    return _mean(made)


def _hard(battle: Battle, seed: str, but: str = "") -> list[Order]:
    fleets = ((side, battle.fighting(side)) for side in battle.scenario.side_names if side != but)
    return [o for side, ships in fleets if ships for o in battle.computer_orders(side, ships, "hard", seed)]


def _two_moves(battle: Battle, side: str, orders: list[Order], seed: str) -> tuple[float, float]:
    """Give a side's losses and its margin, in points, over one move on these orders and the next on `hard`'s."""
    after = battle.resolve(
        [*orders, *_hard(battle, seed, but=side)], SeededDice(seed, turn=battle.state.turn)
    )
    if after.state.outcome is None:
        after = after.resolve(_hard(after, seed), SeededDice(seed, turn=after.state.turn))
    was, now = shares_lost(battle.standings()), shares_lost(after.standings())
    lost = {flag: 100 * (now[flag] - was[flag]) for flag in now}
    return lost[side], sum(lost.values()) - 2 * lost[side]


def cost_of_absence(scenario: Scenario, games: int) -> Iterator[str]:
    """Miss each turn of some battles in turn, and set what follows beside what `hard` would have made of it."""
    found: dict[str, list[tuple[float, float]]] = {"hard": [], "easy": [], "holding on": [], "minded": []}
    for number in range(games):
        seed, side = f"absence/{number}", scenario.side_names[number % 2]
        for battle in refight(scenario, seed):
            if battle.state.outcome is None and battle.state.turn != PLACING:
                ships = battle.fighting(side)
                choices: tuple[list[Order], ...] = (
                    battle.computer_orders(side, ships, "hard", seed),
                    battle.computer_orders(side, ships, "easy", seed),
                    [],
                    out_of_harm(battle, side, ships, seed),
                )
                for results, orders in zip(found.values(), choices, strict=True):
                    results.append(_two_moves(battle, side, orders, seed))
    for name, results in found.items():
        behind = [margin - best for (_, margin), (_, best) in zip(results, found["hard"], strict=True)]
        yield f"{name}: loses {mean(lost for lost, _ in results):.1f}, margin {_mean(behind)} on hard's"


def main(
    names: Annotated[list[str], typer.Argument(help="Built-in scenarios.")],
    games: Annotated[int, typer.Option(min=2, help="How many seeds for each figure.")] = 15,
) -> None:
    """Print each scenario's exchanges, what running on costs, and what a missed turn does."""
    for name in names:
        scenario = built_in(name)
        print(name)
        for when, wary in (("always", False), ("until near", True)):
            exchanges = median_exchanges(scenario, games, wary=wary)
            margin = cost_of_running_on(scenario, games, wary=wary)
            print(f"  running on {when}: {exchanges:g} exchanges, margin {margin}")
        for line in cost_of_absence(scenario, games):
            print(f"  one turn, {line}", flush=True)


if __name__ == "__main__":
    typer.run(main)
