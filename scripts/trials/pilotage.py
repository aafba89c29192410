"""How often a captain grounds, or fails to reach the enemy, on coasts that are drawn at random.

Run it as `python -m scripts.trials.pilotage`. The enemy lies at anchor, with land between him and the captain.
"""

from collections.abc import Callable
from itertools import count, product
from math import dist, pi, sin
from random import Random
from typing import Annotated, Any

import typer

from rules.base.errors import ScenarioError
from rules.core.ruleset import Level
from rules.core.scenario import Scenario
from rules.degre.model.grid import square_name
from rules.dice.rolls import SeededDice
from rules.orders.order import Order
from rules.play.battle import OPENING, Battle
from rules.registry import GAMES
from rules.scenario.catalogue import FIRST_GAMES, built_in
from rules.scenario.documents import scenario_from
from rules.scenario.doubts import doubts_about
from rules.sea.coast import Coast, Ground
from rules.sea.compass import point_name
from rules.sea.geometry import Point, advance, bearing_to
from rules.sea.outlines import ring_of

_TURNS = 60
_HALF_SEA = {"yardarm": 1000, "pratt": 30_000, "degre": 12}
_STARTS = (-0.5, 0), (0.55, 0)  # on a sea that runs from -1 to 1
_Shapes = list[tuple[list[Point], int | None]]  # each outline, and its depth


def ragged(chance: Random, centre: Point, radius: float, points: int = 60) -> list[Point]:
    """Draw an island with capes, coves and a rough shore."""
    waves = [
        (lobes, chance.uniform(0, 0.4 / lobes), chance.uniform(0, 2 * pi)) for lobes in (2, 3, 5, 8, 21, 55)
    ]
    turns = (point / points for point in range(points))
    return [
        advance(
            centre,
            360 * turn,
            radius * (1 + sum(size * sin(2 * pi * n * turn + at) for n, size, at in waves)),
        )
        for turn in turns
    ]


def _island(chance: Random) -> _Shapes:
    return [(ragged(chance, (0, chance.uniform(-0.1, 0.1)), chance.uniform(0.2, 0.32)), None)]


def _bay(chance: Random) -> _Shapes:
    """Put her in a bay whose mouth faces away from the enemy."""
    mouth, half, inner = chance.uniform(170, 370), chance.randint(35, 60), chance.uniform(0.24, 0.3)
    bearings = [mouth + off for off in range(half, 361 - half, 10)]
    shores = (
        [advance(_STARTS[0], bearing, radius + chance.uniform(0, 0.02)) for bearing in bearings[::way]]
        for radius, way in ((inner, 1), (inner + 0.07, -1))
    )
    return [([point for shore in shores for point in shore], None)]


def _strait(chance: Random) -> _Shapes:
    middle, half = chance.choice((-1, 1)) * chance.uniform(0.3, 0.6), chance.uniform(0.1, 0.16)
    return [
        ([(-0.2, way * 1.1), (-0.1, middle + way * half), (0.1, middle + way * half), (0.2, way * 1.1)], None)
        for way in (1, -1)
    ]


def _skerries(chance: Random) -> _Shapes:
    centres = [(0.0, 0.0), *((chance.uniform(-0.3, 0.3), chance.uniform(-0.8, 0.8)) for _ in range(6))]
    return [
        (ragged(chance, at, chance.uniform(0.07, 0.13), 24), 4 if n % 2 else None)
        for n, at in enumerate(centres)
    ]


COASTS: dict[str, Callable[[Random], _Shapes]] = {
    "island": _island,
    "bay": _bay,
    "strait": _strait,
    "skerries": _skerries,
}


