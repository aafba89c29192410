"""A turn by the computer's captains beside a long coast, and the same turn on open water."""

import json
from collections.abc import Iterator
from functools import partial
from math import sin
from typing import Any

from bot.umpire.model.game import stored_battle
from rules.core.scenario import Scenario
from rules.degre.model.grid import square_name
from rules.dice.rolls import SeededDice
from rules.play.battle import OPENING, Battle
from rules.scenario.documents import scenario_from
from rules.sea.geometry import advance

from .lines import DRILLS, SIDES, two_lines
from .sampling import cpu_time, forget, medians
from .table import Row, compared, title

_POINTS, _SHIPS, _SEED = 2000, 22, "bench"
# Yards between the lines, between the ships of a line, and from the lines to the shore.
_SPACING = {"yardarm": (90, 110, 200), "pratt": (9000, 1500, 6000)}


def _land(game: str) -> dict[str, Any]:
    """Put a rough island on each side of the two lines, and a shoal at each end of them."""
    if game == "degre":  # whose coast is so many squares
        rows = (f"{square_name((10 + row * 7 % 3, row))}:{square_name((59, row))}" for row in range(41))
        return {"land": [{"squares": list(rows)}], "shoals": [{"depth": 9, "squares": ["D17:F18", "A5:B9"]}]}
    apart, interval, offing = _SPACING[game]
    length = interval * (_SHIPS // 2 - 1)

    def rough(east: float, north: float, radius: float, points: int) -> list[tuple[float, float]]:
        radii = (radius * (1 + 0.06 * sin(n / 11) + 0.02 * sin(n / 2)) for n in range(points))
        return [advance((east, north), 360 * n / points, one) for n, one in enumerate(radii)]

    out = offing + length / 2
    return {
        "land": [
            {"outline": rough(x, length / 2, length / 2, _POINTS * 2 // 5)} for x in (-out, apart + out)
        ],
        "shoals": [
            {"depth": 9, "outline": rough(apart / 2, y, offing / 2, _POINTS // 10)}
            for y in (-2 * offing, length + 2 * offing)
        ],
    }


def _stored(game: str, *, coast: bool) -> tuple[str, str]:
    document = two_lines(game, _SHIPS).document() | ({"sea": {"size": [60, 41]}} if game == "degre" else {})
    scenario: Scenario = scenario_from(document | (_land(game) if coast else {}))
    battle = _commanded(Battle.start(scenario, SeededDice(_SEED, turn=OPENING)))
    return json.dumps(scenario.document()), battle.state.model_dump_json()


def _commanded(battle: Battle) -> Battle:
    orders = [o for side in SIDES for o in battle.computer_orders(side, battle.fighting(side), "hard", _SEED)]
    return battle.resolve(orders, SeededDice(_SEED, turn=battle.state.turn))


def _second_turn(stored: tuple[str, str]) -> float:
    forget()  # so the coast is indexed afresh, within the time
    return cpu_time(partial(_commanded, stored_battle(*stored)))


def rows() -> Iterator[Row]:
    for game in DRILLS:
        samples = (partial(_second_turn, _stored(game, coast=coast)) for coast in (True, False))
        inshore, open_water = medians(5, *samples)
        work = f"{title(game)}, {_SHIPS} ships and a coast of {_POINTS:,} points: a turn by `hard` captains"
        yield compared(work, inshore, open_water, "open water", 2)
