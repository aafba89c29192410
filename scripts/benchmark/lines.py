"""The battle that is measured: two lines in range of each other, and an order for every ship."""

from collections.abc import Callable, Iterable
from itertools import product
from typing import Any, NamedTuple

from rules.core.scenario import Scenario
from rules.degre.model.grid import square_name
from rules.play.battle import Battle
from rules.scenario.documents import scenario_from

from .sampling import require

SIDES = ("Red", "Blue")
SETTLED = 5  # from this turn the orders repeat: no torpedo is launched, and de Gre's lines lie to
_NAMES = [
    first + last
    for first, last in product(
        ("Al", "Bel", "Cor", "Dun", "El", "Fal", "Gar", "Hal", "Is", "Jas", "Kel", "Lor", "Mar", "Nor", "Or"),
        ("bury", "combe", "dale", "field", "ford", "gate", "ham", "haven", "mere", "mouth", "ness", "port",
         "stone", "wick", "worth"),
    )
]  # fmt: skip

Fields = dict[str, Any]


class Drill(NamedTuple):
    """How one game's lines are drawn up and fought. Helm orders alternate, so that the lines hold."""

    scenario: Fields
    ship: Callable[[int, int], Fields]  # from her side, and her place in its line
    orders: Callable[[str, int, int], str]  # from her opposite number, her place, and the turn
    lasting_ship: Fields  # what lets the fight go on for hundreds of turns
    lasting_tables: Fields
    sight: int  # in fog, a range at which each ship identifies her opposite number


def _frigate(side: int, place: int) -> Fields:
    figures = {"nation": "GB", "tons": 700, "crew": 220, "long_lb": 170, "carronade_lb": 140}
    return figures | {"at": [90 * side, 110 * place], "heading": "S"}


def _cruiser(side: int, place: int) -> Fields:
    guns = {"main_calibre": 8, "main_guns": 8, "turrets": "2F 2F 2A 2A", "secondary_calibre": 4}
    rest = {"secondary_guns": 4, "tubes": 6, "belt": 3, "turret": 1, "deck": 1.5, "knots": 32, "tons": 9000}
    return guns | rest | {"at": [9000 * side, 1500 * place], "heading": 0, "speed": 24}


def _cruisers_orders(enemy: str, place: int, turn: int) -> str:
    fire = f"fire at {enemy} 8800 8950 9200 step 100, secondary at {enemy} 9000"
    torpedoes = f", torpedoes 2 at {enemy} slow" if (turn + place) % 4 == 1 and turn < SETTLED else ""
    return f"{fire}{torpedoes}, course {(10, 350)[turn % 2]:03}, speed {(26, 24)[turn % 2]}"


DRILLS = {
    "yardarm": Drill(
        {"wind": {"from": "N"}},
        _frigate,
        lambda enemy, _, turn: f"{('port', 'starboard')[turn % 2]} 1, fire at {enemy}",
        {"crew": 1000, "long_lb": 3, "carronade_lb": 3},
        {"crippled": {"speed": 100}},  # or a critical hit may drop her out of the line
        300,
    ),
    "degre": Drill(
        {"wind": {"from": "W"}},
        lambda side, place: {
            "class": "ship of the line",
            "at": square_name((4 + 2 * side, 2 + place)),
            "heading": "S",
        },
        lambda enemy, _, turn: f"steady, ahead {int(turn < SETTLED)}, fire at {enemy}",
        {"hull": 999},
        {},
        5,
    ),
    "pratt": Drill(
        {"scatter": 0, "tables": {"start": {"degrees": 0, "knots": 0}, "eye": {"opening": 0}}},
        _cruiser,
        _cruisers_orders,
        {},
        {"shell": {"points_a_pound": 0.1, "weight": 0.1}, "magazines": {"explodes_on": 0}},
        18000,
    ),
}


def _name(number: int) -> str:
    return _NAMES[number * 16 % len(_NAMES)] + ("side" if number >= len(_NAMES) else "")


def two_lines(game: str, ships: int, *, lasting: bool = False, fog: bool = False) -> Scenario:
    drill = DRILLS[game]
    sides = [
        {
            "name": name,
            "ships": [
                {"name": _name(2 * place + side)}
                | drill.ship(side, place)
                | (drill.lasting_ship if lasting else {})
                for place in range(ships // 2)
            ],
        }
        for side, name in enumerate(SIDES)
    ]
    document: Fields = {
        "rules": game,
        "title": "Line against line",
        "turn_limit": 1000,
        "sides": sides,
    } | drill.scenario
    if lasting:
        document["tables"] = document.get("tables", {}) | drill.lasting_tables
    if fog:
        document["visibility"] = {"kind": "fog", "range": drill.sight}
    if game == "degre":
        document["sea"] = {"size": [12, ships // 2 + 9]}
    return scenario_from(document)


def duels(game: str, numbers: Iterable[int]) -> dict[int, Scenario]:
    """No two are the same, so that nothing loaded for one serves another."""
    duel = two_lines(game, 2)
    return {number: duel.model_copy(update={"title": f"Duel {number}"}) for number in numbers}


def order_text(scenario: Scenario, side: str, turn: int) -> str:
    """What that side's player types: a line for each ship."""
    pairs = zip(scenario.ships_of(side), scenario.ships_of(SIDES[side == SIDES[0]]), strict=True)
    orders = DRILLS[scenario.rules].orders
    return "\n".join(f"{ship}: {orders(enemy, place, turn)}" for place, (ship, enemy) in enumerate(pairs))


def require_a_fight(after: Battle) -> None:
    events = after.state.model_dump()["events"]
    fired = {event["ship"] for event in events if event["kind"] in ("broadside", "shoot")}
    ships = len(after.scenario.side_of)
    require(len(fired) == ships, f"only {len(fired)} of {ships} ships fired in {after.scenario.rules}")
    require(any(ship.loss for ship in after.standings()), f"no ship was hit in {after.scenario.rules}")
