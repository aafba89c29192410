"""The channel's account of a turn, and its working: every move, die and multiplication."""

from collections.abc import Iterator

from rules.base.text import count, escape_markdown, listed
from rules.core.mooring import HOLDS_TOLD, HoldChanged
from rules.core.ruleset import Report
from rules.sea.compass import POINTS, hand_name, nearest_point, point_name, swing
from rules.sea.edge import TURNS_TO_WITHDRAW
from rules.sea.wind import WindFound, WindShift
from rules.yardarm.display import story
from rules.yardarm.display.blows import named
from rules.yardarm.display.boarding import grapnel_working, melee_working
from rules.yardarm.display.condition import strength_told, wind_named
from rules.yardarm.display.damage_text import aloft_line, amount, broadside_working, damage_lines
from rules.yardarm.display.story import has_escaped
from rules.yardarm.mechanics.damage import company_of
from rules.yardarm.mechanics.view import YardarmView
from rules.yardarm.model.events import (
    Broadside,
    Cut,
    Damaged,
    DamagedAloft,
    DimShot,
    Grapple,
    Leaving,
    Melee,
    NoShot,
    Sailed,
    WindStrength,
)
from rules.yardarm.model.vocabulary import ATTITUDE_NAMES, RANGE_NAMES
from rules.yardarm.orders.phrases import armament, lies, move_told, silence_told


def report(view: YardarmView, /) -> Report:
    return Report(
        story.headline(view), story.story(view), _opening(view) if view.turn == 1 else _working(view)
    )


def _working(view: YardarmView) -> list[str]:
    tables = view.scenario.tables
    moves = (sailed for sailed in view.happened(Sailed) if view.known[sailed.ship].hold != "ashore")
    lines = [f"{escape_markdown(sailed.ship)} {move_told(sailed)}" for sailed in moves]
    lines += [change.told() for change in view.happened(HoldChanged)]
    ratings, boarding, rigging = view.scenario.ratings, view.scenario.boarding, view.scenario.rigging
    if boarding:
        lines += [grapnel_working(boarding, e) for e in view.events if isinstance(e, Cut | Grapple)]
    lines += _gunfire(view)
    if boarding:
        lines += [
            melee_working(boarding, boarding.quality_of(ratings[melee.ship].entry.nation), melee)
            for melee in view.happened(Melee)
        ]
    if rigging:
        lines += [aloft_line(rigging, ratings[e.ship].defense, e) for e in view.happened(DamagedAloft)]
    for harm in view.happened(Damaged):
        lines += damage_lines(company_of(ratings[harm.ship]), harm, tables)
    lines += [
        _leaving(view, event) for event in view.happened(Leaving) if view.known[event.ship].fate != "struck"
    ]
    lines += [
        f"**Wind.** The d6 for its strength shows **{change.die}**: it {strength_told(change)}."
        for change in view.happened(WindStrength)
    ]
    lines += [_shift(view, shift) for shift in view.happened(WindShift)]
    if view.outcome is None and len(view.plain) == 2:
        first, second = view.plain.values()
        lines.append(
            f"From {escape_markdown(first.name)}, {escape_markdown(second.name)} lies {lies(view, first, second)}."
        )
    return lines


def caption(view: YardarmView) -> str:
    """The wind, for the chart's subtitle."""
    for shift in view.happened(WindShift):
        if turn := swing(shift.old, shift.new):
            return f"{wind_named(view)} {'veers' if turn > 0 else 'backs'} to {point_name(shift.new)}"
    unsteady = view.scenario.wind.shifts and view.turn == 1
    return f"{wind_named(view)} {POINTS[view.waters.wind]}, {'liable to shift' if unsteady else 'steady'}"


