"""A captain's briefing: what the last turn did, where the enemy lies, and what he must decide."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

from rules.base.text import count, escape_markdown, listed
from rules.core.story import SQUADRON, ship_heading, ships_lost
from rules.orders.names import spoken
from rules.sea.compass import POINT, point_in_words, roughly, seen_from_deck
from rules.sea.edge import TURNS_TO_WITHDRAW
from rules.sea.geometry import bearing_to
from rules.sea.wind import WindShift
from rules.yardarm.display.blows import blows, broadsides, critical_name
from rules.yardarm.display.condition import adrift_told, aloft_told, guns_told, strength_told, wind_told
from rules.yardarm.display.story import has_escaped
from rules.yardarm.mechanics.damage import criticals_for
from rules.yardarm.mechanics.movement import Handling
from rules.yardarm.mechanics.rigging import aloft_of
from rules.yardarm.mechanics.view import YardarmView
from rules.yardarm.model.events import (
    Broadside,
    Cut,
    Damaged,
    DamagedAloft,
    Grapple,
    Leaving,
    Melee,
    NoShot,
    Sailed,
    WindStrength,
)
from rules.yardarm.model.orders import turn_spelled
from rules.yardarm.model.state import ShipState
from rules.yardarm.orders.phrases import HITCHES, SILENCES, sight_between

_EDGE_WARNING = 2  # moves


def briefing(view: YardarmView, ships: Sequence[str], /) -> list[str]:
    news, lines = last_turn(view, ships), [*losses(view), *_wind(view)]
    watched = {shot.target: None for shot, _ in broadsides(view) if shot.ship in ships}
    for ship in (view.ships[name] for name in ships):
        opening = f"{ship_heading(ship.name, ships)} {news[ship.name]}"
        if ship.fate != "fighting":
            lines.append(opening)
            continue
        handling, enemies = Handling(view.scenario, ship, view.state), view.enemies_of(ship, 1)
        watched |= {enemy.name: None for enemy in enemies}
        lines += [opening, *(_where(view, ship, enemy) for enemy in enemies)]
        if len(ships) <= SQUADRON or not handling.answers_helm:
            lines.append(helm(handling))
        if len(ships) <= SQUADRON:
            lines += guns_told(handling)
        lines += warnings(handling)
    return [*lines, *_near_to_striking(view, ships, list(watched))]


def losses(view: YardarmView) -> list[str]:
    gone = {harm.ship for harm in view.state.happened(Damaged) if harm.strikes}
    gone |= {event.ship for event in view.state.happened(Leaving) if event.withdrawn}
    gone -= {name for name in gone if has_escaped(view, name)}
    return ships_lost(view.scenario, view.side, sorted(gone))


def last_turn(view: YardarmView, ships: Sequence[str]) -> dict[str, str]:
    """What each of these ships did and suffered, in sentences that follow her name."""
    actions: dict[str, list[str]] = {name: [] for name in view.ships}
    for name, action in _actions(view):
        actions[name].append(action)
    changes, told = _changes(view, ships), {}
    for name in ships:
        if (fate := view.ships[name].fate) != "fighting":
            told[name] = f"{listed([*actions[name], f'has {fate}'])}."
        else:
            quiet = "is ready for action" if view.turn == 1 else "did not fire"
            told[name] = f"{listed(actions[name]) or quiet}.{changes[name]}"
    return told


def _actions(view: YardarmView) -> Iterator[tuple[str, str]]:
    for silence in view.state.happened(NoShot):
        if silence.why in ("out of arc", "masked") or silence.target:
            at = f" at {escape_markdown(silence.target)}" if silence.target else ""
            yield silence.ship, f"could not fire{at} ({SILENCES[silence.why]})"
    for cut in view.state.happened(Cut):
        yield cut.ship, "cut free" if cut.parts else "failed to cut free"
    for thrown in view.state.happened(Grapple):
        yield (
            thrown.ship,
            f"{'grappled' if thrown.holds else 'failed to grapple'} {escape_markdown(thrown.target)}",
        )
    lost = Counter[str]()
    for shot, men in blows(view):
        target = escape_markdown(shot.target)
        lost[shot.target] += men
        if isinstance(shot, Melee):
            yield shot.ship, f"felled {men:,} of {target}'s men on deck"
        elif shot.high and shot.dice:
            yield shot.ship, f"hit {target}'s rigging"
        elif men:
            yield shot.ship, f"{'raked' if shot.rake else 'hit'} {target} for {count(men, 'man', 'men')}"
        else:
            yield shot.ship, f"did {target} no harm" if shot.dice else f"could not reach {target}"
    yield from ((name, f"lost {count(men, 'man', 'men')}") for name, men in lost.items() if men)


def _changes(view: YardarmView, ships: Sequence[str]) -> dict[str, str]:
    """Lasting harm to each ship and to her target, and any order that she could not carry out."""
    changes = dict.fromkeys(view.ships, "")
    firer_at = {shot.target: shot.ship for shot in view.state.happened(Broadside) if shot.ship in ships}
    for sailed in view.state.happened(Sailed):
        changes[sailed.ship] += (
            " You could not turn as far as ordered." if sailed.hitch == "allowance" else HITCHES[sailed.hitch]
        )
    for harm in view.state.happened(Damaged):
        if not harm.strikes and (costs := _crippled(view, harm)):
            changes[harm.ship] += f" You lose {costs}."
            if harm.ship in firer_at:
                changes[firer_at[harm.ship]] += f" {escape_markdown(harm.ship)} loses {costs}."
    for name in (harm.ship for harm in view.state.happened(DamagedAloft) if harm.ship in view.fighting):
        if cost := aloft_told(aloft_of(view.scenario, view.ships[name])):
            changes[name] += f" Your rigging: {cost}."
            if name in firer_at:
                changes[firer_at[name]] += f" {escape_markdown(name)}'s rigging: {cost}."
    return changes


def _crippled(view: YardarmView, harm: Damaged) -> str:
    """What her critical hits took from her: `speed (braces shot away)`."""
    hits = [hit for hit in criticals_for(harm.criticals, view.scenario.tables) if hit.speed or hit.helm]
    lost = {"speed": any(hit.speed for hit in hits), "turning": any(hit.helm for hit in hits)}
    costs = [cost for cost in lost if lost[cost]]
    return f"{listed(costs)} ({listed(dict.fromkeys(map(critical_name, hits)))})" if hits else ""


def _wind(view: YardarmView) -> Iterator[str]:
    wind = point_in_words(view.state.wind * POINT)
    changes = [strength_told(each) for each in view.state.happened(WindStrength) if each.old != each.new]
    changes += ["has shifted" for shift in view.state.happened(WindShift) if shift.old != shift.new]
    yield f"**The wind {listed(changes)}**, and is from the {wind}." if changes else wind_told(view)


def _where(view: YardarmView, ship: ShipState, enemy: ShipState) -> str:
    yards = sight_between(view, ship, enemy).yards
    where = seen_from_deck(ship.heading * POINT, bearing_to(ship.at, enemy.at))
    far = ", out of range" if yards > view.scenario.tables.ranges.reach else ""
    handling = Handling(view.scenario, enemy, view.state)
    going = f"heading {roughly(enemy.heading * POINT)}" if handling.answers_helm else without_way(handling)
    return f"{escape_markdown(enemy.name)} is {yards:,} yd {where}{far}, {going}."


def without_way(handling: Handling) -> str:
    return "drifting" if handling.adrift else "stopped by the wind"


def helm(handling: Handling) -> str:
    """What her captain may do with her this turn."""
    ship = handling.ship
    if handling.adrift:
        return adrift_told(handling)
    if not handling.answers_helm:
        course = roughly(handling.gathering_way(ship.easy).heading * POINT)
        why = "You are tacking" if ship.tacking else "The wind has stopped you"
        return f"**{why}:** you creep off {course}, and cannot steer this turn."
    port, starboard = -handling.turns()[0], handling.turns()[-1]
    turn = f"{count(port, 'point')} " + (
        "either way" if port == starboard else f"to port or {starboard} to starboard"
    )
    speed, course = handling.speed(handling.attitude, ship.easy), roughly(ship.heading * POINT)
    sail = " (half speed until `full sail`)" if ship.easy else ""
    tack = ", or `tack`" if handling.may_tack else ""
    return f"You sail {speed} yd {course}{sail}: turn up to {turn}{tack}."


def _near_to_striking(view: YardarmView, ships: Sequence[str], enemies: Sequence[str]) -> Iterator[str]:
    named = [view.fighting[name] for name in (*enemies, *ships) if name in view.fighting]
    hurt = {
        ship.name: (ship.points, view.scenario.ratings[ship.name].resolve.level)
        for ship in named
        if ship.points
    }
    if not hurt:
        return
    nearest = sorted(hurt, key=lambda name: hurt[name][1] - hurt[name][0])
    (points, level), first = hurt[nearest[0]], escape_markdown(nearest[0])
    if points < level:
        told = f"{first} has {points} of the {level} Surrender Points at which she may strike"
    else:
        told = f"**{first} may strike** at each new Surrender Point: she has {points}"
    others = [
        f"{escape_markdown(name)} has {hurt[name][0]}"
        + (f" of {hurt[name][1]}" if hurt[name][1] != level or points >= level else "")
        for name in nearest[1 : 2 * SQUADRON]
    ]
    yield ("\n" if len(ships) > 1 else "") + "; ".join([told, *others]) + "."


def warnings(handling: Handling) -> Iterator[str]:
    ship, sea = handling.ship, handling.sea
    if ship.turns_away:
        yield (
            f"**Warning:** she is out of range and sailing away. After "
            f"{count(TURNS_TO_WITHDRAW - ship.turns_away, 'more such turn')} she has withdrawn."
        )
    if sea and (room := sea.room(ship.at)) < _EDGE_WARNING * handling.speed("quarter"):
        yield f"**Warning:** the sea ends {max(room, 0):.0f} yd off. If ordered off it she withdraws."


def example(view: YardarmView, ships: Sequence[str], /) -> str:
    ship = next((view.fighting[name] for name in ships if name in view.fighting), None)
    if ship is None:
        return "ready"
    handling, enemies = Handling(view.scenario, ship, view.state), view.enemies_of(ship, 1)
    orders = [f"fire at {spoken(enemies[0].name) if enemies else 'will'}"]
    if ship.grappled:
        orders = ["repel boarders"]
    elif handling.answers_helm and enemies:
        moves = (handling.turning(turn, ship.easy) for turn in handling.turns() if 0 < abs(turn) <= 2)
        safe = [
            m for m in moves if m.manoeuvre == "sail" and not (handling.sea and handling.sea.room(m.end) < 0)
        ]
        if safe:
            turn = min(safe, key=lambda move: math.dist(move.end, enemies[0].at)).turned
            orders.insert(0, turn_spelled(turn))
    return (f"{spoken(ship.name)}: " if len(ships) > 1 else "") + ", ".join(orders)
