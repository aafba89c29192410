"""Every order that is legal for a ship now, as menus."""

from collections.abc import Iterator, Sequence
from math import dist

from rules.base.text import count
from rules.core.mooring import cable_choices
from rules.core.steering import MOST_MARKS, follow_choices, intent_choices, open_water_choice
from rules.orders.menus import Choice, Control
from rules.orders.names import spoken
from rules.sea.compass import POINT, POINTS
from rules.yardarm.mechanics.damage import company_of
from rules.yardarm.mechanics.first_broadside import surely_within
from rules.yardarm.mechanics.movement import Handling
from rules.yardarm.mechanics.view import YardarmView
from rules.yardarm.model.orders import NO_ORDERS, YardarmOrder, by_ship, turn_spelled
from rules.yardarm.model.ships import Ship
from rules.yardarm.model.vocabulary import ATTITUDE_NAMES, BRACKETS
from rules.yardarm.orders.phrases import lies

_MOST_SPRUNG = 12  # points either way, which fill a menu
_MOST_TARGETS = 23  # with `fire at will` and `hold fire`, one full menu


def controls(view: YardarmView, ship: str, orders: Sequence[YardarmOrder], /) -> list[Control]:
    if ship not in view.fighting:
        return []
    own = view.fighting[ship]
    friends = (
        friend.name for friend in sorted(view.own.values(), key=lambda friend: dist(own.at, friend.at))
    )
    enemies = (enemy.name for enemy in view.enemies_of(own, MOST_MARKS))
    intents = [*intent_choices(enemies, "yards", 150), *follow_choices(ship, friends, orders)]
    menus = plain_controls(view, ship, orders)
    if cables := cable_choices(view, ship):
        menus.append(Control("Anchor", cables))
    if own.hold == "ashore":
        return menus
    return [*menus, Control("Steer by a ship or place", [*intents, open_water_choice(own.at)])]


def plain_controls(view: YardarmView, ship: str, orders: Sequence[YardarmOrder]) -> list[Control]:
    own, told = view.fighting[ship], by_ship(orders).get(ship, NO_ORDERS)
    handling = view.handling(ship).once_freed(told)
    if own.hold == "ashore":
        return [Control("Guns", _guns(view, own)), *_optional(view, own)]
    sail = told.sail
    helm = (
        [Control("Helm", _helm(handling, sail.easy if sail else own.easy))]
        if handling.answers_helm or handling.on_springs
        else []
    )
    return [
        *helm,
        Control("Guns", _guns(view, own)),
        Control("Sail", _sail(handling)),
        *_optional(view, own),
    ]


def _optional(view: YardarmView, ship: Ship) -> Iterator[Control]:
    scenario = view.scenario
    if scenario.boarding and ship.hold != "ashore":
        yield Control("Boarding", list(_boarding(view, ship, scenario.boarding.cuts_on)))
    if scenario.rigging:
        low = Choice("Fire low", "fire low", "At the hull and crew" + ("" if ship.high else ", as now"))
        high = Choice(
            "Fire high", "fire high", "At the rigging, to slow her" + (", as now" if ship.high else "")
        )
        yield Control("High or low", [low, high])
    if scenario.first_broadside and not ship.fired:
        waits = [
            Choice(
                f"Fire within {name}",
                f"fire within {name}",
                f"Not beyond {surely_within(scenario.tables.ranges, bracket)} yd",
            )
            for bracket, name in enumerate(BRACKETS)
        ]
        yield Control("First broadside", waits)


def _boarding(view: YardarmView, ship: Ship, cuts_on: int) -> Iterator[Choice]:
    def men(of: Ship) -> int:
        return company_of(view.scenario.ratings[of.name]).men_left(of.damage)

    for enemy in (one for one in view.enemies_of(ship, MOST_MARKS) if one.hold != "ashore"):
        hers = f"her {men(enemy):,}" if enemy.name in view.plain else "a crew unknown"
        odds = f"Your {count(men(ship), 'man', 'men')} against {hers}"
        yield Choice(f"Board {enemy.name}", f"board {spoken(enemy.name)}", odds)
    yield Choice("Repel boarders", "repel boarders", "If grappled: no broadside, but the crew fights better")
    if ship.grappled:
        yield Choice("Cut free", "cut free", f"Parts you on a {cuts_on} or more")


def _helm(handling: Handling, easy: bool) -> list[Choice]:
    choices = []
    for turn in (turn for turn in handling.turns() if not handling.on_springs or abs(turn) <= _MOST_SPRUNG):
        move, order = handling.turning(turn, easy), turn_spelled(turn)
        attitude = handling.attitude_on(move.heading)
        detail = f"Then {ATTITUDE_NAMES[attitude]}, {handling.speed(attitude, easy)} yd a turn"
        if handling.on_springs:
            detail = "On her springs"
        elif turn and (strike := handling.water.strike(move.poses())):
            detail = f"Runs aground on {strike.ground.told}"
        elif turn and handling.sea and handling.sea.room(move.end) < 0:
            detail = "Sails off the sea, and withdraws"
        elif move.manoeuvre == "stop":
            detail = "Stops in irons, and loses the helm for a turn"
        elif handling.sea_room(move) < 1:
            detail = "Leaves her little room to keep off the ground"
        ends = *move.end, move.heading * POINT
        choices.append(Choice(f"{order.capitalize()}: {POINTS[move.heading]}", order, detail, ends=ends))
    if handling.may_tack:
        choices.append(Choice("Tack", "tack", "Head to wind this turn, and away on the other tack the next"))
    return choices


def _guns(view: YardarmView, ship: Ship) -> list[Choice]:
    targets = (
        Choice(f"Fire at {enemy.name}", f"fire at {spoken(enemy.name)}", lies(view, ship, enemy))
        for enemy in view.enemies_of(ship, _MOST_TARGETS)
    )
    return [
        Choice("Fire at will", "fire at will", "Whatever shot promises most damage"),
        *targets,
        Choice("Hold fire", "hold fire"),
    ]


def _sail(handling: Handling) -> list[Choice]:
    choices = []
    for order, easy in (("full sail", False), ("easy sail", True)):
        way = (
            handling.speed(handling.attitude, easy)
            if handling.answers_helm
            else handling.speed("beating", easy) / 2
        )
        detail = "She drifts under either" if handling.adrift else f"{way:g} yd this turn"
        detail = "For when she is under way" if handling.ship.is_held else detail
        spared = ", and less harm aloft" if easy and handling.scenario.rigging else ""
        choices.append(Choice(order.capitalize(), order, detail + spared))
    return choices
