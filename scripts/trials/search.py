"""How well the computer finds an enemy at night and in fog: `python -m scripts.trials.search`."""

from collections.abc import Sequence
from random import Random
from typing import Annotated, Any, NamedTuple

import typer

from rules.core.par import better_side
from rules.core.ruleset import Level
from rules.core.scenario import Scenario
from rules.core.scene import column_name
from rules.dice.rolls import SeededDice
from rules.orders.order import Order
from rules.play.battle import OPENING, Battle, refight
from rules.scenario.catalogue import built_in
from rules.scenario.documents import scenario_from
from rules.sea.geometry import Point, advance, bearing_to


class Ground(NamedTuple):
    """Where one game's trials are held. The sea is eight ranges of sight across."""

    even: str  # a built-in scenario
    reach: int
    turns: int  # enough to cross the sea about three times
    stop: str


GROUNDS = {
    "yardarm": Ground("twin-frigates", 250, 70, "easy sail"),
    "degre": Ground("squadrons", 3, 25, "ahead 0"),
    "pratt": Ground("cruiser-duel", 4000, 32, "stop"),
}


def hunt(game: str, seed: str) -> Scenario:
    """Put one ship near the west edge of a foggy sea, and another anywhere in it that is well out of her sight."""
    (name, reach, turns, _), chance = GROUNDS[game], Random(seed)
    document, width = built_in(name).document(), 8 * reach

    def at(east: float, north: float) -> Any:
        if game == "degre":
            return f"{column_name(int((east + 0.5) * width))}{1 + int((0.5 - north) * width)}"
        return [round(east * width), round(north * width)]

    places = at(-0.45, chance.uniform(-0.3, 0.3)), at(chance.uniform(-0.2, 0.42), chance.uniform(-0.42, 0.42))
    sides = [
        {
            "name": side,
            "ships": [document["sides"][0]["ships"][0] | {"name": side, "at": place, "heading": 90}],
        }
        for side, place in zip(("Hunter", "Quarry"), places, strict=True)
    ]
    setting = {"rules": game, "title": "The hunt", "turn_limit": turns, "sea": {"size": [width, width]}}
    wind = {} if game == "pratt" else {"wind": {"from": chance.choice(("N", "S", "W", "NW", "SW"))}}
    return scenario_from(setting | wind | {"sides": sides, "visibility": {"kind": "fog", "range": reach}})


def _middle(battle: Battle) -> Point:
    sea = battle.view().waters.edge
    assert sea
    west, south, east, north = sea
    return (west + east) / 2, (south + north) / 2


def _go(battle: Battle, side: str, place: Point) -> list[Order]:
    return battle.orders_from(side, f"go to {battle.view(side).spelled(place)}")


def _refuge(battle: Battle) -> Point:
    """The corner of the sea that is farthest from the hunter, whose place the quarry is unfairly told."""
    middle, hunter = _middle(battle), battle.view("Hunter").charted("Hunter")
    corner = 45 + 90 * (bearing_to(hunter, battle.view("Quarry").charted("Quarry")) // 90)
    return advance(middle, corner, 4 * GROUNDS[battle.scenario.rules].reach)


def finds(scenario: Scenario, seed: str, *, runs: bool, searches: bool) -> bool:
    """Tell whether the hunter sights a ship that is held still, or one that runs from her from the start."""
    battle = Battle.start(scenario, SeededDice(seed, turn=OPENING))
    still = next(ship for ship in battle.state.ships if ship.name == "Quarry")
    while not (battle.view("Hunter").sighted or battle.state.outcome):
        if searches:
            orders = battle.computer_orders("Hunter", ["Hunter"], "hard", seed)
        else:
            orders = _go(battle, "Hunter", _middle(battle))
        if runs:
            orders += _go(battle, "Quarry", _refuge(battle))
        else:
            orders += battle.orders_from("Quarry", GROUNDS[scenario.rules].stop)
        battle = battle.resolve(orders, SeededDice(seed, turn=battle.state.turn))
        if not runs:  # a sailing ship cannot be ordered to lie quite still, so she is put back
            ships = tuple(still if ship.name == "Quarry" else ship for ship in battle.state.ships)
            battle = Battle(scenario, battle.state.model_copy(update={"ships": ships}))
    return bool(battle.view("Hunter").sighted)


def skill(game: str, seeds: Sequence[str]) -> tuple[int, int, int]:
    """Count the wins, draws and losses of `hard` against `easy`, from each side in turn, by night and in fog."""
    results = []
    for number, seed in enumerate(seeds):
        scenario = built_in(GROUNDS[game].even).with_visibility(("night", "fog")[number // 2 % 2])
        hard = scenario.side_names[number % 2]
        levels: dict[str, Level] = {side: "hard" if side == hard else "easy" for side in scenario.side_names}
        *_, end = refight(scenario, seed, levels)
        assert end.state.outcome
        winner = better_side(scenario, end.state.outcome)
        results.append(winner and winner == hard)
    return results.count(True), results.count(None), results.count(False)


def main(
    games: Annotated[int, typer.Option(min=1, help="How many of each trial.")] = 40,
    seed: Annotated[str, typer.Option(help="The same seed gives the same result.")] = "search",
    rules: Annotated[list[str] | None, typer.Option(help="Only this game.")] = None,
) -> None:
    """Print how often `hard` finds a ship, beside a captain who steers for the middle, and how it does on `easy`."""
    seeds = [f"{seed}/{number}" for number in range(games)]
    for game in rules or GROUNDS:
        hunts = [(hunt(game, one), one) for one in seeds]
        for runs in (False, True):
            hard, middle = (
                sum(finds(*one, runs=runs, searches=way) for one in hunts) for way in (True, False)
            )
            quarry = "runs" if runs else "lies still"
            print(f"{game}: a ship that {quarry} is found {hard} times in {games}; from the middle, {middle}")
        print(
            "{}: hard against easy wins {}, draws {} and loses {}".format(game, *skill(game, seeds)),
            flush=True,
        )


if __name__ == "__main__":
    typer.run(main)
