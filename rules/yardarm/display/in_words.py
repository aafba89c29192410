"""All that a captain's picture shows, in words: enough to play without seeing it."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from rules.base.text import escape_markdown
from rules.core.story import SQUADRON
from rules.sea.compass import POINT, hand_name, point_in_words, seen_from_deck
from rules.sea.geometry import bearing_to
from rules.yardarm.display.condition import guns_told, helm_told, warnings, without_way
from rules.yardarm.display.damage_text import harm_told
from rules.yardarm.mechanics.movement import Handling
from rules.yardarm.mechanics.view import YardarmView
from rules.yardarm.model.orders import turn_spelled
from rules.yardarm.model.ships import Ship
from rules.yardarm.orders.phrases import bracket_name, sight_between

_GUNS = {1.0: "all {}{} guns bear", 0.5: "half {}{} guns bear", 0.0: "none of {} guns bear"}


def own_ship(view: YardarmView, ship: Ship, commanded: int) -> Iterator[str]:
    """Describe one of a captain's ships, and those nearest to her. `commanded` is how many he has."""
    handling, most = view.handling(ship.name), SQUADRON if commanded <= SQUADRON else 1
    yield f"She is {_state(view, ship)}."
    yield helm_told(handling)
    yield from _next_speeds(handling)
    yield from guns_told(handling)
    yield from warnings(handling)
    for enemy in view.enemies_of(ship, most):
        yield f"{_place(view, ship, enemy)}. {_arcs(view, ship, enemy)}"
    for name in view.friends.nearest(ship.at, most + 1):
        if name != ship.name:
            yield f"Your consort {_place(view, ship, view.own[name])}."


def other_ships(view: YardarmView, commanded: Sequence[str]) -> Iterator[str]:
    others = [ship for name, ship in view.plain.items() if name not in commanded]
    if others:
        yield "\n**The other ships**"
    for ship in others:
        yield f"{escape_markdown(ship.name)} ({escape_markdown(view.flags[ship.name])}) is {_state(view, ship)}."


def _state(view: YardarmView, ship: Ship) -> str:
    handling = view.handling(ship.name)
    way = without_way(handling)
    if handling.answers_helm:
        way = f"making {handling.speed(handling.attitude, ship.easy)} yd a turn"
    level = f" (she may strike from {handling.rating.resolve.level})" if ship.points else ""
    east, north = "east" if ship.x >= 0 else "west", "north" if ship.y >= 0 else "south"
    place = (
        f"at {abs(ship.x):,} {east}, {abs(ship.y):,} {north}, "
        if len(view.known) > 2 or view.scenario.visibility
        else ""
    )
    loaded = (
        "; her first broadside is still to come" if view.scenario.first_broadside and not ship.fired else ""
    )
    way = "" if ship.is_held else f", {way}"  # `harm_told` says what holds her
    return (
        f"{place}heading {point_in_words(ship.heading * POINT)}{way}; {harm_told(view, ship)}{level}{loaded}"
    )


def _next_speeds(handling: Handling) -> Iterator[str]:
    """Put the wind rose in words: the speed that each turn of the helm would leave her."""
    if not handling.answers_helm:
        return
    parts = []
    for attitude, run in groupby(
        handling.turns(), lambda turn: handling.attitude_on(handling.ship.heading + turn)
    ):
        turns = list(run)
        orders = " to ".join(
            f"`{turn_spelled(turn) if turn else 'steady'}`" for turn in dict.fromkeys((turns[0], turns[-1]))
        )
        result = "stops her" if attitude == "no way" else f"{handling.speed(attitude, handling.ship.easy)} yd"
        parts.append(f"{orders} {result}")
    yield f"Next turn's speed: {'; '.join(parts)}."


def _place(view: YardarmView, ship: Ship, other: Ship) -> str:
    yards, bearing = sight_between(view, ship, other).yards, bearing_to(ship.at, other.at)
    return (
        f"{escape_markdown(other.name)} is {yards:,} yd {point_in_words(bearing)} "
        f"({bracket_name(view.scenario.tables.ranges, yards)}), {seen_from_deck(ship.heading * POINT, bearing)}"
    )


def _hand(hand: int) -> str:
    return f" {hand_name(hand)}" if hand else ""


def _arcs(view: YardarmView, ship: Ship, enemy: Ship) -> str:
    if view.scenario.coast.land.blocks(ship.at, enemy.at):
        return "Land lies between you."
    if enemy.name in view.unidentified:
        _, hand, share, _ = sight_between(view, ship, enemy)
        return f"As you lie, {_GUNS[share].format('your', _hand(hand))}."
    parts = []
    for whose, firer, target in (("your", ship, enemy), ("her", enemy, ship)):
        _, hand, share, rakes = sight_between(view, firer, target)
        parts.append(_GUNS[share].format(whose, _hand(hand)) + (", raking" if share and rakes else ""))
    return f"As you lie, {' and '.join(parts)}."