def _opening(view: YardarmView) -> list[str]:
    lines = [found.told() for found in view.happened(WindFound) if found.by != "scenario"]
    for name, rating in view.scenario.ratings.items():
        if name in view.unidentified:
            continue
        ship, entry = view.known[name], rating.entry
        way = f"Expected in turn {entry.arrives}" if ship.fate == "expected" else "Not in sight"
        if name in view.plain:
            lie = HOLDS_TOLD[ship.hold] or ATTITUDE_NAMES[view.handling(name).attitude]
            way = f"Heading {POINTS[ship.heading]}, {lie}"
        lines.append(
            f"**{escape_markdown(name)}** ({escape_markdown(rating.side)}): {entry.tons:,g} tons, "
            f"{count(entry.crew, 'man', 'men')}, {armament(rating)}. "
            f"{way}."
        )
    lines += [
        f"From {escape_markdown(first.name)}, {escape_markdown(enemy.name)} lies {lies(view, first, enemy)}."
        for first in [view.plain[name] for name in view.scenario.ratings if name in view.plain][:1]
        for enemy in view.enemies_of(first, 1)
    ]
    return lines


def _gunfire(view: YardarmView) -> Iterator[str]:
    events = [event for event in view.events if isinstance(event, Broadside | NoShot)]
    idle = [e.ship for e in events if isinstance(e, NoShot) and e.why == "out of range" and not e.target]
    for event in events:
        if isinstance(event, Broadside):
            yield from _broadside(view, event)
        elif event.target or event.why != "out of range":
            yield f"{escape_markdown(event.ship)} {silence_told(event)}."
    for dim in view.happened(DimShot):
        harm = "" if dim.damage is None else f", for **{amount(dim.damage)}**"
        yield f"A broadside from {named(dim.ship)} at {named(dim.target)}{harm}."
    if view.scenario.visibility:  # nobody can say who is in range of whom
        return
    if len(idle) == len(events):
        yield "No ship is in range."
    elif idle:
        yield f"No enemy is in range of {listed(map(escape_markdown, idle), 'or')}."


def _broadside(view: YardarmView, shot: Broadside) -> Iterator[str]:
    ship, target, bracket = (
        escape_markdown(shot.ship),
        escape_markdown(shot.target),
        RANGE_NAMES[shot.bracket],
    )
    if shot.dispute:
        yield (
            f"**Range dispute.** {ship} to {target} measures {shot.yards} yd. "
            f"{escape_markdown(view.scenario.side_of[shot.target])} rolls the average die: "
            f"**{shot.dispute}**, {bracket}."
        )
    if shot.dice is None:
        return
    hand = f" to {hand_name(shot.hand)}" if shot.hand else ""
    action = f"**rakes** {target}{hand}" if shot.rake else f"fires{hand} at {target}"
    where = "" if shot.dispute else f", {shot.yards} yd, {bracket}"
    yield f"{ship} {action}{where}{broadside_working(view.scenario, shot)}"


def _leaving(view: YardarmView, event: Leaving) -> str:
    name = escape_markdown(event.ship)
    if not event.withdrawn:
        return f"{name} is sailing away: turn {event.turns} of the {TURNS_TO_WITHDRAW} that withdraw her."
    how = f"has sailed away for {count(event.turns, 'turn')}" if event.turns else "sails off the sea"
    return f"**{name} {how} and has {'escaped' if has_escaped(view, event.ship) else 'withdrawn'}.**"


def _shift(view: YardarmView, shift: WindShift) -> str:
    points = view.scenario.tables.shifts.points[shift.die - 1]
    if not points:
        return f"**Wind.** The d6 shows **{shift.die}**: it holds at {point_name(shift.new)}."
    wind, old = nearest_point(shift.new), nearest_point(shift.old)
    aback = list(map(escape_markdown, story.taken_aback(view, shift)))
    return (
        f"**Wind shift.** The d6 shows **{shift.die}**: it {'veers' if points > 0 else 'backs'} "
        f"{count(abs(points), 'point')}, from {POINTS[old]} to **{POINTS[wind]}**."
    ) + (f" That leaves {listed(aback, most=4)} in irons." if aback else "")