def _document(game: str, shapes: _Shapes, chance: Random) -> dict[str, Any]:
    half, twist = _HALF_SEA[game], chance.randrange(4) * 90

    def placed(point: Point) -> Point:
        x, y = advance((0, 0), bearing_to((0, 0), point) + twist, dist((0, 0), point) * half)
        return round(x, 2), round(y, 2)

    def drawn(outline: list[Point]) -> dict[str, Any]:
        corners = [placed(point) for point in outline]
        if game != "degre":
            return {"outline": corners}
        coast, grid = (
            Coast([Ground("", None, (ring_of(corners),))]),
            product(range(2 * half + 1), range(2 * half + 1)),
        )
        return {
            "squares": [square_name(one) for one in grid if coast.ground_at((one[0] - half, half - one[1]))]
        }

    duel, sides = built_in("cruiser-duel" if game == "pratt" else FIRST_GAMES[game]), list[dict[str, Any]]()
    for side, (x, y) in zip(duel.sides, map(placed, _STARTS), strict=True):
        at = square_name((round(half + x), round(half - y))) if game == "degre" else (x, y)
        ship = side.ships[0].model_dump(exclude_none=True) | {"at": at, "heading": chance.randrange(8) * 45}
        sides.append({"name": side.name, "ships": [ship | {"anchored": bool(sides)}]})
    document = {"rules": game, "title": "Pilotage", "turn_limit": _TURNS, "sides": sides}
    document |= (
        {"scatter": 0} if game == "pratt" else {"wind": {"from": point_name(chance.randrange(8) * 45)}}
    )
    return document | {
        "sea": {"size": [2 * half + (game == "degre")] * 2},
        "land": [drawn(outline) for outline, depth in shapes if depth is None],
        "shoals": [drawn(outline) | {"depth": depth} for outline, depth in shapes if depth],
    }


def coast_for(game: str, seed: str, number: int) -> Scenario:
    """Draw the kinds of coast in turn, and again if `check` would refuse or query one."""
    for attempt in count():
        chance = Random(f"{seed}/{number}/{attempt}")
        try:
            scenario = scenario_from(
                _document(game, [*COASTS.values()][number % len(COASTS)](chance), chance)
            )
        except ScenarioError:
            if attempt > 20:
                raise
        else:
            if not doubts_about(scenario):
                break
    return scenario


def _orders(battle: Battle, level: Level | None, seed: str) -> list[Order]:
    """Give the captain's orders. With no level, he steers straight for the enemy as if there were no land."""
    side, (ship, enemy) = battle.scenario.side_names[0], battle.scenario.side_of
    if level:
        return battle.computer_orders(side, [ship], level, seed)
    blind = Battle(battle.scenario.taken_from(battle.scenario, land=None, shoals=None), battle.state)
    return blind.steered(blind.orders_from(side, f"close with {enemy}"))


def voyage(scenario: Scenario, level: Level | None, seed: str) -> tuple[bool, bool]:
    """Tell whether she grounds in the battle, and whether she never comes within gunshot over open water."""
    battle, (ship, enemy) = Battle.start(scenario, SeededDice(seed, turn=OPENING)), scenario.side_of
    grounded = reached = False
    while battle.state.outcome is None:
        battle = battle.resolve(_orders(battle, level, seed), SeededDice(seed, turn=battle.state.turn))
        ours, theirs = map(battle.view, scenario.side_names)
        grounded |= ours.known[ship].is_aground
        if ship in ours.own and enemy in theirs.own:
            here, there = ours.charted(ship), theirs.charted(enemy)
            near = ours.enemies.measure(here, there) <= battle.ruleset.pursuit(ours).gunshot(ship)
            reached |= near and not scenario.coast.land.blocks(here, there)
        reached |= any(one.loss for one in battle.standings() if one.name == enemy)
    return grounded, not reached


def main(
    rules: Annotated[list[str] | None, typer.Argument(help="Only these games.")] = None,
    games: Annotated[int, typer.Option(min=1, help="How many coasts for each game.")] = 100,
    seed: Annotated[str, typer.Option(help="The same seed gives the same result.")] = "pilotage",
) -> None:
    """Sail each coast under `hard`, and under a captain who steers straight. Exits with 1 if a target is missed."""
    missed = False
    print(f"{'':20}grounded  never reached  (of {games})")
    for game in rules or GAMES:
        coasts = [coast_for(game, seed, number) for number in range(games)]
        levels: tuple[Level | None, ...] = ("hard", None)
        for level in levels:
            results = [voyage(coast, level, f"{seed}/{number}") for number, coast in enumerate(coasts)]
            grounded, lost = (sum(column) for column in zip(*results, strict=True))
            missed |= bool(level) and 20 * max(grounded, lost) >= games
            print(f"{game:8}{level or 'straight':12}{grounded:8}{lost:15}", flush=True)
    raise typer.Exit(int(missed))


if __name__ == "__main__":
    typer.run(main)
