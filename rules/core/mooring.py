"""Ships that are held fast: aground (C12), at anchor (C13), or built on shore (C14)."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple, TypeVar

from rules.base.errors import Refusal
from rules.base.model import Model
from rules.base.text import code, escape_markdown
from rules.core.land import Hold
from rules.core.refusals import refusal
from rules.core.scenario import Scenario
from rules.core.view import AnyView, KnownShip
from rules.dice.rolls import Dice
from rules.orders.cable import Cable, How
from rules.orders.menus import Choice
from rules.orders.order import Order
from rules.sea.coast import Ground
from rules.sea.geometry import Point, advance

_ShipT = TypeVar("_ShipT", bound=KnownShip)
_Change = Literal["grounded", "stuck", "floated", "anchored", "weighing", "weighed", "cut"]

HOLDS_TOLD: dict[Hold, str] = {
    "free": "",
    "anchored": "at anchor",
    "weighing": "weighing anchor",
    "aground": "hard aground",
    "touched": "aground",
    "ashore": "a shore battery",
}
_CHANGES_TOLD: dict[_Change, str] = {
    "grounded": "runs aground on {on}",
    "stuck": "rolls {die}, and is still aground",
    "floated": "rolls {die}, floats off, and is hauled round to seaward",
    "anchored": "anchors",
    "weighing": "begins to weigh anchor",
    "weighed": "has weighed anchor, and is free to move",
    "cut": "cuts her cable",
}
_CHOICES: dict[How, Choice] = {
    "anchor": Choice("Anchor", "anchor", "She stops at the end of this move"),
    "weigh": Choice("Weigh anchor", "weigh", "It takes two turns"),
    "cut cable": Choice("Cut the cable", "cut cable", "She is free at once, and cannot anchor again"),
}


class HoldChanged(Model):
    kind: Literal["hold"] = "hold"
    ship: str
    change: _Change
    on: str = ""  # what she struck
    die: int | None = None

    def told(self) -> str:
        what = _CHANGES_TOLD[self.change].format(on=escape_markdown(self.on), die=f"**{self.die}**")
        return f"{escape_markdown(self.ship)} {what}."


class Grounding(NamedTuple):
    ground: Ground
    slowly: bool


def _cables(orders: Iterable[Order]) -> dict[str, How]:
    return {order.ship: order.how for order in orders if isinstance(order, Cable)}


def cut_cables(
    ships: Mapping[str, _ShipT], orders: Iterable[Order]
) -> tuple[dict[str, _ShipT], list[HoldChanged]]:
    """Free the ships that cut their cables. It comes before the move, in a forecast as in the turn."""
    told = _cables(orders)
    cutting = [name for name, ship in ships.items() if told.get(name) == "cut cable" and ship.at_anchor]
    freed = {name: ships[name].model_copy(update={"hold": "free", "cable_cut": True}) for name in cutting}
    return {**ships, **freed}, [HoldChanged(ship=name, change="cut") for name in cutting]


def after_moves(
    scenario: Scenario,
    ships: Mapping[str, _ShipT],
    orders: Iterable[Order],
    groundings: Mapping[str, Grounding],
    dice: Dice,
) -> tuple[dict[str, _ShipT], list[HoldChanged]]:
    """Ground, float, anchor and weigh. The game moves each ship that has `floated` to where she is `hauled_off`."""
    told, after, events = _cables(orders), dict(ships), []

    def change(name: str, hold: Hold, what: _Change, on: str = "", die: int | None = None) -> None:
        after[name] = ships[name].model_copy(update={"hold": hold})
        events.append(HoldChanged(ship=name, change=what, on=on, die=die))

    for name, ship in ships.items():
        if grounding := groundings.get(name):
            change(name, "touched" if grounding.slowly else "aground", "grounded", grounding.ground.told)
        elif ship.is_aground:
            table, die = scenario.coast_table, dice.roll(6, name, "floating off")
            if die >= (table.floats_if_slow if ship.hold == "touched" else table.floats_on):
                change(name, "free", "floated", die=die)
            else:
                change(name, ship.hold, "stuck", die=die)
        elif told.get(name) == "anchor" and not _objection(scenario, ship, "anchor"):
            change(name, "anchored", "anchored")
        elif ship.hold == "weighing":
            change(name, "free", "weighed")
        elif ship.hold == "anchored" and told.get(name) == "weigh":
            change(name, "weighing", "weighing")
    return after, events


def hauled_off(
    scenario: Scenario, ship: str, at: Point, heading: float, length: float
) -> tuple[tuple[int, int], float]:
    """Give the place and heading of a ship that floats off: up to `length` astern, with her head to seaward."""
    seaward = (heading + 180) % 360
    return scenario.water_for(ship).last_afloat(at, advance(at, seaward, length)), seaward


def swung(scenario: Scenario, ship: KnownShip, heading: float, turn: float, wind: float | None) -> float:
    """Give the heading of a held ship whose helm asks for this `turn`. A steamer has no `wind` to swing to."""
    if not ship.at_anchor:
        return heading
    if not scenario.entry_of[ship.name].springs:
        return heading if wind is None else wind
    most = scenario.coast_table.springs
    return (heading + max(-most, min(most, turn))) % 360


def fire_factor(scenario: Scenario, firer: KnownShip, target: KnownShip) -> float:
    """Give what an anchor under the firer, and a battery's walls round the target, do to the damage."""
    steady = scenario.coast_table.anchored_fire if firer.hold == "anchored" else 1
    return steady * (scenario.coast_table.battery_damage if target.hold == "ashore" else 1)


def _objection(scenario: Scenario, ship: KnownShip, how: How) -> str:
    """Say why she cannot obey an order for her anchor, or give "" if she can."""
    if ship.hold == "ashore" or ship.is_aground:
        return f"she is {HOLDS_TOLD[ship.hold]}."
    if how != "anchor":
        return "" if ship.at_anchor else "she is not at anchor."
    if ship.cable_cut:
        return "she has cut her cable, and has no other anchor."
    if ship.hold == "anchored":
        return "she is at anchor already."
    return (
        ""
        if scenario.coast or scenario.entry_of[ship.name].anchored
        else "there is no land or shoal here, and the sea is too deep."
    )


def check_cable(view: AnyView, order: Cable) -> None:
    if why := _objection(view.scenario, view.known[order.ship], order.how):
        raise refusal(order, why)


def cable_choices(view: AnyView, ship: str) -> list[Choice]:
    she = view.known[ship]
    open_to_her = (how for how in _CHOICES if not _objection(view.scenario, she, how))
    return [_CHOICES[how] for how in open_to_her if (how, she.hold) != ("weigh", "weighing")]


def grounding_warning(ground: Ground) -> str:
    """Word the warning of a preview or read-back."""
    return f"⚠️ She will run aground on {escape_markdown(ground.told)}."


def set_free(scenario: Scenario, ship: _ShipT, what: str, to: str) -> _ShipT:
    """Correct a ship's `grounding` or `anchor` for a referee. If it floats her, she is then `hauled_off`."""
    word, held, state = (
        ("up", ship.at_anchor, "at anchor") if what == "anchor" else ("afloat", ship.is_aground, "aground")
    )
    if to.strip().lower() != word:
        raise Refusal(f"Her {what} can only be set to {code(word)}.")
    if not held and not scenario.visibility:  # in the dark, a refusal would tell the referee of her
        raise Refusal(f"{escape_markdown(ship.name)} is not {state}.")
    return ship.model_copy(update={"hold": "free"}) if held else ship
