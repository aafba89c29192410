"""The orders of the options `smoke` and `aircraft`: reading, checking and offering them."""

from collections.abc import Iterator, Sequence

from rules.base.errors import Ambiguous
from rules.base.text import count, escape_markdown, listed, quote
from rules.orders.menus import Choice
from rules.orders.names import spoken
from rules.orders.words import words_of
from rules.pratt.mechanics.aircraft import aircraft_left
from rules.pratt.mechanics.smoke import smoke_left
from rules.pratt.mechanics.view import PrattView
from rules.pratt.model.orders import Aircraft, PrattOrder, Smoke
from rules.pratt.orders.aiming import Aiming

OPTIONAL_VERBS = ("make", "smoke", "aircraft")


def read_optional(words: Aiming) -> list[PrattOrder]:
    said = words.take("make smoke", "hold smoke", "smoke", "hold aircraft", "launch aircraft", "aircraft")
    if not said:
        return []
    ship, side = words.name, words.side
    order: PrattOrder
    if said.endswith("smoke"):
        order = Smoke(ship=ship, side=side, hold=said == "hold smoke")
    elif said == "hold aircraft":
        order = Aircraft(ship=ship, side=side)
    else:
        words.take("at", "over")
        order = Aircraft(
            ship=ship, side=side, target=words.target() if words.rest else only_enemy(words, "aircraft")
        )
    words.finish("Write `make smoke` or `launch aircraft at Spee`, with a comma before her next order.")
    return [order]


def only_enemy(words: Aiming, what: str) -> str:
    enemies, scenario = words.view.reports.names, words.view.scenario
    # Without the option there is nothing to ask: the check says why it cannot be.
    if len(enemies) == 1 or (enemies and not (scenario.aircraft if what == "aircraft" else scenario.lights)):
        return enemies[0]
    which = listed(map(escape_markdown, enemies), "or") or "an enemy"
    error = Ambiguous(
        f"{quote(words.clause.text)}: {'over' if what == 'aircraft' else 'on'} which enemy? Name {which}."
    )
    error.mends = what, tuple(f"{what} at {' '.join(words_of(name))}" for name in enemies)
    raise error


def lacks(view: PrattView, order: Smoke | Aircraft) -> str | None:
    """Say what she lacks to carry out the order, to follow her name."""
    ship = view.known[order.ship]
    if order.hold or (smoke_left if isinstance(order, Smoke) else aircraft_left)(view.scenario, ship):
        return None
    if order.kind not in view.scenario.options:
        return f"cannot, since this game is played without the option `{order.kind}`. Leave that order out."
    return f"has no {order.kind} left. Leave that order out."


def optional_choices(view: PrattView, name: str, targets: Sequence[str]) -> Iterator[Choice]:
    scenario, ship = view.scenario, view.known[name]
    if moves := smoke_left(scenario, ship):
        yield Choice(
            "Make smoke", "make smoke", f"Along this move's track; she has {count(moves, 'move')} of it"
        )
        yield Choice("No smoke", "hold smoke")
    if scenario.aircraft and aircraft_left(scenario, ship):
        detail = f"It spots for your side for the next {count(scenario.aircraft.turns, 'turn')}"
        yield Choice("Keep aircraft aboard", "hold aircraft")
        for target in targets:
            yield Choice(f"Aircraft over {target}", f"launch aircraft at {spoken(target)}", detail)
