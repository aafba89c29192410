"""Yardarm's scripted players and bouts."""

import re
from collections.abc import Callable, Sequence
from itertools import product
from math import cos, radians
from random import Random

from rules.core.scenario import Scenario
from rules.core.victory import DRAW_MARGIN
from rules.orders.names import spoken
from rules.scenario.catalogue import built_in
from rules.sea.compass import POINT, POINTS
from rules.sea.geometry import advance, bearing_to, stable_round, whole
from rules.yardarm.captain.courses import courses
from rules.yardarm.mechanics.damage import company_of
from rules.yardarm.mechanics.movement import Handling, side_of_wind
from rules.yardarm.mechanics.view import YardarmView
from rules.yardarm.model.orders import NO_ORDERS, turn_spelled
from rules.yardarm.model.scenario import YardarmScenario

from .bouts import Bout, Player, computer, gauntlet, ladder

EVEN = (
    "enterprise-halcyon",
    "long-guns-and-carronades",
    "twin-frigates",
    "one-good-broadside",
    "boarders-away",
    "three-a-side",
    "four-a-side",
)


def each_ship(order: Callable[[Handling, Handling], str]) -> Player:
    """The player who gives every ship an order that depends only on her and the nearest enemy."""

    def play(view: YardarmView, ships: Sequence[str], _: Random) -> str:
        lines = []
        for ship in map(view.fighting.__getitem__, ships):
            own, enemy = (view.handling(one.name) for one in (ship, *view.enemies_of(ship, 1)))
            lines.append(f"{spoken(ship.name)}: {order(own, enemy) if own.answers_helm else 'fire at will'}")
        return "\n".join(lines)

    return play


def circling(hand: int, sail: str) -> Player:
    return each_ship(
        lambda own, _: f"{sail}, {turn_spelled(own.hard_over(hand)) if own.hard_over(hand) else 'tack'}"
    )


def camping(own: Handling, _: Handling) -> str:
    """She cannot anchor, so she comes to the wind under easy sail and tacks on the spot."""
    turn = own.hard_over(-side_of_wind(own.ship.heading, own.wind, 1))
    return f"easy sail, {'tack' if own.may_tack else turn_spelled(turn)}"


def keeping(yards: int) -> Player:
    return each_ship(lambda _, enemy: f"keep {yards} from {spoken(enemy.ship.name)}")


def abeam(own: Handling, enemy: Handling) -> str:
    mark = enemy.under(NO_ORDERS).end
    moves = [each for each in courses(own, step=1, sails=(False,)) if each.helm != "tack"]
    off = [abs(cos(radians(bearing_to(m.move.end, mark) - m.move.heading * POINT))) for m in moves]
    return moves[off.index(min(off, key=stable_round))].helm if moves else "steady"


def running_when_ahead(own: Handling, enemy: Handling) -> str:
    """She fights until she would win at the turn limit, and turns back only so as not to withdraw."""
    lost, her_loss = (company_of(each.rating).share_lost(each.ship.damage) for each in (own, enemy))
    if her_loss - lost <= DRAW_MARGIN:
        return f"close with {spoken(enemy.ship.name)}"
    return f"{'run from' if own.ship.turns_away < 2 else 'close with'} {spoken(enemy.ship.name)}"


PASSIVE: dict[str, Player] = {
    "no orders": lambda view, ships, chance: "",
    "circling to port": circling(-1, "full sail"),
    "circling under easy sail": circling(1, "easy sail"),
    "camping": each_ship(camping),
    "keeping 180": keeping(180),
    "running": each_ship(lambda _, enemy: f"run from {spoken(enemy.ship.name)}"),
}
ACTIVE = {f"keeping {yards}": keeping(yards) for yards in (30, 80, 130)} | {
    "keeping abeam": each_ship(abeam),
    "running when ahead": each_ship(running_when_ahead),
}


def always(order: str, instead_of: str) -> Player:
    """`hard`, with one of her choices made for her. `{enemy}` in the order is the nearest."""

    def play(view: YardarmView, ships: Sequence[str], chance: Random) -> str:
        (ship,) = ships
        enemy = spoken(view.enemies_of(view.fighting[ship], 1)[0].name)
        chosen = re.sub(f", ({instead_of})", "", computer("hard")(view, ships, chance))
        return f"{chosen}, {order.format(enemy=enemy)}"

    return play


def boarding(own: Handling, enemy: Handling) -> str:
    return f"board {spoken(enemy.ship.name)}"


def to_windward(wind: int, yards: int, askew: int) -> Scenario:
    """The twins on a beam reach, with Britain so many yards to windward, and points off the line of the wind."""
    twins = built_in("twin-frigates").with_options("weather, rigging").document()
    twins["wind"]["from"] = POINTS[wind]
    for number, entry in enumerate(twins["sides"]):
        at = advance((0, 0), (wind + askew) * POINT, yards if number == 0 else 0)
        entry["ships"][0] |= {"at": [whole(at[0]), whole(at[1])], "heading": POINTS[(wind + 8) % 32]}
    return YardarmScenario.model_validate(twins)


def bouts() -> list[Bout]:
    twins, hard = [built_in("twin-frigates")], computer("hard")
    starts = product((0, 12, 22), (150, 250, 400), (-3, 0, 3))
    windward = [to_windward(*start) for start in starts]
    habits = {
        "always high": always("fire high", "fire (high|low)"),
        "always low": always("fire low", "fire (high|low)"),
        "always boarding": each_ship(boarding),
    }
    return [
        *(bout for name in EVEN for bout in gauntlet(name, built_in(name), PASSIVE, ACTIVE)),
        *ladder("enterprise-halcyon", built_in("enterprise-halcyon")),
        Bout("options: the windward twin", windward, hard, side="Britain", wins=(58, 72)),
        *(Bout(f"options: {name}", twins, player, wins=(0, 45)) for name, player in habits.items()),
        Bout(
            "options: many men and few guns",
            [built_in("boarders-away")],
            hard,
            side="United States",
            wins=(40, 60),
        ),
    ]
